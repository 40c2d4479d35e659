package dev.clinker.spill;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Map;

/** Writes values as bytes that {@link ValueDecoder} turns back into exactly the same values. */
public final class ValueEncoder {
    /** Well above what readers and expressions let through, and well below what a thread's stack holds. */
    private static final int MAX_DEPTH = 512;

    private ValueEncoder() {}

    public static void write(ByteBuilder out, Value value) {
        write(out, value, 0);
    }

    /** The same for one row of a vector. */
    public static void write(ByteBuilder out, Vector vector, int row) {
        int tag = vector.tags()[row];
        long flat = vector.longs()[row];
        Kind held = tag < 0 ? Kind.ANY : vector.kind();
        if (tag == Vector.NULL) {
            out.append(Tags.NULL);
        } else if (held == Kind.STRING) {
            writeString(out, vector.text(), Vector.start(flat), Vector.end(flat));
        } else if (held == Kind.INT) {
            Bytes.appendSigned(out.append(Tags.INT), flat);
        } else if (held == Kind.DECIMAL) {
            Bytes.appendSigned(out.append(Tags.DECIMAL + tag), flat);
        } else if (held == Kind.DATE) {
            Bytes.appendSigned(out.append(Tags.DATE), flat);
        } else {
            write(out, vector.get(row), 0);
        }
    }

    /** Writes the values and their number. */
    public static void writeAll(ByteBuilder out, Value[] values) {
        Bytes.appendVarint(out, values.length);
        for (Value value : values) {
            write(out, value, 0);
        }
    }

    /** The same for one row of some vectors. */
    public static void writeAll(ByteBuilder out, Vector[] vectors, int row) {
        Bytes.appendVarint(out, vectors.length);
        for (Vector vector : vectors) {
            write(out, vector, row);
        }
    }

    /** For a value that travels alone. */
    public static byte[] toBytes(Value value) {
        ByteBuilder out = new ByteBuilder();
        write(out, value);
        return out.toByteArray();
    }

    /** Writes a bare number, in fewer bytes the nearer it is to zero. */
    public static void writeLong(ByteBuilder out, long number) {
        Bytes.appendSigned(out, number);
    }

    static void writeName(ByteBuilder out, String name) {
        writeBytes(out, name.getBytes(UTF_8));
    }

    static void writeBytes(ByteBuilder out, byte[] bytes) {
        Bytes.appendVarint(out, bytes.length);
        out.append(bytes);
    }

    static void writeMap(ByteBuilder out, MapValue map, int depth) {
        Bytes.appendVarint(out, map.entries().size());
        for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
            writeName(out, entry.getKey());
            write(out, entry.getValue(), depth);
        }
    }

    static int deeper(int depth) {
        if (depth == MAX_DEPTH) {
            throw new RecordFailure("a value is nested more than " + MAX_DEPTH + " levels deep");
        }
        return depth + 1;
    }

    /** Tuned: the everyday types are tested for one by one, which is faster than a switch over types. */
    @SuppressWarnings("IfChainToSwitch")
    private static void write(ByteBuilder out, Value value, int depth) {
        if (value instanceof NullValue) {
            out.append(Tags.NULL);
        } else if (value instanceof IntValue number) {
            Bytes.appendSigned(out.append(Tags.INT), number.value());
        } else if (value instanceof DecimalValue number) {
            writeDecimal(out, number);
        } else if (value instanceof DateValue date) {
            Bytes.appendSigned(out.append(Tags.DATE), date.epochDay());
        } else {
            writeAny(out, value, depth);
        }
    }

    private static void writeAny(ByteBuilder out, Value value, int depth) {
        switch (value) {
            case StringValue text -> writeString(out, text.bytes(), text.start(), text.end());
            case IntValue number -> Bytes.appendSigned(out.append(Tags.INT), number.value());
            case DecimalValue number -> writeDecimal(out, number);
            case DateValue date -> Bytes.appendSigned(out.append(Tags.DATE), date.epochDay());
            case NullValue unused -> out.append(Tags.NULL);
            case FloatValue number when number.digits() != null ->
                writeName(out.append(Tags.FLOAT_DIGITS), number.digits());
            case FloatValue number ->
                Bytes.appendLong(out.append(Tags.FLOAT), Double.doubleToRawLongBits(number.value()));
            case BoolValue bool -> out.append(bool.value() ? Tags.TRUE : Tags.FALSE);
            case DateTimeValue time -> {
                Bytes.appendSigned(out.append(Tags.DATE_TIME), time.epochSecond());
                Bytes.appendVarint(out, time.nano());
            }
            case ArrayValue array -> writeArray(out.append(Tags.ARRAY), array, deeper(depth));
            case MapValue map -> writeMap(out.append(Tags.MAP), map, deeper(depth));
        }
    }

    private static void writeString(ByteBuilder out, byte[] text, int start, int end) {
        int length = end - start;
        if (length <= Tags.MAX_SHORT_STRING) {
            out.append(Tags.STRING + length);
        } else {
            Bytes.appendVarint(out.append(Tags.LONG_STRING), length);
        }
        out.append(text, start, end);
    }

    private static void writeDecimal(ByteBuilder out, DecimalValue number) {
        if (number.isCompact()) {
            Bytes.appendSigned(out.append(Tags.DECIMAL + number.scale()), number.coefficient());
        } else {
            out.append(Tags.WIDE_DECIMAL).append(number.scale());
            writeBytes(out, number.toBigDecimal().unscaledValue().toByteArray());
        }
    }

    private static void writeArray(ByteBuilder out, ArrayValue array, int depth) {
        Bytes.appendVarint(out, array.items().size());
        for (Value item : array.items()) {
            write(out, item, depth);
        }
    }
}
