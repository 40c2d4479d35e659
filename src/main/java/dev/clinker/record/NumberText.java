package dev.clinker.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers from bytes, in the strict grammar of CXL's conversions: an optional sign and ASCII digits, and for a
 * float or decimal an optional point and exponent. Nothing is trimmed. Each method gives null for text that is
 * malformed or out of range, and takes time linear in its length.
 */
public final class NumberText {
    /** What {@link #parsePacked} gives for any other text. */
    public static final long NOT_PLAIN = Long.MIN_VALUE;

    private static final int SCALE_BITS = 5;
    private static final int PACKED_DIGITS = 17;
    /** So many digits always fit in a long. */
    private static final int COMPACT_DIGITS = 18;
    private static final long MAX_EXACT_IN_FLOAT = 1L << 53;
    private static final double[] EXACT_POWERS = DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();
    /** More than any text has digits, so that an exponent capped here is still out of every range. */
    private static final long MAX_EXPONENT = 1L << 40;

    private NumberText() {}

    /**
     * The everyday number without an object: digits, with perhaps a minus before them and one {@code point} between
     * them. Tuned: one of up to eight characters is read as a word.
     *
     * @return for {@link #coefficientOf} and {@link #scaleOf}; or {@link #NOT_PLAIN}, whether or not it is a number
     */
    public static long parsePacked(byte[] bytes, int start, int end, byte point) {
        if (start < end && bytes[start] == '-') {
            long size = parseUnsigned(bytes, start + 1, end, point);
            return coefficientOf(size) <= 0 ? NOT_PLAIN : (-coefficientOf(size) << SCALE_BITS) | scaleOf(size);
        }
        return parseUnsigned(bytes, start, end, point);
    }

    public static long coefficientOf(long packed) {
        return packed >> SCALE_BITS;
    }

    public static int scaleOf(long packed) {
        return (int) packed & ((1 << SCALE_BITS) - 1);
    }

    /** The nearest double, or NaN if that takes more than one division. */
    public static double floatOf(long packed) {
        long coefficient = coefficientOf(packed);
        return packed != NOT_PLAIN && Math.abs(coefficient) <= MAX_EXACT_IN_FLOAT
                ? (double) coefficient / EXACT_POWERS[scaleOf(packed)]
                : Double.NaN;
    }

    private static long parseUnsigned(byte[] bytes, int start, int end, byte point) {
        int count = end - start;
        if (count < 1 || count > Long.BYTES || start > bytes.length - Long.BYTES) {
            return parseLongUnsigned(bytes, start, end, point);
        }
        long digits = lastDigits(bytes, start, count);
        long others = nonDigits(digits);
        if (others == 0) {
            return valueOf(digits) << SCALE_BITS;
        }
        int scale = Long.numberOfLeadingZeros(others) / Byte.SIZE;
        if ((others & (others - 1)) != 0 || scale == 0 || scale == count - 1 || bytes[end - scale - 1] != point) {
            return NOT_PLAIN;
        }
        long fraction = digits & (-1L << (Long.SIZE - Byte.SIZE * scale));
        long whole = digits & ((others >>> (Byte.SIZE - 1)) - 1);
        return (valueOf(fraction | (whole << Byte.SIZE)) << SCALE_BITS) | scale;
    }

