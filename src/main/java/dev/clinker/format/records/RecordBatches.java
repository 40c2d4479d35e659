package dev.clinker.format.records;

import dev.clinker.batch.Batch;
import dev.clinker.batch.BatchCursor;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Origins;
import dev.clinker.batch.Vector;
import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.text.TextChunk;
import dev.clinker.record.Carried;
import dev.clinker.record.Document;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The records of one chunk, for a format that fills vectors a record at a time. A record that its shortcut gives up on
 * is read again as a row, which gives its values or its failure. Belongs to one thread.
 */
public abstract class RecordBatches implements BatchCursor {
    /** A batch is sized by the length of its first record, and has room for a few that are shorter. */
    private static final int SPARE_ROWS = 64;

    private final TextChunk chunk;
    private final List<Converter> converters;
    private final ReadContext context;
    private final Document document;
    private long nextRow;
    /** Held back until the records before it have been given. */
    private @Nullable RuntimeException fault;

    /** @param converters of the source's columns */
    protected RecordBatches(TextChunk chunk, List<Converter> converters, ReadContext context, Document document) {
        this.chunk = chunk;
        this.converters = converters;
        this.context = context;
        this.document = document;
        this.nextRow = chunk.firstRow();
    }

    /** Moves to the next record, if there is one. */
    protected abstract boolean advance() throws IOException;

    protected abstract long line();

    /** How many of the chunk's bytes the record takes. */
    protected abstract int length();

    /**
     * Sets a row of each column to the record's value, and gives its carried fields. It may give up at any point, with
     * null or a {@link RecordFailure}, and need not set a column that is not live.
     */
    protected abstract @Nullable Carried fill(Vector[] columns, int row);

    /** @throws RecordFailure for a bad record, complete with its place */
    protected abstract Row row(Origin origin) throws IOException;

    @Override
    public final @Nullable Batch next() throws IOException {
        if (fault != null) {
            throw fault;
        }
        if (!advance()) {
            return null;
        }
        int expected = (chunk.end() - chunk.start()) / Math.max(1, length()) + SPARE_ROWS;
        Filling batch = new Filling(Math.min(Batch.rowsFor(converters.size()), expected));
        try {
            do {
                batch.add();
            } while (batch.hasRoom() && advance());
        } catch (BadFile | LimitExceeded last) {
            fault = last;
        }
        return batch.finish();
    }

    /** It converts no record before its row is asked for. */
    @Override
    public final RowCursor rows() {
        Vector[] columns = newColumns(1);
        return () -> {
            if (!advance()) {
                return null;
            }
            Origin origin = new Origin(context.file(), nextRow++, line(), document);
            Carried fields = tryFill(columns, 0);
            return fields == null ? row(origin) : new Row(Batch.valuesAt(columns, 0), fields, origin);
        };
    }

    private Vector[] newColumns(int rows) {
        return converters.stream().map(converter -> converter.newVector(chunk.bytes(), rows)).toArray(Vector[]::new);
    }

    private @Nullable Carried tryFill(Vector[] columns, int row) {
        try {
            return fill(columns, row);
        } catch (RecordFailure metAgain) {
            return null;
        }
    }

    private final class Filling {
        private final Vector[] columns;
        private final Carried[] carried;
        private final long[] rows;
        private final long[] lines;
        private final List<Batch.BadRecord> bad = new ArrayList<>();
        private int size;

        Filling(int capacity) {
            columns = newColumns(capacity);
            carried = new Carried[capacity];
            rows = new long[capacity];
            lines = new long[capacity];
        }

        boolean hasRoom() {
            return size < rows.length;
        }

        void add() throws IOException {
            rows[size] = nextRow++;
            lines[size] = line();
            Carried fields = tryFill(columns, size);
            carried[size] = fields == null ? readAgain() : fields;
            size++;
        }

        private Carried readAgain() throws IOException {
            try {
                Row row = row(origin(size));
                for (int column = 0; column < columns.length; column++) {
                    columns[column].set(size, row.get(column));
                }
                return row.carried();
            } catch (RecordFailure failure) {
                bad.add(new Batch.BadRecord(size, failure));
                return size == 0 ? Carried.NONE : carried[size - 1];
            }
        }

        private Origin origin(int row) {
            return new Origin(context.file(), rows[row], lines[row], document);
        }

        Batch finish() {
            for (int column = 0; column < columns.length; column++) {
                if (!context.isLive().test(column)) {
                    columns[column] = Vector.NULLS;
                }
            }
            Origins origins = document.equals(Document.PLAIN)
                    ? new Origins.InFile(context.file(), rows, lines)
                    : new Origins.Boxed(IntStream.range(0, size).mapToObj(this::origin).toArray(Origin[]::new));
            return Batch.of(size, columns, CarriedColumns.of(carried, size), origins).withBadRecords(bad);
        }
    }
}
