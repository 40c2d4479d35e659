package dev.clinker.format.records;

import dev.clinker.batch.Vector;
import dev.clinker.format.convert.Converter;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;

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
