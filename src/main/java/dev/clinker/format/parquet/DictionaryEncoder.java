package dev.clinker.format.parquet;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Words;
import java.security.SecureRandom;
import java.util.Arrays;

/** Numbers the different values of a column chunk in the order that they come, until they take too many bytes. */
final class DictionaryEncoder {
    /** Chosen anew in each process, so that no file can make values collide. The numbers do not depend on it. */
    private static final long SEED = new SecureRandom().nextLong();
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int FIRST_SLOTS = 32;

    private final WrittenType storage;
    private final int mostBytes;
    /** In the plain encoding. */
    private final ByteBuilder entries = new ByteBuilder(0);
    /** Where each entry starts, and then where the last one ends. */
    private int[] starts = new int[FIRST_SLOTS / 2 + 1];
    /** An open hash table of the entries' numbers plus one, at most half full. */
    private int[] slots = new int[FIRST_SLOTS];
    private int size;

    DictionaryEncoder(WrittenType storage, int mostBytes) {
        this.storage = storage;
        this.mostBytes = mostBytes;
    }

    int size() {
        return size;
    }

    ByteBuilder entries() {
        return entries;
    }

    long memory() {
        return entries.array().length + (long) Integer.BYTES * (starts.length + slots.length);
    }

    /**
     * Puts the number of each value into {@code indexes}, and says whether they all fit. If not, it has the
     * entries that it had before, but can number no more.
     *
     * @param values as a {@link PageBuffer} holds them, with room for a word after them
     */
    boolean encode(byte[] values, int length, int[] indexes) {
        int sizeBefore = size;
        int count = 0;
        int start = 0;
        while (start < length) {
            int end = storage.endOf(values, start);
            int index = indexOf(values, start, end);
            if (index < 0) {
                size = sizeBefore;
                entries.setLength(starts[size]);
                return false;
            }
            indexes[count++] = index;
            start = end;
        }
        return true;
    }

    private int indexOf(byte[] values, int start, int end) {
        int mask = slots.length - 1;
        int slot = hash(values, start, end) & mask;
        for (int taken = slots[slot]; taken != 0; taken = slots[slot]) {
            int at = starts[taken - 1];
            if (starts[taken] - at == end - start && equal(values, start, end, at)) {
                return taken - 1;
            }
            slot = (slot + 1) & mask;
        }
        if (end - start > mostBytes - entries.length()) {
            return -1;
        }
        entries.append(values, start, end).reserve(Long.BYTES);
        slots[slot] = ++size;
        starts[size] = entries.length();
        if (size == slots.length / 2) {
            grow();
        }
        return size - 1;
    }

    private boolean equal(byte[] values, int start, int end, int entry) {
        byte[] known = entries.array();
        int offset = entry - start;
        int at = start;
        for (; at < end - Long.BYTES; at += Long.BYTES) {
            if (Words.get(values, at) != Words.get(known, at + offset)) {
                return false;
            }
        }
        return lastWord(values, at, end) == lastWord(known, at + offset, end + offset);
    }

    private void grow() {
        slots = new int[2 * slots.length];
        starts = Arrays.copyOf(starts, slots.length / 2 + 1);
        int mask = slots.length - 1;
        for (int index = 0; index < size; index++) {
            int slot = hash(entries.array(), starts[index], starts[index + 1]) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = index + 1;
        }
    }

    private static int hash(byte[] bytes, int start, int end) {
        long hash = SEED;
        int at = start;
        for (; at < end - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash ^ Words.get(bytes, at));
        }
        return (int) mix(hash ^ lastWord(bytes, at, end));
    }

    /** The last one to eight bytes, in the high end. */
    private static long lastWord(byte[] bytes, int at, int end) {
        return Words.get(bytes, at) << (Byte.SIZE * (Long.BYTES - (end - at)));
    }

    private static long mix(long word) {
        return Math.unsignedMultiplyHigh(word, MULTIPLIER) ^ (word * MULTIPLIER);
    }
}
