package dev.clinker.format.hl7;

import dev.clinker.format.BadFile;
import dev.clinker.format.document.Echo;
import dev.clinker.format.edi.HeaderSections;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.edit.MessageKeeper;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The FHS and BHS that are open around the messages of a file, and the counts that their trailers must have. */
final class Batches {
    /** Private sections, whose values tell one FHS or BHS of a file from another with the same text. */
    static final String FILE_NUMBER = Echo.own("FHS number");
    static final String BATCH_NUMBER = Echo.own("BHS number");

    private final SegmentCutter cutter;
    private final HeaderSections headerSections;
    private @Nullable Segment file;
    private @Nullable Segment batch;
    private long files;
    private long batches;
    private long batchesInFile;
    private long messagesInBatch;
    private List<Segment> headers = List.of();
    private MapValue sections = MapValue.EMPTY;

    Batches(SegmentCutter cutter, HeaderSections headerSections) {
        this.cutter = cutter;
        this.headerSections = headerSections;
    }

    /** A BTS or FTS may have a separator of its own. */
    static Syntax syntaxOfTrailer(StringValue trailer) {
        int separator = trailer.byteLength() > FramingIds.LENGTH
                ? trailer.bytes()[trailer.start() + FramingIds.LENGTH]
                : Syntax.NONE;
        return new Syntax(separator, Syntax.NONE, Syntax.NONE, Syntax.NONE);
    }

    /** Of an FHS, BHS, BTS or FTS, for a {@link MessageKeeper}. */
    static int levelOf(long id) {
        return id == FramingIds.FHS || id == FramingIds.FTS ? MessageKeeper.OUTER : MessageKeeper.INNER;
    }

    /** Reads a file for the trailers that close an FHS or a BHS, and closes it. */
    static void findTrailers(MessageText text, MessageKeeper.TrailerSink found) throws IOException {
        try (TextInput input = text.input()) {
            SegmentCutter cutter = new SegmentCutter(input);
            BitSet open = new BitSet();
            while (cutter.next()) {
                long id = cutter.id();
                if (id == FramingIds.FHS || id == FramingIds.BHS) {
                    open.set(levelOf(id));
                } else if (FramingIds.isTrailer(id) && open.get(levelOf(id))) {
                    open.clear(levelOf(id));
                    found.add(levelOf(id), StringValue.slice(cutter.bytes(), cutter.start(), cutter.end()),
                            cutter::appendEnding);
                }
            }
        }
    }

    /** Those that are open, outermost first. */
    List<Segment> headers() {
        return headers;
    }

    MapValue sections() {
        return sections;
    }

    void countMessage() {
        messagesInBatch++;
    }

    void openFile(Segment header) {
        requireClosed();
        file = header;
        files++;
        batchesInFile = 0;
        messagesInBatch = 0;
        changed();
    }

    void openBatch(Segment header) {
        requireClosed(batch, "BTS");
        batch = header;
        messagesInBatch = 0;
        batches++;
        batchesInFile++;
        changed();
    }

    void closeBatch(Value count) {
        check(count, messagesInBatch, "messages, but the batch has ");
        batch = null;
        messagesInBatch = 0;
        changed();
    }

    void closeFile(Value count) {
        requireClosed(batch, "BTS");
        if (batchesInFile > 0) {
            check(count, batchesInFile, "batches, but the file has ");
        }
        file = null;
        batchesInFile = 0;
        messagesInBatch = 0;
        changed();
    }

    /** @throws BadFile if a header has had no trailer */
    void requireClosed() {
        requireClosed(batch, "BTS");
        requireClosed(file, "FTS");
    }

    private static void requireClosed(@Nullable Segment header, String trailer) {
        if (header != null) {
            throw new BadFile("line " + header.line() + ": the `" + SegmentId.text(header.id()) + "` has no `" + trailer
                    + "`, so the file may be cut off", header.line());
        }
    }

    private void check(Value count, long actual, String mismatch) {
        String written = ControlNumbers.text(count);
        if (!written.isEmpty() && !ControlNumbers.isCount(count, actual)) {
            throw cutter.fault("counts " + ValueText.quote(written) + " " + mismatch + actual);
        }
    }

    private void changed() {
        headers = Stream.of(file, batch).filter(Objects::nonNull).toList();
        SequencedMap<String, Value> numbers = new LinkedHashMap<>();
        if (file != null) {
            numbers.put(FILE_NUMBER, new IntValue(files));
        }
        if (batch != null) {
            numbers.put(BATCH_NUMBER, new IntValue(batches));
        }
        sections = new MapValue(numbers);
        for (Segment header : headers) {
            sections = headerSections.inside(sections, header, header.text());
        }
    }
}
