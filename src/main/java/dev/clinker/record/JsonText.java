package dev.clinker.record;

import static dev.clinker.record.Words.EACH_BYTE;
import static dev.clinker.record.Words.HIGH_BITS;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;

/**
 * Values as JSON, in UTF-8.
 *
 * @param pretty whether each key and item has a line of its own
 * @param decimalsAsNumbers whether a decimal is a bare number rather than a string
 */
public record JsonText(boolean pretty, boolean decimalsAsNumbers) {
    /** The spelling of CXL's {@code to_json}, and of an output with no options. */
    public static final JsonText COMPACT = new JsonText(false, false);

    static final double SMALLEST_PLAIN = 1e-5;
    private static final double SMALLEST_WITH_EXPONENT = 1e16;

    public StringValue of(Value value) {
        ByteBuilder out = new ByteBuilder();
        append(out, value);
        return out.toStringValue();
    }

    public void append(ByteBuilder out, Value value) {
        append(out, value, 0);
    }

    /** Appends a value that stands inside {@code depth} containers. */
    public void append(ByteBuilder out, Value value, int depth) {
        switch (value) {
            case StringValue text -> appendString(out, text);
            case IntValue number -> ValueText.appendInt(out, number.value());
            case DecimalValue number when decimalsAsNumbers -> ValueText.appendDecimal(out, number);
            case DecimalValue number -> {
                ValueText.appendDecimal(out.append('"'), number);
                out.append('"');
            }
            case DateValue date -> {
                ValueText.appendDate(out.append('"'), date);
                out.append('"');
            }
            case DateTimeValue time -> {
                ValueText.appendDateTime(out.append('"'), time, ' ');
                out.append('"');
            }
            case FloatValue number when number.digits() != null -> out.append(number.digits());
            case FloatValue number -> appendFloat(out, number.value());
            case BoolValue bool -> out.append(bool.value() ? "true" : "false");
            case NullValue nothing -> out.append("null");
            case ArrayValue array -> appendArray(out, array, depth);
            case MapValue map -> appendMap(out, map, depth);
        }
    }

    /** Appends what comes between a comma or opening bracket and the value of a key inside {@code depth} containers. */
    public void appendKey(ByteBuilder out, String key, int depth) {
        appendLineBreak(out, depth);
        appendString(out, StringValue.of(key));
        out.append(':');
        if (pretty) {
            out.append(' ');
        }
    }

    /** Starts a line inside {@code depth} containers, if this spelling has lines. */
    public void appendLineBreak(ByteBuilder out, int depth) {
        if (pretty) {
            out.append('\n');
            for (int i = 0; i < depth; i++) {
                out.append(' ').append(' ');
            }
        }
    }

    public static void appendString(ByteBuilder out, StringValue text) {
        appendString(out, text.bytes(), text.start(), text.end());
    }

    public static void appendString(ByteBuilder out, byte[] bytes, int from, int end) {
        int start = from;
        out.append('"');
        for (int stop = plainEnd(bytes, start, end); stop < end; stop = plainEnd(bytes, start, end)) {
            appendEscape(out.append(bytes, start, stop), bytes[stop]);
            start = stop + 1;
        }
        out.append(bytes, start, end).append('"');
    }

    /** Where the first quote, backslash or control character from {@code start} on is; {@code end} if there is none. */
    public static int plainEnd(byte[] bytes, int start, int end) {
        // A word may reach past the end of a slice, so that a short string takes one step too.
        int lastWord = Math.min(end - 1, bytes.length - Long.BYTES);
        int at = start;
        for (; at <= lastWord; at += Long.BYTES) {
            long special = specialBytes(Words.get(bytes, at));
            if (special != 0) {
                return Math.min(end, at + Long.numberOfTrailingZeros(special) / Byte.SIZE);
            }
        }
        while (at < end && bytes[at] != '"' && bytes[at] != '\\' && (bytes[at] < 0 || bytes[at] >= ' ')) {
            at++;
        }
        return Math.min(at, end);
    }

    /** Sets the high bit of the first byte that needs an escape, and of no earlier one: only such a byte borrows. */
    private static long specialBytes(long word) {
        long control = word - EACH_BYTE * ' ';
        long quote = (word ^ (EACH_BYTE * '"')) - EACH_BYTE;
        long backslash = (word ^ (EACH_BYTE * '\\')) - EACH_BYTE;
        return (control | quote | backslash) & ~word & HIGH_BITS;
    }

    private static void appendEscape(ByteBuilder out, byte special) {
        out.append('\\');
        switch (special) {
            case '"', '\\' -> out.append(special);
            case '\b' -> out.append('b');
            case '\f' -> out.append('f');
            case '\n' -> out.append('n');
            case '\r' -> out.append('r');
            case '\t' -> out.append('t');
            default -> out.append("u00").append(HexFormat.of().toHexDigits(special));
        }
    }

    private static void appendFloat(ByteBuilder out, double number) {
        String shortest = Double.toString(number);
        if (shortest.indexOf('E') < 0) {
            out.append(shortest);
            return;
        }
        double size = Math.abs(number);
        if (size < SMALLEST_PLAIN) {
            out.append(shortest.replace(".0E", "E").replace("E", "e"));
        } else if (size >= SMALLEST_WITH_EXPONENT) {
            out.append(shortest.replace(".0E", "E").replace("E", "e+"));
        } else {
            BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
            out.append(digits.setScale(Math.max(digits.scale(), 1)).toPlainString());
        }
    }

    private void appendArray(ByteBuilder out, ArrayValue array, int depth) {
        char lead = '[';
        for (Value item : array.items()) {
            appendLineBreak(out.append(lead), depth + 1);
            append(out, item, depth + 1);
            lead = ',';
        }
        if (array.items().isEmpty()) {
            out.append('[');
        } else {
            appendLineBreak(out, depth);
        }
        out.append(']');
    }

    private void appendMap(ByteBuilder out, MapValue map, int depth) {
        char lead = '{';
        for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
            appendKey(out.append(lead), entry.getKey(), depth + 1);
            append(out, entry.getValue(), depth + 1);
            lead = ',';
        }
        if (map.entries().isEmpty()) {
            out.append('{');
        } else {
            appendLineBreak(out, depth);
        }
        out.append('}');
    }
}
