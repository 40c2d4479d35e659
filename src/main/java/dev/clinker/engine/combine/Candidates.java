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
    /** A sum of what {@link #prefetch} has loaded, kept so that the compiler cannot drop the loads. */
    long prefetched;

    private final ValueDecoder values = new ValueDecoder(new byte[0], 0);
    private byte[] bytes = {};
    private long ordinal;

    /** Goes to before the first candidate of the row that is now the probe. */
    abstract void start();

    /** Moves to the next, if there is one, by {@link #moveTo}. */
    abstract boolean advance();

    /** A hint that keys with these hashes come next. */
    void prefetch(long[] hashes, int count) {}

    /** Says whose candidates are wanted from now on, for an index that was asked ahead for each driver record. */
    void turnToDriver(Batch drivers, int row) {}

    /** After {@link #start}: whether all candidates lie in the same {@link #bytes()} as those of the batch's others. */
    boolean isInMemory() {
        return true;
    }

    final long ordinal() {
        return ordinal;
    }

    final byte[] bytes() {
        return bytes;
    }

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
        bytes = array;
        values.moveTo(array, start);
        ordinal = values.readLong();
    }
}
