package dev.clinker.format.records;

import dev.clinker.batch.Vector;
import dev.clinker.format.convert.Converter;
import dev.clinker.format.convert.Failures;
import dev.clinker.record.Carried;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the cells of one type of record become a row. Immutable. */
public final class RowShape {
    private final Read[] reads;
    private final @Nullable Read[] readsBySlot;
    private final Value[] blank;
    private final List<String> columnNames;
    private final List<String> carriedNames;

    /**
     * One cell that is wanted.
     *
     * @param slot a column's position, or past the columns a carried field's
     * @param widens whether its ints share a column with another type's floats
     */
    record Read(int cell, Converter converter, int slot, boolean widens) {

        Value widened(Value value) {
            return widens && value instanceof IntValue(long whole) ? new FloatValue((double) whole) : value;
        }
    }

    /** @param blank the columns and then the carried fields, before any cell is read */
    RowShape(List<Read> reads, Value[] blank, List<String> columnNames, List<String> carriedNames) {
        this.reads = reads.toArray(Read[]::new);
        this.readsBySlot = new Read[blank.length];
        reads.forEach(read -> readsBySlot[read.slot] = read);
        this.blank = blank;
        this.columnNames = columnNames;
        this.carriedNames = carriedNames;
    }

    /** @throws RecordFailure for a bad record, complete with its place */
    public Row row(RecordCells cells, Origin origin) {
        Value[] values = blank.clone();
        try {
            cells.check();
            for (Read read : reads) {
                values[read.slot] = read.widened(cells.convert(read.cell, read.converter));
            }
        } catch (RecordFailure failure) {
            throw Failures.inRecord(failure, origin, asRead(cells))
                    .converting(columnNames.size(), position -> column(position, cells));
        }
        if (carriedNames.isEmpty()) {
            return new Row(values, Carried.NONE, origin);
        }
        int columns = columnNames.size();
        Carried carried = new Carried(carriedNames, Arrays.copyOfRange(values, columns, values.length));
        return new Row(Arrays.copyOf(values, columns), carried, origin);
    }

    /** Of the columns, in a file of one type of record, which has them all. */
    public List<Converter> converters() {
        return Stream.of(readsBySlot).limit(columnNames.size())
                .map(read -> Objects.requireNonNull(read).converter)
                .toList();
    }

    /** In a file of one type of record: sets a row of each column, and gives the carried fields. */
    public Carried fill(RecordCells cells, Vector[] columns, int row) {
        cells.check();
        Value[] carried = carriedNames.isEmpty() ? Carried.NONE.values() : new Value[carriedNames.size()];
        for (Read read : reads) {
            if (read.slot < columns.length) {
                cells.convert(read.cell, read.converter, columns[read.slot], row);
            } else {
                carried[read.slot - columns.length] = cells.convert(read.cell, read.converter);
            }
        }
        return carried.length == 0 ? Carried.NONE : new Carried(carriedNames, carried);
    }

    private Value column(int position, RecordCells cells) {
        Read read = readsBySlot[position];
        return read == null ? blank[position] : read.widened(cells.convert(read.cell, read.converter));
    }

    private MapValue asRead(RecordCells cells) {
        Value[] values = blank.clone();
        for (Read read : reads) {
            values[read.slot] = cells.asRead(read.cell);
        }
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        columnNames.forEach(name -> fields.put(name, values[fields.size()]));
        carriedNames.forEach(name -> fields.put(name, values[fields.size()]));
        return new MapValue(fields);
    }

    /** The record that a reader is at. Its cells count from 0, as the columns of its type do. */
    public interface RecordCells {
        /** @throws RecordFailure if the record as a whole does not fit its type */
        void check();

        /** The cell as a value of the converter's column. */
        Value convert(int cell, Converter converter);

        /** The same, into a row of a vector from {@link Converter#newVector}. */
        default void convert(int cell, Converter converter, Vector out, int row) {
            out.set(row, convert(cell, converter));
        }

        /** The cell as a reject holds it. */
        StringValue asRead(int cell);
    }
}
