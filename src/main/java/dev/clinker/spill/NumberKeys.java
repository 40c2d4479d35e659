package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/**
 * The key of a number of any kind: its floor, then the decimal digits of what is left. Both are exact, so equal numbers
 * have one key.
 *
 * <p>The floor is a byte that gives sign and length, then its two's complement. The digits go two to a byte, whose
 * parity says whether more follow.
 */
final class NumberKeys {
    private static final int POSITIVE = 0x80;
    private static final int NEGATIVE = 0x7F;

    /** In place of a length above eight, which then follows in a byte of its own. */
    private static final int WIDE = Long.BYTES + 1;
    private static final int NO_FRACTION = 0;
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private NumberKeys() {}

    static void append(ByteBuilder key, long number) {
        appendWhole(key, number);
        key.append(NO_FRACTION);
    }

    static void append(ByteBuilder key, FloatValue number) {
        double value = number.value();
        BigDecimal finer = number.finerDigits();
        if (finer != null) {
            appendExact(key, finer);
        } else if (Math.abs(value) < 0x1p63 && value == Math.rint(value)) {
            append(key, (long) value);
        } else {
            appendExact(key, new BigDecimal(value));
        }
    }

    static void append(ByteBuilder key, DecimalValue number) {
        if (number.isCompact()) {
            append(key, number.coefficient(), number.scale());
        } else {
            appendExact(key, number.toBigDecimal());
        }
    }

    static void append(ByteBuilder key, long coefficient, int scale) {
        if (scale >= POWERS_OF_TEN.length) {
            appendExact(key, BigDecimal.valueOf(coefficient, scale));
            return;
        }
        long floor = Math.floorDiv(coefficient, POWERS_OF_TEN[scale]);
        long fraction = coefficient - floor * POWERS_OF_TEN[scale];
        appendWhole(key, floor);
        if (fraction == 0) {
            key.append(NO_FRACTION);
            return;
        }
        int digits = scale + scale % 2;
        fraction *= POWERS_OF_TEN[scale % 2];
        while (fraction != 0) {
            digits -= 2;
            int pair = (int) (fraction / POWERS_OF_TEN[digits]);
            fraction -= pair * POWERS_OF_TEN[digits];
            appendPair(key, pair, fraction != 0);
        }
    }

    /** The short form, for a field that holds only whole numbers. */
    static void appendWhole(ByteBuilder key, long number) {
        int length = Long.BYTES - Long.numberOfLeadingZeros(number < 0 ? ~number : number) / Byte.SIZE;
        key.append(number < 0 ? NEGATIVE - length : POSITIVE + length);
        Bytes.appendLow(key, number, length);
    }

    /** The short form, for a field that holds only floats. */
    static void appendBits(ByteBuilder key, double number) {
        long bits = number == 0 ? 0 : Double.doubleToRawLongBits(number);
        Bytes.appendLong(key, bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
    }

    private static void appendExact(ByteBuilder key, BigDecimal number) {
        BigDecimal floor = number.setScale(0, RoundingMode.FLOOR);
        appendWhole(key, floor.toBigInteger());
        BigDecimal fraction = number.subtract(floor);
        if (fraction.signum() == 0) {
            key.append(NO_FRACTION);
            return;
        }
        String digits = fraction.toPlainString();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        for (int i = "0.".length(); i < end; i += 2) {
            int units = i + 1 < end ? digits.charAt(i + 1) - '0' : 0;
            appendPair(key, 10 * (digits.charAt(i) - '0') + units, i + 2 < end);
        }
    }

    private static void appendWhole(ByteBuilder key, BigInteger number) {
        if (number.bitLength() < Long.SIZE) {
            appendWhole(key, number.longValue());
            return;
        }
        byte[] bytes = number.toByteArray();
        if (number.signum() < 0) {
            key.append(NEGATIVE - WIDE).append(~bytes.length);
        } else {
            key.append(POSITIVE + WIDE).append(bytes.length);
        }
        key.append(bytes);
    }

    private static void appendPair(ByteBuilder key, int pair, boolean more) {
        key.append(2 * pair + (more ? 2 : 1));
    }
}
