package dev.clinker.engine.combine;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Words;
import java.util.Arrays;
import java.util.List;

/** The last keys of consecutive ranges, to find the range that a key falls in. Any thread may read. */
final class KeyRanges {
    private final List<ByteBuilder> lastKeys;
    /** The first bytes of each as a number, which most often settles a comparison. */
    private final long[] prefixes;

    /** @param lastKeys in order */
    KeyRanges(List<ByteBuilder> lastKeys) {
        this.lastKeys = lastKeys;
        this.prefixes = lastKeys.stream().mapToLong(KeyRanges::prefixOf).toArray();
    }

    static int compare(ByteBuilder one, ByteBuilder other) {
        return Arrays.compareUnsigned(one.array(), 0, one.length(), other.array(), 0, other.length());
    }

    /** The number of the first range that ends at the key or later; one past the last range if none does. */
    int firstNotEndingBefore(ByteBuilder key) {
        long prefix = prefixOf(key);
        int low = 0;
        int high = prefixes.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            long gap = prefixes[middle] - prefix;
            if (gap == 0) {
                gap = compare(lastKeys.get(middle), key);
            }
            // All ones if the range ends before the key. A branch here would be guessed wrong half the time.
            int before = (int) (gap >> (Long.SIZE - 1));
            low += (middle + 1 - low) & before;
            high = middle + ((high - middle) & before);
        }
        return low;
    }

    /** Seven bytes, padded with zeros, so that the gap between two prefixes cannot overflow. */
    private static long prefixOf(ByteBuilder key) {
        byte[] bytes = key.array().length < Long.BYTES ? Arrays.copyOf(key.array(), Long.BYTES) : key.array();
        long kept = (1L << (Byte.SIZE * Math.min(key.length(), Long.BYTES - 1))) - 1;
        return Long.reverseBytes(Words.get(bytes, 0) & kept) >>> Byte.SIZE;
    }
}
