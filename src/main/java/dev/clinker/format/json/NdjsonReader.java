package dev.clinker.format.json;

import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.format.text.RecordBatches;
import dev.clinker.record.Carried;
import org.jspecify.annotations.Nullable;
import dev.clinker.format.nested.RecordMeter;
import dev.clinker.format.nested.TreeFile;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.Lines;
import dev.clinker.format.text.RecordBounds;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;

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
        return new Records(chunk);
    }

    @Override
    public void finish() {
        file.warnOfAbsentColumns();
    }

    private final class Records extends RecordBatches {
        private final Lines lines;
        private final FlatObjects shortcut = new FlatObjects(file);

        Records(TextChunk chunk) {
            super(chunk, file.plan().converters(), file.context(), file.document());
            this.lines = new Lines(chunk);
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
