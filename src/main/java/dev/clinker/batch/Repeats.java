package dev.clinker.batch;

import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a batch whose keys are bit for bit those of an earlier row, so that each key is encoded and looked
 * up only once. It never reads a string: equal ones are found where they are one slice, as in a file's dictionary.
 *
 * @param firsts the rows that repeat no earlier one, as far as is known
 * @param firstOf by row, the one among {@code firsts} that has its keys; null if all rows are
 */
public record Repeats(Selection firsts, int @Nullable [] firstOf) {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int SLOT_BITS = 11;
    /** If few of so many rows repeat, the rest are not looked at. */
    private static final int TRIAL_ROWS = 64;
    private static final int FEWEST_IN_TRIAL = 8;

    public static Repeats among(Vector[] keys, Selection rows) {
        if (rows.count() < 2 * TRIAL_ROWS
                || find(keys, rows.part(0, TRIAL_ROWS)).firsts.count() > TRIAL_ROWS - FEWEST_IN_TRIAL) {
            return new Repeats(rows, null);
        }
        return find(keys, rows);
    }

    /** Gives each row the entry of {@code byRow} that its first has. */
    public void spread(int[] byRow, Selection rows) {
        int[] selected = rows.rows();
        for (int i = 0; firstOf != null && i < rows.count(); i++) {
            byRow[selected[i]] = byRow[firstOf[selected[i]]];
        }
    }

    /** Each row is held against the first one in its slot, and stands alone if they differ. */
    private static Repeats find(Vector[] keys, Selection rows) {
        int[] selected = rows.rows();
        int count = rows.count();
        long[] hashes = new long[count];
        for (Vector key : keys) {
            long[] longs = key.longs();
            for (int i = 0; i < count; i++) {
                hashes[i] = (Long.rotateLeft(hashes[i], Integer.SIZE) + longs[selected[i]]) * MULTIPLIER;
            }
        }
        short[] slots = new short[1 << SLOT_BITS];
        int[] firstOf = new int[rows.last() + 1];
        for (int i = count - 1; i >= 0; i--) {
            slots[slotOf(hashes[i])] = (short) selected[i];
        }
        for (int i = 0; i < count; i++) {
            firstOf[selected[i]] = slots[slotOf(hashes[i])];
        }
        for (Vector key : keys) {
            byte[] tags = key.tags();
            long[] longs = key.longs();
            for (int i = 0; i < count; i++) {
                int row = selected[i];
                int first = firstOf[row];
                if (longs[row] != longs[first] || tags[row] != tags[first] || tags[row] == Vector.BOXED) {
                    firstOf[row] = row;
                }
            }
        }
        int[] firsts = new int[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (firstOf[selected[i]] == selected[i]) {
                firsts[found++] = selected[i];
            }
        }
        return new Repeats(new Selection(firsts, found), firstOf);
    }

    private static int slotOf(long hash) {
        return (int) (hash >>> (Long.SIZE - SLOT_BITS));
    }
}
