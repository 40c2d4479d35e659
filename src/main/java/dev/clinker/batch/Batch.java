package dev.clinker.batch;

import dev.clinker.record.Carried;
import dev.clinker.record.NullValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of one stream. Several branches may hold the same batch, so nobody changes it; one thread at a time
 * may read it.
 *
 * <p>A batch that was made of {@link Row}s keeps them, and builds a column only when it is asked for. So rows that go
 * from one row-by-row reader to one row-by-row writer are never taken apart.
 */
public final class Batch {
    public static final int MAX_ROWS = 4096;

    /** Enough to pay for a loop's set-up, and few enough for a batch to stay in a core's cache. */
    private static final int USUAL_ROWS = 1024;
    private static final int USUAL_CELLS = 32 * 1024;
    private static final int BYTES_OF_A_ROW = 96;
    private static final int[] ALL_ROWS = IntStream.range(0, MAX_ROWS).toArray();

    private final int size;
    private final @Nullable Vector[] columns;
    private final Row @Nullable [] rows;
    private @Nullable CarriedColumns carried;
    private @Nullable Origins origins;
    private int[] chunkRows = ALL_ROWS;
    private int firstChunkRow;
    private List<BadRecord> badRecords = List.of();

    /** A record that its reader could not make into a row. What the batch holds at {@code row} means nothing. */
    public record BadRecord(int row, RecordFailure failure) {}

    private Batch(int size, @Nullable Vector[] columns, Row @Nullable [] rows) {
        this.size = size;
        this.columns = columns;
        this.rows = rows;
    }

    /** Takes over the array. The vectors may have more rows than {@code size}. */
    public static Batch of(int size, Vector[] columns, CarriedColumns carried, Origins origins) {
        Batch batch = new Batch(size, columns, null);
        batch.carried = carried;
        batch.origins = origins;
        return batch;
    }

    /** Of rows that no file gave. */
    public static Batch of(int size, Vector... columns) {
        return of(size, columns, CarriedColumns.NONE, Origins.NONE);
    }

    /** Takes over the array. */
    public static Batch ofRows(Row[] rows, int size) {
        return new Batch(size, new Vector[size == 0 ? 0 : rows[0].values().length], rows);
    }

    /** How many rows to put in a batch of so many columns. */
    public static int rowsFor(int width) {
        return Math.clamp(USUAL_CELLS / Math.max(width, 1), 1, USUAL_ROWS);
    }

    /** 0, 1, 2 and so on, as the selection of all of any batch's rows. Nobody changes it. */
    public static int[] allRows() {
        return ALL_ROWS;
    }

    /** About how much memory the row holds. */
    public static long sizeOf(Row row) {
        return BYTES_OF_A_ROW + sizeOf(row.values()) + sizeOf(row.carried().values());
    }

    public static Value[] valuesAt(Vector[] vectors, int row) {
        Value[] values = new Value[vectors.length];
        for (int i = 0; i < values.length; i++) {
            Row.store(values, i, vectors[i].get(row));
        }
        return values;
    }

    /** {@link Vector#select} of each. */
    public static Vector[] select(Vector[] vectors, int[] rows, int count) {
        Vector[] chosen = new Vector[vectors.length];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = vectors[i].select(rows, count);
        }
        return chosen;
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    /** Whether {@link #row} costs nothing, and {@link #column} may. */
    public boolean isMadeOfRows() {
        return rows != null;
    }

    public Row row(int index) {
        if (rows != null) {
            return rows[index];
        }
        Value[] values = new Value[columns.length];
        for (int position = 0; position < values.length; position++) {
            Row.store(values, position, column(position).get(index));
        }
        return new Row(values, carried().get(index), origins().get(index));
    }

    public Vector column(int position) {
        Vector column = columns[position];
        if (column == null) {
            column = columnOfRows(position);
            columns[position] = column;
        }
        return column;
    }

    /** In a new array. */
    public Vector[] columns() {
        Vector[] all = new Vector[columns.length];
        Arrays.setAll(all, this::column);
        return all;
    }

    public CarriedColumns carried() {
        if (carried == null) {
            Carried[] fields = new Carried[size];
            Arrays.setAll(fields, index -> row(index).carried());
            carried = Stream.of(fields).allMatch(Carried::isEmpty)
                    ? CarriedColumns.NONE
                    : new CarriedColumns.Boxed(fields);
        }
        return carried;
    }

