package dev.clinker.format.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.format.BadFile;
import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.records.MultiRecordReader;
import dev.clinker.format.records.RecordBatches;
import dev.clinker.format.records.RecordTypes;
import dev.clinker.format.records.RowShape;
import dev.clinker.format.records.RowShapes;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.RecordCutter;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * @param layouts one for each type of record
 * @param tags null if there is only one type
 */
record FixedReadPlan(FixedInput options, List<RecordLayout> layouts, RowShapes shapes, @Nullable Tags tags)
        implements
            ReadPlan {
    /** The types of record, and the positions between which a line names its own. */
    record Tags(RecordTypes types, int start, int end) {}

    @Override
    public Schema schema() {
        return shapes.schema();
    }

    @Override
    public Carrying carrying() {
        return shapes.carrying();
    }

    @Override
    public Map<String, Schema> sections() {
        return tags == null ? Map.of() : tags.types().sectionSchemas();
    }

    @Override
    public boolean maySplit() {
        return tags == null;
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        Charset encoding = options.charset();
        // Text that is said to be UTF-8 is shown as it is, which packed numbers need.
        Charset readAs = hasPacked() ? UTF_8 : readAs(encoding);
        TextInput text = TextInput.open(context, readAs);
        try {
            boolean marked = !text.charset().equals(readAs);
            if (marked && hasPacked()) {
                throw new BadFile("the file is " + text.charset().name() + " text, which cannot hold `packed` numbers");
            }
            FixedFile file = new FixedFile(this, marked ? text.charset() : encoding);
            skipRows(text, file.bounds());
            if (tags != null) {
                return openSeveral(tags, text, file, context);
            }
            FixedReader reader = new FixedReader(text, file, context);
            return file.isSequential() ? new RowByRow(reader) : reader;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(text);
            throw failure;
        }
    }

    boolean hasPacked() {
        return layouts.stream().anyMatch(RecordLayout::hasPacked);
    }

    /** The length of the longest type of record. */
    int longest() {
        return layouts.stream().mapToInt(RecordLayout::length).max().orElseThrow();
    }

    /** The charset that a file's text is first decoded with. */
    Charset readAs(Charset encoding) {
        return options.geometry().counting(encoding) == PositionUnit.ENCODED_BYTES
                ? RawRuler.carrierOf(encoding)
                : encoding;
    }

    private FormatReader openSeveral(Tags tags, TextInput text, FixedFile file, ReadContext context) {
        MultiRecordReader.Syntax syntax = new MultiRecordReader.Syntax(file.bounds(),
                chunk -> new FixedLines(chunk, file), null);
        return new MultiRecordReader(tags.types(), syntax, text, context, () -> (MultiRecordReader) open(context));
    }

    private void skipRows(TextInput text, RecordBounds bounds) throws IOException {
        if (options.geometry().hasLines() && !hasPacked()) {
            text.skipLines(options.skipRows());
            return;
        }
        RecordCutter cutter = new RecordCutter(text, bounds);
        for (int row = 0; row < options.skipRows() && !text.exhausted(); row++) {
            int end = cutter.peekRow();
            text.advance(bounds.startAfter(text.bytes(), end, text.end()), 1);
        }
    }

    /** Hides a reader's chunks, so that one thread parses every record, in order. */
    private record RowByRow(FixedReader reader) implements FormatReader {

        @Override
        public List<String> carriedFields() {
            return reader.carriedFields();
        }

        @Override
        public @Nullable Row next() throws IOException {
            return reader.next();
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }

    /** The records of one file that has only one type of them. */
    private static final class FixedReader extends ChunkedTextReader {
        private final FixedFile file;
        private final ReadContext context;

        FixedReader(TextInput text, FixedFile file, ReadContext context) {
            super(text, file.bounds());
            file.plan().shapes().checkUnlisted();
            this.file = file;
            this.context = context;
        }

        @Override
        protected BatchCursor batches(TextChunk chunk) {
            FixedLines lines = new FixedLines(chunk, file);
            RowShape shape = file.plan().shapes().shapes().getFirst();
            return new RecordBatches(chunk, shape.converters(), context, Document.PLAIN) {
                @Override
                protected boolean advance() {
                    return lines.advance();
                }

                @Override
                protected long line() {
                    return lines.line();
                }

                @Override
                protected int length() {
                    return lines.length();
                }

                @Override
                protected Carried fill(Vector[] columns, int row) {
                    return shape.fill(lines, columns, row);
                }

                @Override
                protected Row row(Origin origin) {
                    return shape.row(lines, origin);
                }
            };
        }

        @Override
        public List<String> carriedFields() {
            return file.plan().shapes().carriedNames();
        }
    }
}
