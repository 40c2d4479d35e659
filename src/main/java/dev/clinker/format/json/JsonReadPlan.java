package dev.clinker.format.json;

import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.document.Outline;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.nested.TreePlan;
import dev.clinker.format.nested.TreeReader;
import dev.clinker.format.records.RecordBatches;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.Lines;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.FieldType;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

record JsonReadPlan(JsonInput options, TreePlan trees, Outline outline) implements ReadPlan {

    @Override
    public Schema schema() {
        return trees.columns().schema();
    }

    @Override
    public Carrying carrying() {
        return trees.columns().undeclared().carrying(Carrying.LATE);
    }

    @Override
    public Map<String, Schema> sections() {
        return outline.schemas();
    }

    @Override
    public Function<String, @Nullable FieldType> fieldTypes(ReadContext context) {
        return name -> null;
    }

    @Override
    public boolean maySplit() {
        return outline.isEmpty() && options.recordPath().isEmpty() && trees.splits().isEmpty();
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        Arrangement arrangement = arrangement(context);
        Document document = outline.isEmpty()
                ? Document.PLAIN
                : JsonSections.find(TextInput.open(context, options.encoding()), outline);
        TreeFile file = new TreeFile(trees, context, document);
        TextInput text = TextInput.open(context, options.encoding());
        if (arrangement == Arrangement.ARRAY && options.recordPath().isEmpty() && trees.splits().isEmpty()) {
            return new ArrayReader(text, file,
                    () -> new DocumentRecords(TextInput.open(context, options.encoding()), arrangement, List.of()));
        }
        if (arrangement != Arrangement.LINES) {
            return new TreeReader(file, new DocumentRecords(text, arrangement, options.recordPath()));
        }
        return trees.splits().isEmpty()
                ? new NdjsonReader(text, file)
                : new TreeReader(file, new LineRecords(text));
    }

    private Arrangement arrangement(ReadContext context) throws IOException {
        if (options.format() == null && options.recordPath().isEmpty()) {
            return Arrangement.of(TextInput.open(context, options.encoding()));
        }
        return options.format() == JsonInput.Format.NDJSON ? Arrangement.LINES : Arrangement.ARRAY;
    }

    /** Reads NDJSON in which each line gives one row, so that it can be cut into chunks. */
    private static final class NdjsonReader extends ChunkedTextReader {
        private final TreeFile file;
        private final int recordSize;

        NdjsonReader(TextInput text, TreeFile file) {
            super(text, RecordBounds.LINES);
            this.file = file;
            this.recordSize = text.resources().recordSize();
        }

        @Override
        protected BatchCursor batches(TextChunk chunk) {
            return new Records(chunk, new Lines(chunk));
        }

        @Override
        protected Count count(byte[] bytes, int start, int end) {
            Lines.Index index = new Lines.Index(bytes, start, end);
            return new Count(true, index.records(), index.lines(),
                    chunk -> new Records(chunk, new Lines(chunk, index)));
        }

        @Override
        public Value summary() {
            return file.fieldsSeen();
        }

        @Override
        public void absorb(Value summary) {
            file.noteFields(summary);
        }

        @Override
        public void finish() {
            file.checkAbsentColumns();
        }

        private final class Records extends RecordBatches {
            private final Lines lines;
            private final FlatObjects shortcut = new FlatObjects(file);

            Records(TextChunk chunk, Lines lines) {
                super(chunk, file.plan().converters(), file.context(), file.document());
                this.lines = lines;
            }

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
                return lines.end() - lines.start();
            }

            @Override
            protected @Nullable Carried fill(Vector[] columns, int row) {
                return shortcut.fill(lines.bytes(), lines.start(), lines.end(), lines.line(), columns, row);
            }

            @Override
            protected Row row(Origin origin) {
                return file.row(JsonTrees.readLine(lines, new RecordMeter(recordSize), origin.line()), origin);
            }
        }
    }
}
