package dev.clinker.record;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Map;

/** The hash behind {@link Values#hash}. A number is hashed as the decimal with the fewest places that equals it. */
final class ValueHash {
    private static final long SEED = new SecureRandom().nextLong();
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long NUMBER = mix(SEED, 1);
    private static final long FRACTION = mix(SEED, 2);
    private static final long STRING = mix(SEED, 3);
    private static final long DATE = mix(SEED, 4);
    private static final long DATE_TIME = mix(SEED, 5);
    private static final long BOOL = mix(SEED, 6);
    private static final long NULL = mix(SEED, 7);
    private static final long ARRAY = mix(SEED, 8);
    private static final long MAP = mix(SEED, 9);

    private ValueHash() {}

    static long of(Value value) {
        return switch (value) {
            case StringValue text -> ofString(text);
            case IntValue number -> ofCompact(number.value(), 0);
            case DecimalValue number -> number.isCompact()
                    ? ofCompact(number.coefficient(), number.scale())
                    : ofWide(number.toBigDecimal());
            case FloatValue number -> {
                BigDecimal finer = number.finerDigits();
                yield finer == null ? ofFloat(number.value()) : ofWide(finer);
            }
            case DateValue date -> mix(mix(DATE, date.epochDay()), 0);
            case DateTimeValue time -> mix(mix(DATE_TIME, time.epochSecond()), time.nano());
            case BoolValue bool -> mix(BOOL, bool.value() ? 1 : 0);
            case NullValue nothing -> NULL;
            case ArrayValue array -> ofArray(array);
            case MapValue map -> ofMap(map);
        };
    }

    private static long ofString(StringValue text) {
        byte[] bytes = text.bytes();
        long hash = STRING;
        int position = text.start();
        for (; text.end() - position >= Long.BYTES; position += Long.BYTES) {
            hash = mix(hash, Words.get(bytes, position));
        }
        long tail = 0;
        for (; position < text.end(); position++) {
            tail = (tail << Byte.SIZE) | (bytes[position] & 0xFF);
        }
        return mix(mix(hash, tail), text.byteLength());
    }

    private static long ofCompact(long coefficient, int scale) {
        long digits = coefficient;
        int places = scale;
        while (places > 0 && digits % 10 == 0) {
            digits /= 10;
            places--;
        }
        return mix(mix(NUMBER, digits), places);
    }

    private static long ofWide(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        int places = Math.max(stripped.scale(), 0);
        BigInteger digits = stripped.setScale(places).unscaledValue();
        long low = ofCompact(digits.longValue(), 0);
        return digits.bitLength() < Long.SIZE
                ? ofCompact(digits.longValue(), places)
                : mix(mix(low, digits.shiftRight(Long.SIZE).longValue()), places);
    }

    private static long ofFloat(double number) {
        if (number == Math.rint(number) && Math.abs(number) < 0x1p63) {
            return ofCompact((long) number, 0);
        }
        // A fraction of n binary places has n decimal ones.
        double shifted = Math.scalb(number, DecimalValue.MAX_SCALE);
        boolean mayEqualDecimal = shifted == Math.rint(shifted) && Math.abs(number) < 0x1p96;
        return mayEqualDecimal
                ? ofWide(new BigDecimal(number))
                : mix(mix(FRACTION, Double.doubleToLongBits(number)), 0);
    }

    private static long ofArray(ArrayValue array) {
        long hash = ARRAY;
        for (Value item : array.items()) {
            hash = mix(hash, of(item));
        }
        return hash;
    }

    private static long ofMap(MapValue map) {
        long sum = 0;
        for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
            sum += mix(mix(MAP, ofString(StringValue.of(entry.getKey()))), of(entry.getValue()));
        }
        return mix(MAP, sum);
    }

    /** Folds the two halves of a 128-bit product, so that each bit of the input reaches every bit of the result. */
    private static long mix(long hash, long word) {
        long input = hash ^ word;
        return Math.unsignedMultiplyHigh(input, MULTIPLIER) ^ (input * MULTIPLIER);
    }
}
