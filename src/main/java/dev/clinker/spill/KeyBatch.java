package dev.clinker.spill;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.Words;

/**
 * The keys of some rows of a batch, end to end, with their hashes. Making them all before any is looked up keeps each
 * loop short, so that the processor overlaps the rows.
 */
public final class KeyBatch {
    private final ByteBuilder keys;
    private final int[] starts;
    private final long[] hashes;

    /** @param kinds of the columns, as for a {@link KeyField} */
    public KeyBatch(Vector[] columns, Kind[] kinds, Selection rows, KeyHash hasher) {
        int count = rows.count();
        this.keys = new ByteBuilder(12 * columns.length * count + 2 * Words.COPY_SLACK);
        this.starts = new int[count + 1];
        this.hashes = new long[count];
        for (int i = 0; i < count; i++) {
            for (int column = 0; column < columns.length; column++) {
                KeyEncoder.append(keys, columns[column], rows.rows()[i], kinds[column]);
            }
            starts[i + 1] = keys.length();
        }
        byte[] bytes = keys.reserve(Words.COPY_SLACK);
        for (int i = 0; i < count; i++) {
            hashes[i] = hasher.of(bytes, starts[i], starts[i + 1]);
        }
    }

    public byte[] bytes() {
        return keys.array();
    }

    /** @param index among the selected rows */
    public int start(int index) {
        return starts[index];
    }

    public int end(int index) {
        return starts[index + 1];
    }

    /** By index. Nobody changes the array. */
    public long[] hashes() {
        return hashes;
    }
}
