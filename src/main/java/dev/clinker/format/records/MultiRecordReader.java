package dev.clinker.format.records;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.format.BadFile;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.document.SectionIndex;
import dev.clinker.format.records.RecordTypes.Count;
import dev.clinker.format.records.RecordTypes.Tagged;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.RecordCutter;
import dev.clinker.format.text.Spaces;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Document;
import dev.clinker.record.IntValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads each line of a file by the type that its tag names, and holds the file to its trailer. */
public final class MultiRecordReader implements FormatReader {
    private static final int CHUNK_BYTES = 32 * 1024;

    private final RecordTypes types;
    private final Syntax syntax;
    private final TextInput text;
    private final RecordCutter cutter;
    private final ReadContext context;
    private final IOSupplier<MultiRecordReader> reopened;
    private final Map<String, Long> trailerLines = new LinkedHashMap<>();
    private @Nullable TaggedLines lines;
    private @Nullable SectionIndex sections;
    private boolean anyLineRead;
    private long bodyLines;

    /**
     * What one file's format says about its lines.
     *
     * @param headerTag what stands in the tag's place in a header; null if the file has no header
     */
    public record Syntax(RecordBounds bounds, Function<TextChunk, TaggedLines> lines, @Nullable String headerTag) {}

    /**
     * Takes over {@code text}, whose next line is the first that may be a header or a record.
     *
     * @param reopened gives another reader of the same file, to find its sections before its rows are read
     */
    public MultiRecordReader(RecordTypes types, Syntax syntax, TextInput text, ReadContext context,
            IOSupplier<MultiRecordReader> reopened) {
        types.shapes().checkUnlisted();
        this.reopened = reopened;
        this.types = types;
        this.syntax = syntax;
        this.text = text;
        this.cutter = new RecordCutter(text, syntax.bounds());
        this.context = context;
    }

    @Override
    public List<String> carriedFields() {
        return types.shapes().carriedNames();
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (sections == null && !types.sections().types().isEmpty()) {
            sections = new SectionIndex(context.resources().spill());
            try (MultiRecordReader ahead = reopened.get()) {
                ahead.noteSections(sections);
            }
        }
        for (TaggedLines line = nextLine(); line != null; line = nextLine()) {
            Tagged type = typeOf(line);
            if (type == null) {
                continue;
            }
            line.select(type.index());
            if (type.isTrailer()) {
                checkTrailer(type, line);
            } else if (givesRows(type)) {
                return bodyRow(type, line, sections == null ? Document.PLAIN : sections.nextDocument());
            }
        }
        requireTrailers();
        return null;
    }

    @Override
    public void close() throws IOException {
        if (sections != null) {
            sections.close();
        }
        text.close();
    }

    private void noteSections(SectionIndex index) throws IOException {
        for (TaggedLines line = nextLine(); line != null; line = nextLine()) {
            Tagged type = typeOf(line);
            if (type != null && givesRows(type)) {
                index.noteRecord();
            } else if (type != null) {
                line.select(type.index());
                types.sections().extract(type.index(), line, index);
            }
        }
    }

    private boolean givesRows(Tagged type) {
        return !type.isTrailer() && !types.sections().types().contains(type.index());
    }

    private @Nullable TaggedLines nextLine() throws IOException {
        while (lines == null || !lines.advance()) {
            TextChunk chunk = cutter.next(CHUNK_BYTES);
            if (chunk == null) {
                return null;
            }
            lines = syntax.lines().apply(chunk);
        }
        return lines;
    }

    /** Null for a line of column names, which joined exports repeat. */
    private @Nullable Tagged typeOf(TaggedLines line) {
        StringValue tag = Spaces.trim(line.tag());
        Tagged type = types.withTag(tag);
        if (type == null && !tag.toString().equalsIgnoreCase(syntax.headerTag())) {
            String advice = anyLineRead ? "" : "; if the line is a title or a header, drop it with `skip_rows`";
            throw new BadFile("line " + line.line() + " has the tag " + ValueText.quote(tag) + ", which no record type "
                    + "has; the tags are " + Suggestions.list(types.tags()) + advice, line.line());
        }
        anyLineRead = true;
        return type;
    }

    private Row bodyRow(Tagged type, TaggedLines line, Document within) {
        if (!trailerLines.isEmpty()) {
            Map.Entry<String, Long> trailer = trailerLines.entrySet().iterator().next();
            throw new BadFile("line " + line.line() + " is a `" + type.id() + "` record, but the trailer `"
                    + trailer.getKey() + "` on line " + trailer.getValue() + " has ended the file", line.line());
        }
        return type.shape().row(line, new Origin(context.file(), ++bodyLines, line.line(), within));
    }

    private void checkTrailer(Tagged type, TaggedLines line) {
        String trailer = "the trailer `" + type.id() + "` on line " + line.line();
        Long before = trailerLines.putIfAbsent(type.id(), line.line());
        if (before != null) {
            throw new BadFile(trailer + " repeats the one on line " + before, line.line());
        }
        try {
            line.check();
        } catch (RecordFailure failure) {
            throw new BadFile(trailer + " does not fit its type: " + failure.message(), line.line());
        }
        for (Count count : type.counts()) {
            Value stated;
            try {
                stated = line.convert(count.cell(), count.converter());
            } catch (RecordFailure failure) {
                throw new BadFile(trailer + " holds no count: " + failure.message(), line.line());
            }
            if (!stated.equals(new IntValue(bodyLines))) {
                throw new BadFile(trailer + " counts " + ValueText.of(stated) + " body lines in `"
                        + count.converter().column().name() + "`, but the file has " + bodyLines, line.line());
            }
        }
    }

    private void requireTrailers() {
        for (Tagged trailer : types.trailers()) {
            if (!trailerLines.containsKey(trailer.id())) {
                throw new BadFile("the file ends without its trailer `" + trailer.id() + "`, so it may be cut off");
            }
        }
    }
}
