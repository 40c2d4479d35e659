package dev.clinker.format.parquet;

import dev.clinker.batch.Vector;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.ValueText;
import org.jspecify.annotations.Nullable;

/**
 * One field of a batch of records, as the file has it.
 *
 * @param faults by row, or null if no row has one. Such a row is null in the vector.
 * @param mostTextBytes bounds the length of any one text that is stored in it
 */
record FieldValues(Vector vector, @Nullable Fault @Nullable [] faults, long mostTextBytes) {
    static final FieldValues NULLS = new FieldValues(Vector.NULLS, null, 0);

    boolean hasFaults() {
        return faults != null;
    }

    @Nullable
    Fault faultAt(int row) {
        return faults == null ? null : faults[row];
    }

    /** Why a stored value cannot be read. */
    record Fault(String field, String problem) {
        RecordFailure failure() {
            return new RecordFailure("the field " + ValueText.quote(field) + " " + problem).inField(field);
        }
    }
}
