package dev.clinker.format.parquet;

import dev.clinker.batch.Vector;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Words;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.format.Type;

/**
 * Values in the plain encoding, each given as a long: a boolean is 0 or 1, an integer is itself, a floating-point
 * number is its bits, and anything else is a {@link Vector#slice} of {@link #bytes()}.
 */
final class PlainValues {
    private final Element.Scalar column;
    private final byte[] bytes;
    private final int start;
    private final int end;
    private int taken;
    /** Where the next byte array's length stands. */
    private int position;

    /** @param encoded what remains of it; its array has {@link RleDecoder#SLACK} */
    PlainValues(Element.Scalar column, ByteBuffer encoded) {
        this.column = column;
        this.bytes = encoded.array();
        this.start = encoded.arrayOffset() + encoded.position();
        this.end = start + encoded.remaining();
        this.position = start;
    }

    /** Appends a number, or a byte array's length, in so many bytes. */
    static void append(long number, int width, ByteBuilder out) {
        Words.put(out.reserve(Long.BYTES), out.length(), number);
        out.setLength(out.length() + width);
    }

    byte[] bytes() {
        return bytes;
    }

    /** Takes the next values. */
    void read(long[] values, int from, int to) {
        if (column.stored() == Type.BYTE_ARRAY) {
            readByteArrays(values, from, to);
            return;
        }
        requireAtLeast((long) taken + to - from);
        for (int i = from; i < to; i++) {
            values[i] = taken++;
        }
        lookUp(values, from, to);
    }

    /** Not for byte arrays. */
    void requireAtLeast(long count) {
        long needed = column.stored() == Type.BOOLEAN ? Math.ceilDiv(count, Byte.SIZE) : count * column.width();
        Objects.checkFromToIndex(0, needed, end - start);
    }

    /** Replaces each index by the value that has it. Not for byte arrays, whose lengths vary. */
    void lookUp(long[] values, int from, int to) {
        switch (column.stored()) {
            case INT64, DOUBLE -> {
                for (int i = from; i < to; i++) {
                    values[i] = Words.get(bytes, start + (int) values[i] * Long.BYTES);
                }
            }
            case INT32, FLOAT -> {
                for (int i = from; i < to; i++) {
                    values[i] = (int) Words.get(bytes, start + (int) values[i] * Integer.BYTES);
                }
            }
            case BOOLEAN -> {
                for (int i = from; i < to; i++) {
                    values[i] = RleDecoder.bitsAt(bytes, (long) start * Byte.SIZE + values[i]) & 1;
                }
            }
            case INT96, FIXED_LEN_BYTE_ARRAY -> {
                int width = column.width();
                for (int i = from; i < to; i++) {
                    int at = start + (int) values[i] * width;
                    values[i] = Vector.slice(at, at + width);
                }
            }
            case BYTE_ARRAY -> throw new IllegalStateException("byte arrays are found only in order");
        }
    }

    private void readByteArrays(long[] values, int from, int to) {
        int at = position;
        for (int i = from; i < to; i++) {
            int length = (int) Words.get(bytes, at);
            at += Integer.BYTES;
            if (length < 0 || length > end - at) {
                throw new IllegalArgumentException("a value runs past its page");
            }
            values[i] = Vector.slice(at, at + length);
            at += length;
        }
        position = at;
    }
}
