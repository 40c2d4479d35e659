package dev.clinker.format.csv;

import dev.clinker.batch.BatchCursor;
import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.Warnings;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.table.Positions;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.ChunkedTextReader;
import dev.clinker.format.text.TextChunk;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.Category;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Schema;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The records of one file, from just below its header. */
final class CsvReader extends ChunkedTextReader {
    private final CsvLayout layout;
    private final ReadContext context;

    private CsvReader(TextInput text, CsvLayout layout, ReadContext context) {
        super(text, layout.bounds());
        this.layout = layout;
        this.context = context;
    }

    static String cells(int count) {
        return count + (count == 1 ? " cell" : " cells");
    }

    static void warnOfBlankRow(Warnings warnings, long line) {
        warnings.once("blank row", () -> "line " + line + " is blank and was skipped, but in a file of one column it "
                + "may be an empty value; such a value must be written as `\"\"`");
    }

    @Override
    protected RowCursor rows(TextChunk chunk) {
        return Rows.of(chunk, layout, context.file());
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

    /** @param positions null if the files have a header */
    record Plan(CsvInput options, SourceColumns columns, @Nullable Positions positions) implements ReadPlan {
        @Override
        public Schema schema() {
            return columns.schema();
        }

        @Override
        public Carrying carrying() {
            return columns.undeclared().carrying(Carrying.FROM_HEADER);
        }

        @Override
        public boolean maySplit() {
            return true;
        }

        @Override
        public FormatReader open(ReadContext context) throws IOException {
            CsvFile file = new CsvFile(options, context);
            CsvLayout layout = CsvLayout.of(file, columns, positions);
            return new CsvReader(file.openAt(layout.firstLine(), layout.dialect()), layout, context);
        }
    }

    /** Makes a row of each record that a scanner is at. */
    static final class Rows {
        private final CsvLayout layout;
        private final CsvScanner cells;

        Rows(CsvLayout layout, CsvScanner cells) {
            this.layout = layout;
            this.cells = cells;
        }

        /** The records of one chunk. */
        static RowCursor of(TextChunk chunk, CsvLayout layout, SourceFile file) {
            Walk walk = new Walk(chunk, layout.bounds());
            Rows rows = new Rows(layout, walk.cells());
            return new RowCursor() {
                private long row = chunk.firstRow();

                @Override
                public @Nullable Row next() {
                    return walk.advance() ? rows.record(new Origin(file, row++, walk.line())) : null;
                }
            };
        }

        int width() {
            return layout.width();
        }

        Row record(Origin origin) {
            if (cells.width() < layout.width() && layout.shortRows() == CsvInput.ShortRows.PAD) {
                cells.padTo(layout.width());
            }
            if (cells.width() != layout.width() || cells.strayCell() >= 0) {
                throw layout.binding().place(Objects.requireNonNullElseGet(cells.strayText(), this::ragged), cells,
                        origin);
            }
            return layout.binding().row(cells, origin);
        }

        private RecordFailure ragged() {
            String advice = cells.width() > layout.width()
                    ? "; a cell that holds the delimiter must be quoted"
                    : "; if rows leave out their empty last cells, set `short_rows: pad`, and for lines below the "
                            + "table, `skip_footer`";
            return new RecordFailure(Category.MALFORMED_RECORD, "the row has " + cells(cells.width()) + ", but "
                    + layout.widthSetBy() + " " + layout.width() + advice);
        }
    }

    /** Walks the rows that are not blank in one chunk, parting each into cells. Belongs to one thread. */
    static final class Walk {
        private final TextChunk chunk;
        private final CsvScanner cells;
        private final CsvBounds bounds;
        private final int validEnd;
        private int position;
        private long line;
        private long nextLine;

        /** Takes over {@code bounds}, which must skip the same rows as those that cut the chunk. */
        Walk(TextChunk chunk, CsvBounds bounds) {
            this.chunk = chunk;
            this.cells = new CsvScanner(bounds.dialect(), chunk.bytes());
            this.bounds = bounds;
            this.validEnd = chunk.validEnd();
            this.position = chunk.start();
            this.nextLine = chunk.firstLine();
        }

        /** Moves to the next row, if there is one. */
        boolean advance() {
            while (position < chunk.end()) {
                int start = position;
                int end = cells.scan(start, chunk.end());
                if (end > validEnd) {
                    throw chunk.undecodable();
                }
                position = ByteSearch.afterLineEnd(chunk.bytes(), end, chunk.end());
                line = nextLine;
                nextLine += cells.quotes().lines() + 1;
                if (!bounds.isBlank(chunk.bytes(), start, end)) {
                    return true;
                }
            }
            return false;
        }

        /** The same instance for every row. */
        CsvScanner cells() {
            return cells;
        }

        /** Where the row starts. */
        long line() {
            return line;
        }
    }
}
