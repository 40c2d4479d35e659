package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.ValueDecoder;

/**
 * The entries that a step's lookups give for a probe, in input order. Each is encoded as its ordinal and then its
 * values. Belongs to one thread.
 */
abstract class Candidates {

    private final ValueDecoder values = new ValueDecoder(new byte[0], 0);
    private long ordinal;

    /** Goes to before the first candidate of the row that is now the probe. */
    abstract void start();

    /** Moves to the next, if there is one, by {@link #moveTo}. */
    abstract boolean advance();

    /** Before the rows of a batch are probed, for an index that can look all their keys up at once. */
    void prepare(Operands.OfBatch operands) {}

    /** As {@link #start}, for a row of that batch; false if it can match nothing. */
    boolean start(Operands.OfBatch operands, int row) {
        boolean canMatch = operands.turnTo(row);
        if (canMatch) {
            start();
        }
        return canMatch;
    }

    /** Says whose candidates are wanted from now on, for an index that was asked ahead for each driver record. */
    void turnToDriver(Batch drivers, int row) {}

    /** After {@link #start}: whether all candidates lie in the same {@link #bytes()} as those of the batch's others. */
    boolean isInMemory() {
        return true;
    }

    final long ordinal() {
        return ordinal;
    }

    /** Where all candidates of a batch lie that are {@linkplain #isInMemory() in memory}. */
    abstract byte[] bytes();

    /** Where the values of the candidate at hand start. */
    final int offset() {
        return values.position();
    }

    final void writeTo(Value[] joined, int[] positions) {
        for (int position : positions) {
            Row.store(joined, position, values.read());
        }
    }

    final void moveTo(byte[] array, int start) {
        values.moveTo(array, start);
        ordinal = values.readLong();
    }
}