    public Origins origins() {
        if (origins == null) {
            Origin[] each = new Origin[size];
            Arrays.setAll(each, index -> row(index).origin());
            origins = new Origins.Boxed(each);
        }
        return origins;
    }

    /**
     * Which record of its chunk the row comes from, counted from 0. It never decreases within a batch. Of several
     * failures, a job reports the one with the lowest.
     */
    public int chunkRow(int index) {
        return firstChunkRow + chunkRows[index];
    }

    /** In order. Only a batch that comes straight from a reader has any. */
    public List<BadRecord> badRecords() {
        return badRecords;
    }

    /** For its maker, before anyone else has it. */
    public Batch withBadRecords(List<BadRecord> bad) {
        badRecords = bad;
        return this;
    }

    /** Before anyone else has it: sets each row's {@link #chunkRow}, as {@code first} plus its offset. */
    public Batch numbered(int first, int[] offsets) {
        firstChunkRow = first;
        chunkRows = offsets;
        return this;
    }

    /** The same rows with other columns. Takes over the array. */
    public Batch withColumns(Vector[] replacement) {
        return with(replacement, carried());
    }

    public Batch with(Vector[] replacement, CarriedColumns fields) {
        return of(size, replacement, fields, origins()).numbered(firstChunkRow, chunkRows);
    }

    /** The same rows with further columns at the end. */
    public Batch followedBy(Vector... further) {
        return withColumns(ArrayUtils.addAll(columns(), further));
    }

    /** The first {@code count} of these rows, which never decrease. */
    public Batch select(int[] chosen, int count) {
        if (count == size && Arrays.equals(chosen, 0, count, ALL_ROWS, 0, count)) {
            return this;
        }
        int[] offsets = new int[count];
        for (int i = 0; i < count; i++) {
            offsets[i] = chunkRows[chosen[i]];
        }
        if (rows == null) {
            return of(count, select(columns(), chosen, count), carried().select(chosen, count),
                    origins().select(chosen, count)).numbered(firstChunkRow, offsets);
        }
        Row[] kept = new Row[count];
        for (int i = 0; i < count; i++) {
            kept[i] = rows[chosen[i]];
        }
        return ofRows(kept, count).numbered(firstChunkRow, offsets);
    }

    public Batch select(Selection chosen) {
        return select(chosen.rows(), chosen.count());
    }

    /** The rows from {@code from} up to {@code to}. */
    public Batch slice(int from, int to) {
        return select(from == 0 ? ALL_ROWS : Arrays.copyOfRange(ALL_ROWS, from, to), to - from);
    }

    public Batch withoutBadRecords() {
        if (badRecords.isEmpty()) {
            return this;
        }
        int[] good = new int[size];
        int count = 0;
        for (int index = 0; index < size; index++) {
            int passed = index - count;
            if (passed == badRecords.size() || badRecords.get(passed).row() != index) {
                good[count++] = index;
            }
        }
        return select(good, count);
    }

    /** About how much memory it holds, beside the chunk that it was read from. */
    public long byteSize() {
        long bytes = 0;
        if (rows != null) {
            for (int index = 0; index < size; index++) {
                bytes += sizeOf(rows[index]);
            }
            return bytes;
        }
        for (int position = 0; position < columns.length; position++) {
            bytes += column(position).byteSize(size);
        }
        int further = carried() instanceof CarriedColumns.Uniform uniform ? uniform.vectors().length : 0;
        return bytes + (2L + further) * Vector.BYTES_OF_A_ROW * size;
    }

    private Vector columnOfRows(int position) {
        Row[] all = Objects.requireNonNull(rows);
        int first = 0;
        while (first < size && all[first].get(position) instanceof NullValue) {
            first++;
        }
        if (first == size) {
            return Vector.NULLS;
        }
        Vector column = Vector.like(all[first].get(position), size);
        for (int index = 0; index < size; index++) {
            column.set(index, all[index].get(position));
        }
        return column;
    }

    private static long sizeOf(Value[] values) {
        long bytes = 0;
        for (Value value : values) {
            bytes += Integer.BYTES + Values.retainedSize(value);
        }
        return bytes;
    }
}
