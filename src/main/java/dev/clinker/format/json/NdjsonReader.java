package dev.clinker.format.json;

import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.records.RecordBatches;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.Lines;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Carried;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import org.jspecify.annotations.Nullable;

/** Reads NDJSON in which each line gives one row, so that it can be cut into chunks. */
final class NdjsonReader extends ChunkedTextReader {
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
    protected Scan scan(byte[] bytes, int start, int end) {
        Lines.Index index = new Lines.Index(bytes, start, end);
        return new Scan(true, index.records(), index.lines(), chunk -> new Records(chunk, new Lines(chunk, index)));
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
