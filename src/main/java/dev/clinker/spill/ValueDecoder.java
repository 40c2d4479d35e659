package dev.clinker.spill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.batch.Vector;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.JsonValues;
import dev.clinker.record.Kind;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * Reads what {@link ValueEncoder} wrote. Strings are slices of the array, which must not change afterwards. Belongs to
 * one thread.
 */
public final class ValueDecoder {
    /** In place of the offset of a row that is null throughout. */
    public static final int NO_ROW = -1;

    private byte[] bytes;
    private int at;

    public ValueDecoder(byte[] bytes, int start) {
        this.bytes = bytes;
        this.at = start;
    }

    public void moveTo(byte[] otherBytes, int start) {
        bytes = otherBytes;
        at = start;
    }

    /** Just past what was last read. */
    public int position() {
        return at;
    }

    public Value read() {
        int tag = readByte();
        if (tag >= Tags.STRING) {
            return readString(tag - Tags.STRING);
        }
        if (tag >= Tags.DECIMAL) {
            return DecimalValue.of(readLong(), tag - Tags.DECIMAL);
        }
        if (tag == Tags.INT) {
            return new IntValue(readLong());
        }
        return tag == Tags.NULL ? Value.NULL : readRarer(tag);
    }

    /** As {@link #read}, into one row of a vector. */
    public void readInto(Vector vector, int row) {
        int tag = bytes[at] & 0xFF;
        Kind kind = vector.kind();
        if (tag >= Tags.STRING) {
            int start = at + 1;
            at = start + tag - Tags.STRING;
            vector.setText(row, bytes, start, at);
        } else if (tag >= Tags.DECIMAL && kind == Kind.DECIMAL) {
            at++;
            vector.setFlat(row, tag - Tags.DECIMAL, readLong());
        } else if ((tag == Tags.INT && kind == Kind.INT) || (tag == Tags.DATE && kind == Kind.DATE)) {
            at++;
            vector.setFlat(row, 0, readLong());
        } else if (tag == Tags.NULL) {
            at++;
            vector.setNull(row);
        } else {
            vector.set(row, read());
        }
    }

    /**
     * Makes columns of some encoded rows, each of which is just its values. A row with no bytes is null throughout.
     *
     * @param encoded as a {@link BatchSpool.Decoder} gets it
     * @param kinds what each column most likely holds
     */
    public static Vector[] readColumns(Vector encoded, int size, List<Kind> kinds) {
        int[] starts = new int[size];
        for (int row = 0; row < size; row++) {
            long slice = encoded.longs()[row];
            starts[row] = Vector.start(slice) == Vector.end(slice) ? NO_ROW : Vector.start(slice);
        }
        return readColumns(encoded.text(), starts, size, kinds);
    }

    /** The same for rows that start at these offsets, or are {@link #NO_ROW}. */
    public static Vector[] readColumns(byte[] bytes, int[] starts, int size, List<Kind> kinds) {
        Vector[] columns = new Vector[kinds.size()];
        Arrays.setAll(columns,
                i -> kinds.get(i) == Kind.STRING ? Vector.over(bytes, size) : Vector.of(kinds.get(i), size));
        ValueDecoder in = new ValueDecoder(bytes, 0);
        for (int row = 0; row < size; row++) {
            in.at = starts[row];
            for (Vector column : columns) {
                if (starts[row] == NO_ROW) {
                    column.setNull(row);
                } else {
                    in.readInto(column, row);
                }
            }
        }
        return columns;
    }

    /** Apart, so that {@link #read} is small enough to be inlined. */
    private Value readRarer(int tag) {
        return switch (tag) {
            case Tags.FALSE -> BoolValue.FALSE;
            case Tags.TRUE -> BoolValue.TRUE;
            case Tags.FLOAT -> new FloatValue(Double.longBitsToDouble(Bytes.getLong(bytes, skip(Long.BYTES))));
            case Tags.FLOAT_DIGITS -> JsonValues.number(readString(readCount()));
            case Tags.WIDE_DECIMAL -> readWideDecimal();
            case Tags.LONG_STRING -> readString(readCount());
            case Tags.DATE -> new DateValue((int) readLong());
            case Tags.DATE_TIME -> new DateTimeValue(readLong(), readCount());
            case Tags.ARRAY -> new ArrayValue(Arrays.asList(readAll()));
            case Tags.MAP -> readMap();
            default -> throw new IllegalStateException("no value has the tag " + tag);
        };
    }

    public Value[] readAll() {
        Value[] values = new Value[readCount()];
        for (int i = 0; i < values.length; i++) {
            Row.store(values, i, read());
        }
        return values;
    }

    public long readLong() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    int readByte() {
        return bytes[at++] & 0xFF;
    }

    long readVarint() {
        long word = at <= bytes.length - Long.BYTES
                ? Words.get(bytes, at)
                : Words.get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
        int length = Long.numberOfTrailingZeros(word) + 1;
        if (length > Long.BYTES) {
            return Bytes.getLong(bytes, skip(1 + Long.BYTES) + 1);
        }
        at += length;
        return (word << (Long.SIZE - Byte.SIZE * length)) >>> (Long.SIZE - Bytes.VARINT_BITS * length);
    }

    int readCount() {
        return (int) readVarint();
    }

    String readName() {
        int length = readCount();
        return new String(bytes, skip(length), length, UTF_8);
    }

    MapValue readMap() {
        int size = readCount();
        SequencedMap<String, Value> entries = LinkedHashMap.newLinkedHashMap(size);
        for (int i = 0; i < size; i++) {
            entries.put(readName(), read());
        }
        return new MapValue(entries);
    }

    /** Passes over {@code count} bytes, and gives where they start. */
    int skip(int count) {
        int start = at;
        at += count;
        return start;
    }

    private StringValue readString(int length) {
        int start = skip(length);
        return StringValue.slice(bytes, start, at);
    }

    private DecimalValue readWideDecimal() {
        int scale = readByte();
        int length = readCount();
        return DecimalValue.of(new BigDecimal(new BigInteger(bytes, skip(length), length), scale));
    }
}
