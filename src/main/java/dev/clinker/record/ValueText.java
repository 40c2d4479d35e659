package dev.clinker.record;

import java.math.BigDecimal;
import java.util.Map;

/** Values as text, in the spelling of CXL's {@code to_string}, and the pieces that writers spell theirs from. */
public final class ValueText {
    private static final int MAX_LONG_DIGITS = 19;
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = Words.EACH_BYTE * '0';
    private static final int DATE_LENGTH = "2031-07-09".length();
    private static final long DATE_DASHES = ((long) '-' << 32) | ((long) '-' << 56);
    private static final int MAX_QUOTED_CODE_POINTS = 200;

    private ValueText() {}

    /** The value as text; null is empty. */
    public static String of(Value value) {
        ByteBuilder out = new ByteBuilder();
        append(out, value);
        return out.toString();
    }

    /** The value for a message: between back-quotes, and cut short if it is long. */
    public static String quote(Value value) {
        return quote(value instanceof NullValue ? "null" : of(value));
    }

    public static String quote(String text) {
        if (text.codePointCount(0, text.length()) <= MAX_QUOTED_CODE_POINTS) {
            return "`" + text + "`";
        }
        return "`" + text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CODE_POINTS)) + "…`";
    }

    public static void append(ByteBuilder out, Value value) {
        switch (value) {
            case StringValue text -> out.append(text);
            case IntValue number -> appendInt(out, number.value());
            case DecimalValue number -> appendDecimal(out, number);
            case DateValue date -> appendDate(out, date);
            case DateTimeValue time -> appendDateTime(out, time, ' ');
            case FloatValue number -> appendFloat(out, number);
            case BoolValue bool -> out.append(bool.value() ? "true" : "false");
            case NullValue nothing -> {
            }
            case ArrayValue array -> appendArray(out, array);
            case MapValue map -> appendMap(out, map);
        }
    }

    public static void appendInt(ByteBuilder out, long number) {
        if (number >= 0 && number < EIGHT_DIGITS) {
            appendShort(out, number, 1);
            return;
        }
        if (number == Long.MIN_VALUE) {
            out.append(Long.toString(number));
            return;
        }
        if (number < 0) {
            out.append('-');
        }
        long size = Math.abs(number);
        appendDigits(out, size, digitCount(size));
    }

    /** Plain digits with exactly the decimal's scale. */
    public static void appendDecimal(ByteBuilder out, DecimalValue number) {
        if (number.isCompact()) {
            appendDecimal(out, number.coefficient(), number.scale());
        } else {
            out.append(number.toString());
        }
    }

    public static void appendDecimal(ByteBuilder out, long coefficient, int scale) {
        if (coefficient == Long.MIN_VALUE) {
            out.append(DecimalValue.of(coefficient, scale).toString());
            return;
        }
        if (coefficient < 0) {
            out.append('-');
        }
        long size = Math.abs(coefficient);
        if (size < EIGHT_DIGITS && scale > 0 && scale < Long.BYTES) {
            long fraction = appendShort(out, size, scale + 1) >>> (Byte.SIZE * (Long.BYTES - scale));
            out.setLength(out.length() - scale);
            appendWord(out.append('.'), fraction, scale);
            return;
        }
        appendDigits(out, size, Math.max(digitCount(size), scale + 1));
        if (scale > 0) {
            byte[] bytes = out.reserve(1);
            int point = out.length() - scale;
            for (int i = out.length(); i > point; i--) {
                bytes[i] = bytes[i - 1];
            }
            bytes[point] = '.';
            out.setLength(out.length() + 1);
        }
    }

    /** Digits that were kept are written as they stood, but without their exponent if a decimal can hold them. */
    private static void appendFloat(ByteBuilder out, FloatValue number) {
        String digits = number.digits();
        if (digits == null) {
            appendFloat(out, number.value());
            return;
        }
        DecimalValue exact = number.toDecimal();
        if (exact != null) {
            appendDecimal(out, exact);
        } else {
            out.append(digits);
        }
    }

    /** The fewest digits that read back the same, with no exponent and no trailing {@code .0}. */
    public static void appendFloat(ByteBuilder out, double number) {
        String shortest = Double.toString(number);
        if (shortest.indexOf('E') >= 0) {
            out.append(new BigDecimal(shortest).stripTrailingZeros().toPlainString());
        } else {
            out.append(shortest.endsWith(".0") ? shortest.substring(0, shortest.length() - 2) : shortest);
        }
    }

    public static void appendDate(ByteBuilder out, DateValue value) {
        appendDate(out, value.epochDay());
    }

    public static void appendDate(ByteBuilder out, int epochDay) {
        long digits = eightDigits(CivilDates.of(epochDay)) + ZEROS;
        byte[] bytes = out.reserve(DATE_LENGTH);
        int at = out.length();
        Words.put(bytes, at, (digits & 0xFFFFFFFFL) | ((digits & 0xFFFF00000000L) << 8) | DATE_DASHES);
        bytes[at + 8] = (byte) (digits >>> 48);
        bytes[at + 9] = (byte) (digits >>> 56);
        out.setLength(at + DATE_LENGTH);
    }

    /** The date, {@code separator}, and the time with the fewest of 0, 3, 6 or 9 fraction digits that hold it. */
    public static void appendDateTime(ByteBuilder out, DateTimeValue time, char separator) {
        int second = time.secondOfDay();
        appendDate(out, time.date());
        appendDigits(out.append(separator), second / 3600, 2);
        appendDigits(out.append(':'), second / 60 % 60, 2);
        appendDigits(out.append(':'), second % 60, 2);
        appendFraction(out, time.nano());
    }

    /** Nothing for zero; else a point and the fewest of 3, 6 or 9 digits that hold the nanoseconds. */
    public static void appendFraction(ByteBuilder out, int nano) {
        if (nano % 1_000 != 0) {
            appendDigits(out.append('.'), nano, 9);
        } else if (nano % 1_000_000 != 0) {
            appendDigits(out.append('.'), nano / 1_000, 6);
        } else if (nano != 0) {
            appendDigits(out.append('.'), nano / 1_000_000, 3);
        }
    }

    /** The last {@code width} digits of a number that is not negative, padded with zeros. */
    public static void appendDigits(ByteBuilder out, long number, int width) {
        byte[] bytes = out.reserve(width);
        int start = out.length();
        long rest = number;
        for (int i = start + width - 1; i >= start; i--) {
            long tens = rest / 10;
            bytes[i] = (byte) ('0' + rest - tens * 10);
            rest = tens;
        }
        out.setLength(start + width);
    }

    /** Appends a number below {@link #EIGHT_DIGITS} in at least so many digits, and gives all eight as text. */
    private static long appendShort(ByteBuilder out, long number, int leastDigits) {
        long digits = eightDigits(number);
        int leadingZeros = Math.min(Long.numberOfTrailingZeros(digits) / Byte.SIZE, Long.BYTES - leastDigits);
        appendWord(out, (digits + ZEROS) >>> (Byte.SIZE * leadingZeros), Long.BYTES - leadingZeros);
        return digits + ZEROS;
    }

    private static void appendWord(ByteBuilder out, long word, int count) {
        Words.put(out.reserve(Long.BYTES), out.length(), word);
        out.setLength(out.length() + count);
    }

    /**
     * The digits as a word, a byte each. Tuned: it halves the number three times, dividing all the parts at once by a
     * multiplication and a shift.
     */
    private static long eightDigits(long number) {
        long fours = (number / 10_000) | ((number % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long twos = hundreds | ((fours - 100 * hundreds) << 16);
        long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((twos - 10 * tens) << 8);
    }

    private static int digitCount(long size) {
        int count = 1;
        for (long bound = 10; count < MAX_LONG_DIGITS && size >= bound; bound *= 10) {
            count++;
        }
        return count;
    }

    private static void appendArray(ByteBuilder out, ArrayValue array) {
        out.append('[');
        String separator = "";
        for (Value item : array.items()) {
            append(out.append(separator), item);
            separator = ", ";
        }
        out.append(']');
    }

    private static void appendMap(ByteBuilder out, MapValue map) {
        out.append('{');
        String separator = "";
        for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
            append(out.append(separator).append(entry.getKey()).append(": "), entry.getValue());
            separator = ", ";
        }
        out.append('}');
    }
}
