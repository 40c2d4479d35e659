package dev.clinker.record;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on decimals, with CXL's rules of scale. A result with too many digits is rounded half to even; one whose
 * whole part does not fit is a {@link RecordFailure}.
 *
 * <p>Each operation first tries the coefficients as longs, and turns to {@link BigDecimal} only if they overflow.
 */
public final class Decimals {
    /** Stands for a coefficient that a long cannot hold; the one long that it shadows takes the slow path too. */
    public static final long TOO_WIDE = Long.MIN_VALUE;

    /** Of the largest coefficient, though not every number of that many digits fits. */
    static final int MAX_DIGITS = 29;

    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10).limit(19).toArray();
    private static final long MAX_EXACT_IN_FLOAT = 1L << 53;

    private static final int DIVISION_STEP = 9;
    private static final int MAX_ZEROS_DROPPED = 7;

    /** The ways of rounding that a pipeline may name. */
    public static final List<RoundingMode> ROUNDINGS = List.of(RoundingMode.HALF_EVEN, RoundingMode.HALF_UP,
            RoundingMode.DOWN, RoundingMode.UP);

    private Decimals() {}

    /** As a pipeline spells it. */
    public static String nameOf(RoundingMode mode) {
        return mode.name().toLowerCase(Locale.ROOT);
    }

    public static DecimalValue of(long whole) {
        return DecimalValue.of(whole, 0);
    }

    public static DecimalValue add(DecimalValue left, DecimalValue right) {
        int scale = Math.max(left.scale(), right.scale());
        long first = coefficientAt(left, scale);
        long second = coefficientAt(right, scale);
        long sum = first + second;
        if (first != TOO_WIDE && second != TOO_WIDE && ((first ^ sum) & (second ^ sum)) >= 0) {
            return DecimalValue.of(sum, scale);
        }
        return fit(left.toBigDecimal().add(right.toBigDecimal()));
    }

    public static DecimalValue subtract(DecimalValue left, DecimalValue right) {
        return add(left, negate(right));
    }

    public static DecimalValue multiply(DecimalValue left, DecimalValue right) {
        int scale = left.scale() + right.scale();
        if (left.isCompact() && right.isCompact() && scale <= DecimalValue.MAX_SCALE
                && Arithmetic.productFits(left.coefficient(), right.coefficient())) {
            return DecimalValue.of(left.coefficient() * right.coefficient(), scale);
        }
        return fit(left.toBigDecimal().multiply(right.toBigDecimal()));
    }

    public static DecimalValue divide(DecimalValue left, DecimalValue right) {
        if (signum(right) == 0) {
            throw Arithmetic.divisionByZero();
        }
        DecimalValue quotient = right.isCompact() ? divideShort(left, right.coefficient(), right.scale()) : null;
        return quotient != null ? quotient : divideLong(left.toBigDecimal(), right.toBigDecimal());
    }

    public static DecimalValue remainder(DecimalValue left, DecimalValue right) {
        if (signum(right) == 0) {
            throw Arithmetic.divisionByZero();
        }
        int scale = Math.max(left.scale(), right.scale());
        long first = coefficientAt(left, scale);
        long second = coefficientAt(right, scale);
        if (first != TOO_WIDE && second != TOO_WIDE) {
            return DecimalValue.of(first % second, scale);
        }
        return fit(left.toBigDecimal().remainder(right.toBigDecimal()).setScale(scale));
    }

    public static DecimalValue negate(DecimalValue number) {
        long coefficient = coefficientAt(number, number.scale());
        return coefficient != TOO_WIDE
                ? DecimalValue.of(-coefficient, number.scale())
                : DecimalValue.of(number.toBigDecimal().negate());
    }

    public static int signum(DecimalValue number) {
        return number.isCompact() ? Long.signum(number.coefficient()) : number.toBigDecimal().signum();
    }

    /** By value, whatever the scales. */
    public static int compare(DecimalValue left, DecimalValue right) {
        int scale = Math.max(left.scale(), right.scale());
        long first = coefficientAt(left, scale);
        long second = coefficientAt(right, scale);
        return first != TOO_WIDE && second != TOO_WIDE
                ? Long.compare(first, second)
                : left.toBigDecimal().compareTo(right.toBigDecimal());
    }

    /** At exactly {@code scale} places, from 0 to 28: padded with zeros, or rounded half to even. */
    public static DecimalValue round(DecimalValue number, int scale) {
        return round(number, scale, RoundingMode.HALF_EVEN);
    }

    /** As {@link #round(DecimalValue, int)}, in another way. */
    public static DecimalValue round(DecimalValue number, int scale, RoundingMode mode) {
        int dropped = number.scale() - scale;
        if (dropped <= 0) {
            long padded = coefficientAt(number, scale);
            if (padded != TOO_WIDE) {
                return DecimalValue.of(padded, scale);
            }
        } else if (number.isCompact() && dropped < POWERS_OF_TEN.length) {
            return DecimalValue.of(divideRounding(number.coefficient(), POWERS_OF_TEN[dropped], mode), scale);
        }
        return round(number.toBigDecimal(), scale, mode);
    }

    /** As {@link #round(DecimalValue, int, RoundingMode)}, for a number whose exponent the caller has bounded. */
    public static DecimalValue round(BigDecimal number, int scale, RoundingMode mode) {
        BigDecimal rounded = number.setScale(scale, mode);
        if (!DecimalValue.fits(rounded)) {
            throw new RecordFailure("decimal overflow: " + ValueText.quote(number.toPlainString())
                    + " has too many digits at a scale of " + scale);
        }
        return DecimalValue.of(rounded);
    }

    /** The same number at exactly {@code scale} places, or null if that would round it or does not fit. */
    public static @Nullable DecimalValue rescale(DecimalValue number, int scale) {
        if (scale <= number.scale()) {
            DecimalValue rounded = scale == number.scale() ? number : round(number, scale);
            return compare(rounded, number) == 0 ? rounded : null;
        }
        long coefficient = coefficientAt(number, scale);
        if (coefficient != TOO_WIDE) {
            return DecimalValue.of(coefficient, scale);
        }
        BigDecimal padded = number.toBigDecimal().setScale(scale);
        return DecimalValue.fits(padded) ? DecimalValue.of(padded) : null;
    }

    /** The exact result of a computation, rounded to the most places that fit if it has too many. */
    public static DecimalValue fit(BigDecimal exact) {
        if (DecimalValue.fits(exact)) {
            return DecimalValue.of(exact);
        }
        int mostPlaces = Math.min(Math.max(exact.scale(), 0), placesBeside(wholeDigits(exact)));
        return DecimalValue.of(quotientThatFits(exact, BigDecimal.ONE, mostPlaces));
    }

    /** The nearest double. */
    public static double toDouble(DecimalValue number) {
        long coefficient = number.coefficient();
        boolean operandsAreExact = number.isCompact() && number.scale() < POWERS_OF_TEN.length
                && coefficient >= -MAX_EXACT_IN_FLOAT && coefficient <= MAX_EXACT_IN_FLOAT;
        return operandsAreExact
                ? (double) coefficient / (double) POWERS_OF_TEN[number.scale()]
                : Double.parseDouble(number.toString());
    }

    /** The coefficient with so many more places, or {@link #TOO_WIDE}. */
    public static long shifted(long coefficient, int places) {
        if (places == 0) {
            return coefficient;
        }
        return places < POWERS_OF_TEN.length && Arithmetic.productFits(coefficient, POWERS_OF_TEN[places])
                ? coefficient * POWERS_OF_TEN[places]
                : TOO_WIDE;
    }

    /** The coefficient at a scale that is no less than the number's own, or {@link #TOO_WIDE}. */
    private static long coefficientAt(DecimalValue number, int scale) {
        return number.isCompact() ? shifted(number.coefficient(), scale - number.scale()) : TOO_WIDE;
    }

    private static long divideRounding(long dividend, long divisor, RoundingMode mode) {
        long quotient = dividend / divisor;
        long twiceRest = 2 * Math.abs(dividend % divisor);
        boolean away = switch (mode) {
            case HALF_EVEN -> twiceRest > divisor || (twiceRest == divisor && (quotient & 1) != 0);
            case HALF_UP -> twiceRest >= divisor;
            case UP -> twiceRest > 0;
            case DOWN -> false;
            case HALF_DOWN, CEILING, FLOOR, UNNECESSARY -> throw new IllegalArgumentException(mode.name());
        };
        return away ? quotient + Long.signum(dividend) : quotient;
    }

    /** The quotient if it is exact at once or after one step, and a long holds it; else null. */
    private static @Nullable DecimalValue divideShort(DecimalValue left, long divisor, int divisorScale) {
        int scale = left.scale() - divisorScale;
        long dividend = coefficientAt(left, left.scale());
        if (dividend == TOO_WIDE || scale < 0 || scale + DIVISION_STEP > DecimalValue.MAX_SCALE) {
            return null;
        }
        if (dividend % divisor == 0) {
            return DecimalValue.of(dividend / divisor, scale);
        }
        long extended = coefficientAt(left, left.scale() + DIVISION_STEP);
        if (extended == TOO_WIDE || extended % divisor != 0) {
            return null;
        }
        long quotient = extended / divisor;
        int dropped = 0;
        for (; dropped < MAX_ZEROS_DROPPED && quotient % 10 == 0; dropped++) {
            quotient /= 10;
        }
        return DecimalValue.of(quotient, scale + DIVISION_STEP - dropped);
    }

    private static DecimalValue divideLong(BigDecimal left, BigDecimal right) {
        int scale = left.scale() - right.scale();
        if (left.unscaledValue().remainder(right.unscaledValue()).signum() == 0) {
            return fit(left.divide(right, Math.max(scale, 0), RoundingMode.UNNECESSARY));
        }
        BigDecimal quotient = quotientThatFits(left, right, placesBeside(wholeDigits(left) - wholeDigits(right)));
        int needed = quotient.stripTrailingZeros().scale();
        int worked = quotient.scale();
        if (quotient.multiply(right).compareTo(left) == 0) {
            worked = Math.min(worked, scale + DIVISION_STEP * Math.max(Math.ceilDiv(needed - scale, DIVISION_STEP), 1));
        }
        int kept = Math.max(needed, worked - MAX_ZEROS_DROPPED);
        return DecimalValue.of(quotient.setScale(Math.max(kept, 0)));
    }

    /** Divides anew for each scale that it tries, since rounding twice can go the wrong way. */
    private static BigDecimal quotientThatFits(BigDecimal dividend, BigDecimal divisor, int mostPlaces) {
        for (int scale = mostPlaces; scale >= 0; scale--) {
            BigDecimal quotient = dividend.divide(divisor, scale, RoundingMode.HALF_EVEN);
            if (DecimalValue.fits(quotient)) {
                return quotient;
            }
        }
        throw new RecordFailure("decimal overflow: the whole part of the result is 2^96 or more in size");
    }

    /** Negative for a number that has zeros after its point. */
    private static int wholeDigits(BigDecimal number) {
        return number.signum() == 0 ? 0 : number.precision() - number.scale();
    }

    private static int placesBeside(int wholeDigits) {
        return Math.min(DecimalValue.MAX_SCALE, MAX_DIGITS - wholeDigits);
    }
}
