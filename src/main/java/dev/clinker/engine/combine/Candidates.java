package dev.clinker.engine.combine;

import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.ValueDecoder;

/**
 * The entries that a step's lookups give for a probe, in the order of their places. Unless a subclass knows better they
 * lie back to back, each as its place and then its values. Belongs to one thread.
 */
abstract class Candidates {
    final ValueDecoder values = new ValueDecoder(new byte[0], 0);
    private int end;
    private long place;

    /** Goes to before the first candidate of the row that is now the probe. */
    abstract void start();

    /** Moves to the next, if there is one. The one before must have been {@link #writeTo written}. */
    final boolean advance() {
        if (!moveToNext()) {
            return false;
        }
        place = values.readLong();
        return true;
    }

    final long place() {
        return place;
    }

    final void writeTo(Value[] joined, int[] positions) {
        for (int position : positions) {
            Row.store(joined, position, values.read());
        }
    }

    final void startAt(byte[] bytes, int start, int stop) {
        values.moveTo(bytes, start);
        end = stop;
    }

    boolean moveToNext() {
        return values.position() < end;
    }
}
