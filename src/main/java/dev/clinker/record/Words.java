package dev.clinker.record;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Eight bytes as one long, the first byte lowest, for the loops that every byte of a file passes through. */
public final class Words {
    /** Times a byte, that byte in all eight places. */
    public static final long EACH_BYTE = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    /** How far past its end {@link #copy} may write. */
    public static final int COPY_SLACK = 2 * Long.BYTES;

    /** By a length plus eight. A table, since a branch on the length would often be guessed wrong. */
    private static final long[] MASKS = IntStream.range(-Long.BYTES, 3 * Long.BYTES)
            .mapToLong(length -> length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * Math.max(length, 0))) - 1)
            .toArray();
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long get(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void put(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** Copies a stretch, and perhaps some bytes after it. For a short one it is much faster than the JDK's. */
    public static void copy(byte[] source, int start, byte[] target, int at, int length) {
        if (length <= COPY_SLACK && start <= source.length - COPY_SLACK && at <= target.length - COPY_SLACK) {
            long first = get(source, start);
            long second = get(source, start + Long.BYTES);
            put(target, at, first);
            put(target, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, start, target, at, length);
        }
    }

    /** Whether two stretches of the same length are equal. For short ones it is much faster than the JDK's. */
    public static boolean equal(byte[] one, int start, byte[] other, int otherStart, int length) {
        if (length <= COPY_SLACK && start <= one.length - COPY_SLACK && otherStart <= other.length - COPY_SLACK) {
            long first = get(one, start) ^ get(other, otherStart);
            long second = get(one, start + Long.BYTES) ^ get(other, otherStart + Long.BYTES);
            return ((first & firstBytes(length)) | (second & secondBytes(length))) == 0;
        }
        return Arrays.equals(one, start, start + length, other, otherStart, otherStart + length);
    }

    /** For a stretch of up to two words: all ones in the bytes of its first word that belong to it. */
    public static long firstBytes(int length) {
        return MASKS[(length + Long.BYTES) & (MASKS.length - 1)];
    }

    /** The same for its second word. */
    public static long secondBytes(int length) {
        return MASKS[length & (MASKS.length - 1)];
    }

    /** Sets the high bit of each byte that is ASCII and at least {@code bound}, and of no other ASCII byte. */
    public static long atLeast(long word, int bound) {
        return (word & ~HIGH_BITS) + EACH_BYTE * (0x80 - bound);
    }
}
