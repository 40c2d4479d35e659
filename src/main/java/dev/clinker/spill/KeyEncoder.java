package dev.clinker.spill;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.Words;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Turns values into keys that compare, as unsigned bytes, the way the values do. Keys are equal just when the values
 * are: numbers by exact value whatever their kind, maps in any order of their entries, and null to null. No key is the
 * start of another, so keys can be joined end to end. Any thread may use it.
 *
 * <p>Values that have no order between them, such as arrays or a string and an int, get one that means nothing. A sort
 * that must refuse them checks the kinds itself.
 */
public final class KeyEncoder {
    // A value's first byte lies between the two nulls even when inverted. Those of numbers are in NumberKeys.
    private static final int END = 0x00;
    private static final int NULL_FIRST = 0x01;
    private static final int FALSE = 0x10;
    private static final int TRUE = 0x11;
    private static final int FLOAT = 0x20;
    private static final int STRING = 0xA0;
    private static final int DATE = 0xB0;
    private static final int DATE_TIME = 0xB1;
    private static final int ARRAY = 0xC0;
    private static final int MAP = 0xC1;
    private static final int NULL_LAST = 0xFF;

    /** Leads the bytes 0 and 1 in a string, leaving 0 to end it. */
    private static final int ESCAPE = 0x01;

    private final KeyField[] fields;

    public KeyEncoder(List<KeyField> fields) {
        this.fields = fields.toArray(KeyField[]::new);
    }

    /** Appends the key of a row's values. */
    public void append(ByteBuilder key, Value[] values) {
        for (KeyField field : fields) {
            append(key, values[field.position()], field);
        }
    }

    /** Appends the key of one row of a batch. */
    public void append(ByteBuilder key, Batch batch, int row) {
        for (KeyField field : fields) {
            Vector column = batch.column(field.position());
            if (column.isNull(row)) {
                key.append(field.nullsFirst() ? NULL_FIRST : NULL_LAST);
            } else {
                int start = key.length();
                append(key, column, row, field.kind());
                invertIfDescending(key, start, field);
            }
        }
    }

    /** As {@link #append(ByteBuilder, Value, Kind)}, for one row of a vector. */
    public static void append(ByteBuilder key, Vector vector, int row, Kind kind) {
        long flat = vector.longs()[row];
        Kind held = vector.tags()[row] < 0 ? Kind.ANY : vector.kind();
        if (held == Kind.STRING) {
            appendString(key, vector.text(), Vector.start(flat), Vector.end(flat));
        } else if (held == Kind.INT && kind == Kind.INT) {
            NumberKeys.appendWhole(key, flat);
        } else if (held == Kind.INT || held == Kind.DECIMAL) {
            NumberKeys.append(key, flat, vector.tags()[row]);
        } else if (held == Kind.DATE) {
            NumberKeys.appendWhole(key.append(DATE), flat);
        } else {
            append(key, vector.get(row), kind);
        }
    }

    /** Appends one value, ascending with nulls last. {@link Kind#ANY} suits every value. */
    public static void append(ByteBuilder key, Value value, Kind kind) {
        if (value instanceof NullValue) {
            key.append(NULL_LAST);
        } else if (kind == Kind.INT) {
            NumberKeys.appendWhole(key, ((IntValue) value).value());
        } else if (kind == Kind.FLOAT) {
            NumberKeys.appendBits(key.append(FLOAT), ((FloatValue) value).value());
        } else {
            appendAny(key, value, 0);
        }
    }

    /** Appends a number such as a row's place in its input, in eight bytes. */
    public static void appendLong(ByteBuilder key, long number) {
        Bytes.appendLong(key, number ^ Long.MIN_VALUE);
    }

    /** The number that {@link #appendLong} wrote at {@code start}. */
    public static long readLong(byte[] key, int start) {
        return Bytes.getLong(key, start) ^ Long.MIN_VALUE;
    }

