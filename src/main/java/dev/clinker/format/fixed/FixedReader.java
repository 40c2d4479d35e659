package dev.clinker.format.fixed;

import dev.clinker.format.ReadContext;
import dev.clinker.format.records.RowShape;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    protected RowCursor rows(TextChunk chunk) {
        FixedLines lines = new FixedLines(chunk, file);
        RowShape shape = file.plan().shapes().shapes().getFirst();
        return new RowCursor() {
            private long row = chunk.firstRow();

            @Override
            public @Nullable Row next() {
                return lines.advance() ? shape.row(lines, new Origin(context.file(), row++, lines.line())) : null;
            }
        };
    }

    @Override
    public List<String> carriedFields() {
        return file.plan().shapes().carriedNames();
    }
}
