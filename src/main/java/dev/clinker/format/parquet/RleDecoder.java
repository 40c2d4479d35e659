package dev.clinker.format.parquet;

import dev.clinker.record.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * Small numbers in Parquet's mix of repeated and bit-packed runs. It allocates nothing, whatever length a run claims.
 * Damage shows as the unchecked exceptions of a {@link ByteBuffer}.
 */
final class RleDecoder {
    /** How far past a buffer's limit its array must reach, since bits are taken a word at a time. */
    static final int SLACK = 2 * Long.BYTES;
    static final int VALUES_PER_GROUP = 8;

    private final int width;
    private final ByteBuffer source;
    private long leftInRun;
    private boolean packed;
    private int repeated;
    /** Of the next packed number, in the source's array. */
    private long bit;

    /** @param width of each number, in bits */
    RleDecoder(int width, ByteBuffer source) {
        this.width = Objects.checkIndex(width, Integer.SIZE + 1);
        this.source = source;
        this.leftInRun = width == 0 ? Long.MAX_VALUE : 0;
    }

    /** How many bits the numbers up to {@code highest} take. */
    static int widthOf(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }

    /** Takes the next {@code length} bytes, which hold numbers up to {@code highest}. */
    static RleDecoder upTo(int highest, ByteBuffer source, int length) {
        ByteBuffer own = source.slice(source.position(), length);
        source.position(source.position() + length);
        return new RleDecoder(widthOf(highest), own);
    }

    /** Takes a number of seven bits to the byte. */
    static long varInt(ByteBuffer source) {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = source.get();
            number |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw new IllegalArgumentException("a number of more than ten bytes");
    }

    int next() {
        startRunIfNeeded();
        leftInRun--;
        if (!packed) {
            return repeated;
        }
        long number = bitsAt(source.array(), bit) & mask();
        bit += width;
        return (int) number;
    }

    /** Passes the next {@code count} numbers if they lie in one run of {@code number}, and says whether it did. */
    boolean skipRepeated(int number, int count) {
        startRunIfNeeded();
        boolean same = !packed && repeated == number && leftInRun >= count;
        if (same) {
            leftInRun -= count;
        }
        return same;
    }

    void read(long[] numbers, int from, int to) {
        int at = from;
        while (at < to) {
            startRunIfNeeded();
            int count = (int) Math.min(leftInRun, to - at);
            if (packed) {
                unpack(numbers, at, at + count);
            } else {
                Arrays.fill(numbers, at, at + count, Integer.toUnsignedLong(repeated));
            }
            leftInRun -= count;
            at += count;
        }
    }

    private void unpack(long[] numbers, int from, int to) {
        byte[] bytes = source.array();
        long mask = mask();
        long next = bit;
        for (int i = from; i < to; i++) {
            numbers[i] = bitsAt(bytes, next) & mask;
            next += width;
        }
        bit = next;
    }

    /** At least 57 bits, from this one on. */
    static long bitsAt(byte[] bytes, long bit) {
        return Words.get(bytes, (int) (bit >>> 3)) >>> (bit & 7);
    }

    private long mask() {
        return (1L << width) - 1;
    }

    private void startRunIfNeeded() {
        while (leftInRun == 0) {
            long header = Integer.toUnsignedLong((int) varInt(source));
            long length = header >>> 1;
            packed = (header & 1) == 1;
            bit = (long) (source.arrayOffset() + source.position()) * Byte.SIZE;
            // Some writers leave out the padding of the last packed run.
            int bytes = (int) (packed ? Math.min(length * width, source.remaining()) : Math.ceilDiv(width, Byte.SIZE));
            source.position(source.position() + bytes);
            leftInRun = packed ? (long) bytes * Byte.SIZE / width : length;
            repeated = (int) (bitsAt(source.array(), bit) & mask());
        }
    }
}