    private static long parseLongUnsigned(byte[] bytes, int start, int end, byte point) {
        if (end <= start || end - start > PACKED_DIGITS) {
            return NOT_PLAIN;
        }
        long coefficient = 0;
        int scale = 0;
        for (int at = start; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                coefficient = coefficient * 10 + digit;
            } else if (bytes[at] == point && scale == 0 && at > start && at < end - 1) {
                scale = end - at - 1;
            } else {
                return NOT_PLAIN;
            }
        }
        return (coefficient << SCALE_BITS) | scale;
    }

    /** The values of up to eight characters as digits, in the last bytes of a word. */
    private static long lastDigits(byte[] bytes, int start, int count) {
        return (Words.get(bytes, start) ^ (Words.EACH_BYTE * '0')) << (Byte.SIZE * (Long.BYTES - count));
    }

    private static long nonDigits(long digits) {
        return (Words.atLeast(digits, 10) | digits) & Words.HIGH_BITS;
    }

    private static long valueOf(long digits) {
        long twos = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (twos * 100 + (twos >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    public static @Nullable IntValue parseInt(byte[] bytes, int start, int end) {
        long plain = shortDigits(bytes, start, end);
        return plain >= 0 ? new IntValue(plain) : parseAnyInt(bytes, start, end);
    }

    /** The number in one to eight digits, or -1 if unsure. Tuned: one word, and no branch on their count. */
    private static long shortDigits(byte[] bytes, int start, int end) {
        int count = end - start;
        if (count < 1 || count > Long.BYTES || start > bytes.length - Long.BYTES) {
            return -1;
        }
        long digits = lastDigits(bytes, start, count);
        return nonDigits(digits) == 0 ? valueOf(digits) : -1;
    }

    private static @Nullable IntValue parseAnyInt(byte[] bytes, int start, int end) {
        int first = afterSign(bytes, start, end);
        if (first == end) {
            return null;
        }
        // Counted downwards, since the negative range is the larger.
        long negated = 0;
        for (int i = first; i < end; i++) {
            int digit = bytes[i] - '0';
            if (digit < 0 || digit > 9 || negated < Long.MIN_VALUE / 10) {
                return null;
            }
            negated = negated * 10 - digit;
            if (negated > 0) {
                return null;
            }
        }
        if (bytes[start] == '-') {
            return new IntValue(negated);
        }
        return negated == Long.MIN_VALUE ? null : new IntValue(-negated);
    }

    /** The nearest double, if that is finite. */
    public static @Nullable FloatValue parseFloat(byte[] bytes, int start, int end) {
        DecimalValue plain = parsePlain(bytes, start, end);
        if (plain != null && Math.abs(plain.coefficient()) <= MAX_EXACT_IN_FLOAT) {
            double size = (double) Math.abs(plain.coefficient()) / EXACT_POWERS[plain.scale()];
            return new FloatValue(bytes[start] == '-' ? -size : size);
        }
        if (!isNumber(bytes, start, end)) {
            return null;
        }
        double number = Double.parseDouble(new String(bytes, start, end - start, ISO_8859_1));
        return Double.isFinite(number) ? new FloatValue(number) : null;
    }

    /** The exact number. Its scale is the places written less the exponent, and at least 0. */
    public static @Nullable DecimalValue parseDecimal(byte[] bytes, int start, int end) {
        DecimalValue plain = parsePlain(bytes, start, end);
        return plain != null || !isNumber(bytes, start, end) ? plain : parseWide(bytes, start, end);
    }

    /** Whether the text is spelled as a float or decimal is, whatever its size. */
    public static boolean isNumber(byte[] bytes, int start, int end) {
        int first = afterSign(bytes, start, end);
        int position = afterDigits(bytes, first, end);
        boolean hasPoint = position < end && bytes[position] == '.';
        if (hasPoint) {
            position = afterDigits(bytes, position + 1, end);
        }
        if (position - first == (hasPoint ? 1 : 0)) {
            return false;
        }
        if (position == end) {
            return true;
        }
        int exponent = afterSign(bytes, position + 1, end);
        return isExponentMark(bytes[position]) && exponent < end && afterDigits(bytes, exponent, end) == end;
    }

    /** The everyday case: a few digits and perhaps a point. Null for all else, well formed or not. */
    private static @Nullable DecimalValue parsePlain(byte[] bytes, int start, int end) {
        int first = afterSign(bytes, start, end);
        if (end - first > COMPACT_DIGITS + 1) {
            return null;
        }
        long coefficient = 0;
        int point = -1;
        for (int i = first; i < end; i++) {
            int digit = bytes[i] - '0';
            if (digit >= 0 && digit <= 9) {
                coefficient = coefficient * 10 + digit;
            } else if (bytes[i] == '.' && point < 0) {
                point = i;
            } else {
                return null;
            }
        }
        int digits = end - first - (point < 0 ? 0 : 1);
        if (digits == 0 || digits > COMPACT_DIGITS) {
            return null;
        }
        return DecimalValue.of(bytes[start] == '-' ? -coefficient : coefficient, point < 0 ? 0 : end - point - 1);
    }

    /** Of well-formed text. The digits and the exponent are bounded before {@link BigDecimal} sees either. */
    private static @Nullable DecimalValue parseWide(byte[] bytes, int start, int end) {
        StringBuilder digits = new StringBuilder();
        long scale = 0;
        boolean inFraction = false;
        int position = afterSign(bytes, start, end);
        for (; position < end && !isExponentMark(bytes[position]); position++) {
            if (bytes[position] == '.') {
                inFraction = true;
                continue;
            }
            if (bytes[position] != '0' || !digits.isEmpty()) {
                digits.append((char) bytes[position]);
            }
            if (digits.length() > Decimals.MAX_DIGITS) {
                return null;
            }
            scale += inFraction ? 1 : 0;
        }
        if (position < end) {
            scale -= exponent(bytes, position + 1, end);
        }
        return scaled(bytes[start] == '-', digits.toString(), scale);
    }

    private static @Nullable DecimalValue scaled(boolean negative, String digits, long scale) {
        if (scale > DecimalValue.MAX_SCALE) {
            return null;
        }
        int places = (int) Math.max(scale, 0);
        if (digits.isEmpty()) {
            return DecimalValue.of(0, places);
        }
        if (scale < -Decimals.MAX_DIGITS) {
            return null;
        }
        BigDecimal size = new BigDecimal(new BigInteger(digits), (int) scale).setScale(places);
        return DecimalValue.fits(size) ? DecimalValue.of(negative ? size.negate() : size) : null;
    }

    private static long exponent(byte[] bytes, int start, int end) {
        long size = 0;
        for (int i = afterSign(bytes, start, end); i < end; i++) {
            size = Math.min(size * 10 + bytes[i] - '0', MAX_EXPONENT);
        }
        return bytes[start] == '-' ? -size : size;
    }

    private static boolean isExponentMark(byte character) {
        return character == 'e' || character == 'E';
    }

    private static int afterSign(byte[] bytes, int start, int end) {
        return start < end && (bytes[start] == '-' || bytes[start] == '+') ? start + 1 : start;
    }

    static int afterDigits(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end && bytes[position] >= '0' && bytes[position] <= '9') {
            position++;
        }
        return position;
    }
}
