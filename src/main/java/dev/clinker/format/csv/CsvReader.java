package dev.clinker.format.csv;

import dev.clinker.batch.BatchCursor;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Warnings;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.RowCursor;
import java.util.List;

/** The records of one file, from just below its header. */
final class CsvReader extends ChunkedTextReader {
    private final CsvLayout layout;
    private final ReadContext context;

    CsvReader(TextInput text, CsvLayout layout, ReadContext context) {
        super(text, layout.bounds());
        this.layout = layout;
        this.context = context;
    }

    static void warnOfBlankRow(Warnings warnings, long line) {
        warnings.once("blank row", () -> "line " + line + " is blank and was skipped, but in a file of one column it "
                + "may be an empty value; such a value must be written as `\"\"`");
    }

    @Override
    protected RowCursor rows(TextChunk chunk) {
        return CsvRows.of(chunk, layout, context.file());
    }

    @Override
    protected BatchCursor batches(TextChunk chunk) {
        return CsvIndex.suits(layout)
                ? count(chunk.bytes(), chunk.start(), chunk.end()).batches().apply(chunk)
                : BatchCursor.of(rows(chunk));
    }

    @Override
    protected Count count(byte[] bytes, int start, int end) {
        if (!CsvIndex.suits(layout)) {
            return super.count(bytes, start, end);
        }
        CsvIndex index = new CsvIndex(layout, bytes, start, end);
        return new Count(index.isWhole(), index.records(), index.lines(),
                chunk -> new CsvBatches(chunk, index, layout, context));
    }

    @Override
    public List<String> carriedFields() {
        return layout.binding().carriedNames();
    }

    @Override
    public void finish() {
        if (layout.width() == 1 && cutter().firstGap() > 0) {
            warnOfBlankRow(context.resources().warnings(), cutter().firstGap());
        }
    }
}
