package dev.clinker.format.fixed;

import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.Vector;
import dev.clinker.format.ReadContext;
import dev.clinker.format.records.RecordBatches;
import dev.clinker.format.records.RowShape;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import java.util.List;

/** The records of one file that has only one type of them. */
final class FixedReader extends ChunkedTextReader {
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
