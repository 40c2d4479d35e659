package dev.clinker.engine.flow;

import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;

/**
 * Bounds what the nodes make of a long record. Rows on their way lie outside the job's budget, and {@code record-size}
 * alone would bound them only as they are read.
 */
public final class LongRows {
    /** So much text may be added to a row without a look at the rest. */
    public static final int SHORT = 1024;

    private static final int RECORDS_IN_A_ROW = 2;
    private static final int ROWS_IN_MEMORY = 8;
    private static final int ROWS_IN_A_STAGE = 4;

    private final long longestRow;

    LongRows(JobLimits limits) {
        this.longestRow = Math.max(limits.memory() / ROWS_IN_MEMORY, (long) RECORDS_IN_A_ROW * limits.recordSize());
    }

    /** For a row, or the arguments taken from one. A string counts each time it occurs, as it will be copied. */
    public void check(Value[] values) {
        long bytes = 0;
        for (Value value : values) {
            bytes += textBytes(value);
        }
        if (bytes > longestRow) {
            throw new LimitExceeded("one record has grown to more than " + longestRow + " bytes of text",
                    "job-memory");
        }
    }

    /**
     * Defers the rows that may be too long, for {@link #check} to judge.
     *
     * @param added the columns that a node has made. One that adds little text cannot make a row much longer, even
     *        in the longest chain.
     */
    public void deferLong(Vector[] columns, int[] added, Selection rows, Deferred deferred) {
        long longest = 0;
        for (int position : added) {
            longest += columns[position].longestText(rows);
        }
        for (int i = 0; longest > SHORT && i < rows.count(); i++) {
            long bytes = 0;
            for (Vector column : columns) {
                bytes += column.textLength(rows.rows()[i]);
            }
            if (bytes > longestRow) {
                deferred.add(rows.rows()[i]);
            }
        }
    }

    public static int textBytes(Value value) {
        return value instanceof StringValue text ? text.byteLength() : 0;
    }

    /** For what all the programs of a stage hold of the last record that each has run on. */
    void checkHeld(long bytes) {
        if (bytes > ROWS_IN_A_STAGE * longestRow) {
            throw new LimitExceeded("the CXL of all nodes together made more than " + ROWS_IN_A_STAGE * longestRow
                    + " bytes for one record", "job-memory");
        }
    }
}
