package dev.clinker.format.parquet;

import dev.clinker.format.BadFile;
import dev.clinker.record.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Rewrites the values of a page in the plain encoding, so that everything else needs to know only that one. */
@SuppressWarnings("ByteBufferBackingArray") // What it allocates starts at its array's start.
final class ValueEncodings {
    private ValueEncodings() {}

    static BadFile unsupported(Encoding encoding) {
        return new BadFile("the Parquet file uses the encoding " + encoding + ", which this service does not read "
                + "there; write the file again with default settings");
    }

    /** The most memory that {@link #toPlain} takes for a page, beside what it passes to its {@code charge}. */
    static long memoryFor(Encoding encoding, int pageBytes, int entries) {
        return switch (encoding) {
            case DELTA_BINARY_PACKED, DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
                pageBytes + 2L * Long.BYTES * entries;
            case BYTE_STREAM_SPLIT -> pageBytes;
            default -> 0;
        };
    }

    /**
     * @param most values that the page may have
     * @param charge is told the size of values that share prefixes, which nothing else bounds, before they are made
     */
    static ByteBuffer toPlain(Encoding encoding, ByteBuffer encoded, Element.Scalar column, int most,
            LongConsumer charge) {
        Type stored = column.stored();
        if (encoding == Encoding.PLAIN || !encoded.hasRemaining()) {
            return encoded;
        }
        if (encoding == Encoding.DELTA_BINARY_PACKED && (stored == Type.INT32 || stored == Type.INT64)) {
            return integers(deltas(encoded, most), column.width());
        }
        if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && stored == Type.BYTE_ARRAY) {
            return byteArrays(deltas(encoded, most), encoded);
        }
        if (encoding == Encoding.DELTA_BYTE_ARRAY
                && (stored == Type.BYTE_ARRAY || stored == Type.FIXED_LEN_BYTE_ARRAY)) {
            return prefixed(deltas(encoded, most), deltas(encoded, most), encoded, column.width(), charge);
        }
        if (encoding == Encoding.BYTE_STREAM_SPLIT && column.width() > 0) {
            return interleaved(encoded, column.width());
        }
        throw unsupported(encoding);
    }

    /** With room after it for {@link RleDecoder#SLACK}. */
    static ByteBuffer allocate(long size) {
        return ByteBuffer.allocate(Math.toIntExact(size + RleDecoder.SLACK)).limit((int) size)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Takes numbers that are stored as differences, in blocks that each have a least one and several bit widths. */
    private static long[] deltas(ByteBuffer source, int most) {
        int blockSize = Math.toIntExact(RleDecoder.varInt(source));
        int miniBlocks = Objects.checkIndex(Math.toIntExact(RleDecoder.varInt(source)), blockSize + 1);
        long[] numbers = new long[(int) Objects.checkIndex(RleDecoder.varInt(source), most + 1L)];
        int miniBlockSize = blockSize / miniBlocks;
        long previous = zigZag(source);
        int count = Math.min(1, numbers.length);
        Arrays.fill(numbers, 0, count, previous);
        while (count < numbers.length) {
            long least = zigZag(source);
            ByteBuffer widths = source.slice(source.position(), miniBlocks);
            source.position(source.position() + miniBlocks);
            while (widths.hasRemaining() && count < numbers.length) {
                int width = Objects.checkIndex(widths.get(), Long.SIZE + 1);
                long bit = (long) (source.arrayOffset() + source.position()) * Byte.SIZE;
                int used = Math.min(miniBlockSize, numbers.length - count);
                Objects.checkFromToIndex(0, Math.ceilDiv((long) used * width, Byte.SIZE), source.remaining());
                for (int i = 0; i < used; i++) {
                    previous += least + bits(source.array(), bit + (long) i * width, width);
                    numbers[count++] = previous;
                }
                long padded = (long) miniBlockSize * width / Byte.SIZE;
                source.position((int) Math.min(source.position() + padded, source.limit()));
            }
        }
        return numbers;
    }

    private static long zigZag(ByteBuffer source) {
        long folded = RleDecoder.varInt(source);
        return (folded >>> 1) ^ -(folded & 1);
    }

    private static long bits(byte[] bytes, long bit, int width) {
        long low = Integer.toUnsignedLong((int) RleDecoder.bitsAt(bytes, bit));
        long word = low | (RleDecoder.bitsAt(bytes, bit + Integer.SIZE) << Integer.SIZE);
        return width == Long.SIZE ? word : word & ((1L << width) - 1);
    }

    private static ByteBuffer integers(long[] numbers, int width) {
        ByteBuffer plain = allocate((long) numbers.length * width);
        for (int i = 0; i < numbers.length; i++) {
            // The next number overwrites the high half of a narrow one.
            Words.put(plain.array(), i * width, numbers[i]);
        }
        return plain;
    }

    private static ByteBuffer byteArrays(long[] lengths, ByteBuffer content) {
        ByteBuffer plain = allocate(content.remaining() + (long) Integer.BYTES * lengths.length);
        for (long length : lengths) {
            move(content, (int) length, plain.putInt((int) length));
        }
        return plain.flip();
    }

    /** Each value starts as the one before does. */
    private static ByteBuffer prefixed(long[] prefixes, long[] suffixes, ByteBuffer content, int width,
            LongConsumer charge) {
        long size = 0;
        int length = 0;
        for (int i = 0; i < prefixes.length; i++) {
            length = Objects.checkIndex((int) prefixes[i], length + 1)
                    + Objects.checkIndex((int) suffixes[i], content.remaining() + 1);
            if (width > 0 && length != width) {
                throw new IllegalArgumentException("a value of another length than its type's");
            }
            size += width > 0 ? width : (long) Integer.BYTES + length;
        }
        charge.accept(size);
        ByteBuffer plain = allocate(size);
        int previous = 0;
        for (int i = 0; i < prefixes.length; i++) {
            if (width == 0) {
                plain.putInt((int) (prefixes[i] + suffixes[i]));
            }
            int start = plain.position();
            move(content, (int) suffixes[i], plain.put(plain.array(), previous, (int) prefixes[i]));
            previous = start;
        }
        return plain.flip();
    }

    private static void move(ByteBuffer source, int length, ByteBuffer target) {
        source.get(target.array(), target.position(), length);
        target.position(target.position() + length);
    }

    /** From all the first bytes, then all the second ones, and so on. */
    private static ByteBuffer interleaved(ByteBuffer streams, int width) {
        int count = streams.remaining() / width;
        ByteBuffer plain = allocate((long) count * width);
        byte[] bytes = plain.array();
        for (int stream = 0; count > 0 && stream < width; stream++) {
            for (int i = 0; i < count; i++) {
                bytes[i * width + stream] = streams.get();
            }
        }
        return plain;
    }
}
