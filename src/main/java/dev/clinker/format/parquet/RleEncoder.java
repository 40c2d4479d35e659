package dev.clinker.format.parquet;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes small numbers in the repeated and bit-packed runs that {@link RleDecoder} reads. */
final class RleEncoder {
    /** Keeps a run's header to one byte, as other writers do. */
    private static final int LONGEST_PACKED_RUN = 63 * RleDecoder.VALUES_PER_GROUP;
    private static final int SHORTEST_REPEATED_RUN = 2 * RleDecoder.VALUES_PER_GROUP;

    private RleEncoder() {}

    /** Levels, after their length. */
    static void appendLevels(ByteBuilder levels, int highest, ByteBuilder out) {
        int[] numbers = new int[levels.length()];
        byte[] bytes = levels.array();
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = bytes[i];
        }
        int start = out.length();
        out.reserve(Integer.BYTES);
        out.setLength(start + Integer.BYTES);
        append(numbers, numbers.length, RleDecoder.widthOf(highest), out);
        ByteBuffer.wrap(out.array()).order(ByteOrder.LITTLE_ENDIAN).putInt(start, out.length() - start - Integer.BYTES);
    }

    static void append(int[] numbers, int count, int width, ByteBuilder out) {
        int packedFrom = 0;
        int at = 0;
        while (at < count) {
            int end = at + 1;
            while (end < count && numbers[end] == numbers[at]) {
                end++;
            }
            if (end - at >= SHORTEST_REPEATED_RUN) {
                appendPacked(numbers, packedFrom, at, width, out);
                appendRepeated(numbers[at], end - at, width, out);
                packedFrom = end;
                at = end;
            } else {
                // Only the last packed run may end inside a group.
                at += RleDecoder.VALUES_PER_GROUP;
            }
        }
        appendPacked(numbers, packedFrom, count, width, out);
    }

    private static void appendRepeated(int number, int count, int width, ByteBuilder out) {
        long header = (long) count << 1;
        while (header >= 0x80) {
            out.append((int) header | 0x80);
            header >>>= 7;
        }
        out.append((int) header);
        PlainValues.append(number, Math.ceilDiv(width, Byte.SIZE), out);
    }

    private static void appendPacked(int[] numbers, int from, int to, int width, ByteBuilder out) {
        for (int start = from; start < to; start += LONGEST_PACKED_RUN) {
            int end = Math.min(to, start + LONGEST_PACKED_RUN);
            out.append((Math.ceilDiv(end - start, RleDecoder.VALUES_PER_GROUP) << 1) | 1);
            appendBits(numbers, start, end, width, out);
        }
    }

    /** The numbers side by side, the lowest bit first, with zeros to fill the last group. */
    static void appendBits(int[] numbers, int from, int to, int width, ByteBuilder out) {
        int length = Math.ceilDiv(to - from, RleDecoder.VALUES_PER_GROUP) * width;
        byte[] bytes = out.reserve(length + Long.BYTES);
        int at = out.length();
        Arrays.fill(bytes, at, at + length, (byte) 0);
        long bits = 0;
        int bitCount = 0;
        for (int i = from; i < to; i++) {
            bits |= (long) numbers[i] << bitCount;
            bitCount += width;
            if (bitCount >= Integer.SIZE) {
                Words.put(bytes, at, bits);
                at += Integer.BYTES;
                bits >>>= Integer.SIZE;
                bitCount -= Integer.SIZE;
            }
        }
        Words.put(bytes, at, bits);
        out.setLength(out.length() + length);
    }
}
