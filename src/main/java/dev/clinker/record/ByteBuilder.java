package dev.clinker.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing run of bytes, as {@link StringBuilder} is of chars. Belongs to one thread. */
public final class ByteBuilder {
    private static final int SHORT = 2 * Long.BYTES;
    private static final int LARGEST_IDLE = 2048;
    private static final int LONG = 2 << 20;

    private byte[] bytes;
    private int length;

    public ByteBuilder(int capacity) {
        bytes = new byte[capacity];
    }

    public ByteBuilder() {
        this(64);
    }

    public int length() {
        return length;
    }

    /** Takes back what was appended, or takes in what was written into the array after {@link #reserve}. */
    public void setLength(int newLength) {
        length = newLength;
    }

    /** Empties it, and lets go of an array that has grown large. A builder that may now lie idle should do this. */
    public void clear() {
        length = 0;
        if (bytes.length > LARGEST_IDLE) {
            bytes = new byte[0];
        }
    }

    /** The backing array, valid until the builder next grows. */
    public byte[] array() {
        return bytes;
    }

    /** Makes room for {@code count} more bytes and gives the backing array, for a tight loop to write into. */
    public byte[] reserve(int count) {
        if (count > bytes.length - length) {
            grow(count);
        }
        return bytes;
    }

    /** Appends the low eight bits. */
    public ByteBuilder append(int oneByte) {
        reserve(1)[length++] = (byte) oneByte;
        return this;
    }

    /** Appends a byte so many times, a word at a time. */
    public void repeat(byte oneByte, int count) {
        byte[] target = reserve(count + Long.BYTES);
        for (int at = length; at < length + count; at += Long.BYTES) {
            Words.put(target, at, Words.EACH_BYTE * Byte.toUnsignedInt(oneByte));
        }
        length += count;
    }

    public ByteBuilder append(byte[] source) {
        return append(source, 0, source.length);
    }

    public ByteBuilder append(byte[] source, int start, int end) {
        int count = end - start;
        if (count <= SHORT && start <= source.length - SHORT && length <= bytes.length - SHORT) {
            // Copying too much, in two words, is faster than a call that must branch on the length.
            long first = Words.get(source, start);
            long second = Words.get(source, start + Long.BYTES);
            Words.put(bytes, length, first);
            Words.put(bytes, length + Long.BYTES, second);
        } else {
            System.arraycopy(source, start, reserve(count), length, count);
        }
        length += count;
        return this;
    }

    public ByteBuilder append(StringValue text) {
        return append(text.bytes(), text.start(), text.end());
    }

    /** Appends the text's UTF-8. */
    public ByteBuilder append(String text) {
        return append(text.getBytes(UTF_8));
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, length);
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, length);
    }

    /** A copy of the bytes, which must be UTF-8. */
    public StringValue toStringValue() {
        return StringValue.slice(toByteArray(), 0, length);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }

    private void grow(int count) {
        int needed = Math.addExact(length, count);
        // A long record is in several builders at once, and doubling would have each waste as much again.
        int roomy = needed < LONG ? 2 * bytes.length : needed + needed / 4;
        bytes = Arrays.copyOf(bytes, Math.max(needed, roomy));
    }
}