    private static void append(ByteBuilder key, Value value, KeyField field) {
        if (value instanceof NullValue) {
            key.append(field.nullsFirst() ? NULL_FIRST : NULL_LAST);
            return;
        }
        int start = key.length();
        append(key, value, field.kind());
        invertIfDescending(key, start, field);
    }

    private static void invertIfDescending(ByteBuilder key, int start, KeyField field) {
        if (field.descending()) {
            byte[] bytes = key.array();
            for (int i = start; i < key.length(); i++) {
                bytes[i] = (byte) ~bytes[i];
            }
        }
    }

    private static void appendAny(ByteBuilder key, Value value, int depth) {
        switch (value) {
            case StringValue text -> appendString(key, text);
            case DecimalValue number -> NumberKeys.append(key, number);
            case IntValue number -> NumberKeys.append(key, number.value());
            case DateValue date -> NumberKeys.appendWhole(key.append(DATE), date.epochDay());
            case FloatValue number -> NumberKeys.append(key, number);
            case BoolValue bool -> key.append(bool.value() ? TRUE : FALSE);
            case DateTimeValue time -> {
                NumberKeys.appendWhole(key.append(DATE_TIME), time.epochSecond());
                NumberKeys.appendWhole(key, time.nano());
            }
            case NullValue unused -> key.append(NULL_LAST);
            case ArrayValue array -> appendArray(key, array, ValueEncoder.deeper(depth));
            case MapValue map -> appendMap(key, map, ValueEncoder.deeper(depth));
        }
    }

    private static void appendString(ByteBuilder key, StringValue text) {
        appendString(key, text.bytes(), text.start(), text.end());
    }

    /** Tuned: a short string with nothing to escape is looked at and copied as two words. */
    private static void appendString(ByteBuilder key, byte[] source, int start, int end) {
        int length = end - start;
        if (length <= Words.COPY_SLACK && start <= source.length - Words.COPY_SLACK) {
            long first = Words.get(source, start);
            long second = Words.get(source, start + Long.BYTES);
            if (((toEscape(first) & Words.firstBytes(length)) | (toEscape(second) & Words.secondBytes(length))) == 0) {
                byte[] target = key.reserve(Words.COPY_SLACK + 2);
                int at = key.length();
                target[at] = (byte) STRING;
                Words.put(target, at + 1, first);
                Words.put(target, at + 1 + Long.BYTES, second);
                target[at + 1 + length] = END;
                key.setLength(at + length + 2);
                return;
            }
        }
        appendAnyString(key, source, start, end);
    }

    private static long toEscape(long word) {
        return ~(Words.atLeast(word, ESCAPE + 1) | word) & Words.HIGH_BITS;
    }

    private static void appendAnyString(ByteBuilder key, byte[] source, int start, int end) {
        int copied = start;
        key.append(STRING);
        for (int i = plainWordsEnd(source, copied, end); i < end; i++) {
            if ((source[i] & 0xFF) <= ESCAPE) {
                key.append(source, copied, i).append(ESCAPE).append(source[i] + 1);
                copied = i + 1;
            }
        }
        key.append(source, copied, end).append(END);
    }

    /** Passes the words that hold no byte to escape. The last may reach past {@code end}. */
    private static int plainWordsEnd(byte[] source, int start, int end) {
        int at = start;
        while (at < end && at <= source.length - Long.BYTES) {
            if (toEscape(Words.get(source, at)) != 0) {
                break;
            }
            at += Long.BYTES;
        }
        return at;
    }

    private static void appendArray(ByteBuilder key, ArrayValue array, int depth) {
        key.append(ARRAY);
        for (Value item : array.items()) {
            appendAny(key, item, depth);
        }
        key.append(END);
    }

    private static void appendMap(ByteBuilder key, MapValue map, int depth) {
        key.append(MAP);
        for (Map.Entry<String, Value> entry : new TreeMap<>(map.entries()).entrySet()) {
            appendString(key, StringValue.of(entry.getKey()));
            appendAny(key, entry.getValue(), depth);
        }
        key.append(END);
    }
}
