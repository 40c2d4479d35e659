package dev.clinker.format.csv;

import dev.clinker.format.text.TextChunk;
import dev.clinker.record.Category;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a row of each record that a scanner is at. */
final class CsvRows {
    private final CsvLayout layout;
    private final CsvScanner cells;

    CsvRows(CsvLayout layout, CsvScanner cells) {
        this.layout = layout;
        this.cells = cells;
    }

    /** The records of one chunk. */
    static RowCursor of(TextChunk chunk, CsvLayout layout, SourceFile file) {
        CsvWalk walk = new CsvWalk(chunk, layout.bounds());
        CsvRows rows = new CsvRows(layout, walk.cells());
        return new RowCursor() {
            private long row = chunk.firstRow();

            @Override
            public @Nullable Row next() {
                return walk.advance() ? rows.record(new Origin(file, row++, walk.line())) : null;
            }
        };
    }

    static String cells(int count) {
        return count + (count == 1 ? " cell" : " cells");
    }

    int width() {
        return layout.width();
    }

    Row record(Origin origin) {
        if (cells.width() < layout.width() && layout.shortRows() == CsvInput.ShortRows.PAD) {
            cells.padTo(layout.width());
        }
        if (cells.width() != layout.width() || cells.strayCell() >= 0) {
            throw layout.binding().place(Objects.requireNonNullElseGet(cells.strayText(), this::ragged), cells, origin);
        }
        return layout.binding().row(cells, origin);
    }

    private RecordFailure ragged() {
        String advice = cells.width() > layout.width()
                ? "; a cell that holds the delimiter must be quoted"
                : "; if rows leave out their empty last cells, set `short_rows: pad`, and for lines below the table, "
                        + "`skip_footer`";
        return new RecordFailure(Category.MALFORMED_RECORD, "the row has " + cells(cells.width()) + ", but "
                + layout.widthSetBy() + " " + layout.width() + advice);
    }
}
