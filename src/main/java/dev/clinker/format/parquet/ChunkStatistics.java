package dev.clinker.format.parquet;

import dev.clinker.format.text.Utf8;
import dev.clinker.record.Words;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of a column chunk, by which readers skip row groups, and its count of nulls. */
final class ChunkStatistics {
    /** Of a longer string, only the start is kept. */
    private static final int LONGEST = 64;
    private static final long NEGATIVE_ZERO = Double.doubleToLongBits(-0.0);

    private final Storage storage;
    private long nulls;
    /** Of numbers, as longs that are in the same order. */
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    /** Of strings and wide decimals. One byte more than the longest marks one that was cut. */
    private byte @Nullable [] leastBytes;
    private byte @Nullable [] greatestBytes;

    ChunkStatistics(Storage storage) {
        this.storage = storage;
    }

    void addNulls(int count) {
        nulls += count;
    }

    /** @param values as a {@link PageBuffer} holds them, with room for a word after them */
    void add(byte[] values, int from, int to) {
        if (storage.width == 0 || storage.width > Long.BYTES) {
            addBytes(values, from, to);
            return;
        }
        int unused = Byte.SIZE * (Long.BYTES - storage.width);
        for (int at = from; at < to; at += storage.width) {
            long number = ordered((Words.get(values, at) << unused) >> unused);
            least = Math.min(least, number);
            greatest = Math.max(greatest, number);
        }
    }

    /** Its own inverse. A double's bits run backwards below zero. */
    private long ordered(long bits) {
        return storage == Storage.DOUBLE && bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private void addBytes(byte[] values, int from, int to) {
        int at = from;
        while (at < to) {
            int start = storage.width == 0 ? at + Integer.BYTES : at;
            at = storage.endOf(values, at);
            int end = Math.min(at, start + LONGEST + 1);
            if (leastBytes == null || compare(values, start, end, leastBytes) < 0) {
                leastBytes = Arrays.copyOfRange(values, start, end);
            }
            if (greatestBytes == null || compare(values, start, end, greatestBytes) > 0) {
                greatestBytes = Arrays.copyOfRange(values, start, end);
            }
        }
    }

    private int compare(byte[] values, int start, int end, byte[] other) {
        if (start < end && other.length > 0 && values[start] != other[0]) {
            return storage == Storage.DECIMAL
                    ? Byte.compare(values[start], other[0])
                    : Byte.compareUnsigned(values[start], other[0]);
        }
        return Arrays.compareUnsigned(values, start, end, other, 0, other.length);
    }

    Statistics toFooter() {
        Statistics footer = new Statistics().setNull_count(nulls);
        if (leastBytes != null && greatestBytes != null) {
            byte[] upper = greatestBytes.length > LONGEST ? above(greatestBytes) : greatestBytes;
            return upper.length == 0 && greatestBytes.length > 0
                    ? footer
                    : footer
                            .setMin_value(Arrays.copyOf(leastBytes, wholeCharacters(leastBytes)))
                            .setIs_min_value_exact(leastBytes.length <= LONGEST)
                            .setMax_value(upper)
                            .setIs_max_value_exact(greatestBytes.length <= LONGEST);
        }
        long low = ordered(least);
        long high = ordered(greatest);
        if (least > greatest || (storage == Storage.DOUBLE && Double.isNaN(Double.longBitsToDouble(high)))) {
            return footer;
        }
        // The format asks that bounds of zero take in both zeros.
        if (storage == Storage.DOUBLE) {
            low = low == 0 ? NEGATIVE_ZERO : low;
            high = high == NEGATIVE_ZERO ? 0 : high;
        }
        return footer.setMin_value(plain(low)).setMax_value(plain(high));
    }

    private byte[] plain(long number) {
        byte[] bytes = new byte[Long.BYTES];
        Words.put(bytes, 0, number);
        return Arrays.copyOf(bytes, storage.width);
    }

    private static int wholeCharacters(byte[] bound) {
        return bound.length > LONGEST ? Utf8.validUpTo(bound, 0, LONGEST) : bound.length;
    }

    /** A short text that is greater than any that starts as this one does; empty if none is found. */
    private static byte[] above(byte[] cut) {
        int length = LONGEST;
        while (length > 0 && (cut[length - 1] < 0 || cut[length - 1] == Byte.MAX_VALUE)) {
            length--;
        }
        byte[] bound = Arrays.copyOf(cut, length);
        if (length > 0) {
            bound[length - 1]++;
        }
        return bound;
    }
}
