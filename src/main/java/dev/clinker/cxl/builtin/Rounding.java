package dev.clinker.cxl.builtin;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ways in which each kind of number loses places. */
final class Rounding {
    /** Rounding an int or decimal at this place or any further left gives zero, or overflows. */
    private static final int LEFTMOST_PLACE = -30;

    /** No float has a digit this far from the point, on either side. */
    private static final int FURTHEST_PLACE_OF_A_FLOAT = 350;

    private Rounding() {}

    static Value ceil(Value number) {
        return number instanceof FloatValue binary
                ? toInt(Math.ceil(binary.value()), number)
                : toWhole(number, RoundingMode.CEILING);
    }

    static Value floor(Value number) {
        return number instanceof FloatValue binary
                ? toInt(Math.floor(binary.value()), number)
                : toWhole(number, RoundingMode.FLOOR);
    }

    /** For the argument that names a mode. */
    static Optional<RoundingMode> mode(StringValue name) {
        List<String> names = Decimals.ROUNDINGS.stream().map(Decimals::nameOf).toList();
        int index = names.indexOf(name.toString());
        if (index < 0) {
            throw new RecordFailure("unknown rounding mode " + ValueText.quote(name) + "; the modes are "
                    + Suggestions.list(names)).withValue(name);
        }
        return Optional.of(Decimals.ROUNDINGS.get(index));
    }

    /** @param mode by default, halves go to the even digit in a decimal, and away from zero in other numbers */
    static Value round(Value number, long places, Optional<RoundingMode> mode) {
        if (number instanceof FloatValue binary) {
            return new FloatValue(mode.isPresent()
                    ? roundDigits(binary.value(), places, mode.get())
                    : roundFloat(binary.value(), places));
        }
        if (number instanceof DecimalValue decimal) {
            RoundingMode chosen = mode.orElse(RoundingMode.HALF_EVEN);
            if (places < 0) {
                return Decimals.fit(leftOfPoint(decimal, places, chosen));
            }
            return places < decimal.scale() ? Decimals.round(decimal, (int) places, chosen) : decimal;
        }
        if (places >= 0) {
            return number;
        }
        BigInteger rounded = leftOfPoint(Arithmetic.widenToDecimal(number), places, mode.orElse(RoundingMode.HALF_UP))
                .toBigInteger();
        if (rounded.bitLength() >= Long.SIZE) {
            throw beyondInt(number);
        }
        return new IntValue(rounded.longValue());
    }

    /** Without the fraction; null if an int cannot hold the rest. */
    static @Nullable IntValue truncate(double number) {
        return number >= -0x1p63 && number < 0x1p63 ? new IntValue((long) number) : null;
    }

    /** Without the fraction; null if an int cannot hold the rest. */
    static @Nullable IntValue truncate(DecimalValue number) {
        DecimalValue whole = DecimalValue.of(number.toBigDecimal().setScale(0, RoundingMode.DOWN));
        return whole.isCompact() ? new IntValue(whole.coefficient()) : null;
    }

    private static IntValue toInt(double whole, Value number) {
        IntValue result = truncate(whole);
        if (result == null) {
            throw beyondInt(number);
        }
        return result;
    }

    private static Value toWhole(Value number, RoundingMode direction) {
        return number instanceof DecimalValue decimal
                ? Decimals.fit(decimal.toBigDecimal().setScale(0, direction))
                : number;
    }

    private static BigDecimal leftOfPoint(DecimalValue number, long places, RoundingMode mode) {
        return number.toBigDecimal().setScale((int) Math.max(places, LEFTMOST_PLACE), mode).setScale(0);
    }

    /** Rounds the digits that the float prints. */
    private static double roundDigits(double number, long places, RoundingMode mode) {
        int scale = Math.clamp(places, -FURTHEST_PLACE_OF_A_FLOAT, FURTHEST_PLACE_OF_A_FLOAT);
        BigDecimal digits = BigDecimal.valueOf(number);
        return scale >= digits.scale() ? number : Arithmetic.finite(digits.setScale(scale, mode).doubleValue());
    }

    private static double roundFloat(double number, long places) {
        double factor = Math.pow(10, (double) places);
        double scaled = number * factor;
        if (!Double.isFinite(scaled)) {
            return number;
        }
        double nearest = Math.rint(scaled);
        double whole = Math.abs(scaled - nearest) == 0.5 ? scaled + Math.copySign(0.5, scaled) : nearest;
        if (whole == 0) {
            return whole;
        }
        // No double is exactly 0.00001, and dividing 1 by the nearest one gives 99999.99999999999.
        return Arithmetic.finite(places < 0 ? whole * Math.pow(10, -(double) places) : whole / factor);
    }

    private static RecordFailure beyondInt(Value number) {
        return new RecordFailure("int overflow: " + ValueText.quote(number) + " does not fit in 64 bits once rounded")
                .withValue(number);
    }
}
