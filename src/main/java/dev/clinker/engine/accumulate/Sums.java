package dev.clinker.engine.accumulate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code sum}, without any rounding before the result.
 *
 * <p>A total has three parts. Ints and compact decimals go into a coefficient with a scale. Floats go into a pair of
 * doubles, the second of which catches what the first rounds away (Knuth's two-sum). Whatever fits neither goes into a
 * {@link BigDecimal}. The last two exist only once some group needs them.
 */
public final class Sums implements Accumulator {

    static final String CONVERT = "convert one with `to_decimal()` or `to_float()`";

    private static final int INTS = 1;
    private static final int DECIMALS = 2;
    private static final int FLOATS = 4;
    private static final int BYTES_OF_A_BIG_NUMBER = 112;
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    /** Which kinds of number each group has met, as bits. */
    private byte[] kinds = {};
    private long[] coefficients = {};
    private byte[] scales = {};
    private double[] floatPairs = {};
    private @Nullable BigDecimal[] rests = {};
    private long restBytes;

    @Override
    public void grow(int capacity) {
        kinds = Arrays.copyOf(kinds, capacity);
        coefficients = Arrays.copyOf(coefficients, capacity);
        scales = Arrays.copyOf(scales, capacity);
    }

    @Override
    public void add(int group, Value[] arguments, int at) {
        add(group, arguments[at]);
    }

    @Override
    public void addAll(int[] groups, Selection rows, Vector[] arguments, int at, int count) {
        Vector numbers = arguments[at];
        int met = numbers.kind() == Kind.INT ? INTS : DECIMALS;
        boolean exact = numbers.kind() == Kind.INT || numbers.kind() == Kind.DECIMAL;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            if (exact && numbers.tags()[row] >= 0) {
                note(groups[row], met);
                addScaled(groups[row], numbers.longs()[row], numbers.tags()[row]);
            } else {
                add(groups[row], numbers.get(row));
            }
        }
    }

    /** Adds a number, and passes over a null. */
    public void add(int group, Value number) {
        if (number instanceof IntValue whole) {
            note(group, INTS);
            addScaled(group, whole.value(), 0);
        } else if (number instanceof DecimalValue decimal) {
            note(group, DECIMALS);
            if (decimal.isCompact()) {
                addScaled(group, decimal.coefficient(), decimal.scale());
            } else {
                addToRest(group, decimal.toBigDecimal());
            }
        } else if (number instanceof FloatValue binary) {
            note(group, FLOATS);
            addFloat(group, binary.value());
        }
    }

    /** Null, one number or two floats if they hold the whole state, or else the kinds and the exact total's digits. */
    @Override
    public Value save(int group) {
        int met = kinds[group];
        if (met == 0) {
            return Value.NULL;
        }
        if (restOf(group) == null && (met & FLOATS) == 0) {
            return result(group);
        }
        if (restOf(group) == null && (met & DECIMALS) == 0 && coefficients[group] == 0) {
            return new ArrayValue(
                    List.of(new FloatValue(floatPairs[2 * group]), new FloatValue(floatPairs[2 * group + 1])));
        }
        return new ArrayValue(List.of(new IntValue(met), StringValue.of(exact(group).toString())));
    }

    @Override
    public void merge(int group, Value saved) {
        if (!(saved instanceof ArrayValue(List<Value> parts))) {
            add(group, saved);
        } else if (parts.getFirst() instanceof IntValue met) {
            note(group, (int) met.value());
            addToRest(group, new BigDecimal(parts.getLast().toString()));
        } else {
            add(group, parts.getFirst());
            add(group, parts.getLast());
        }
    }

    @Override
    public Value result(int group) {
        if (kinds[group] != INTS) {
            return fractionalResult(group);
        }
        if (restOf(group) == null) {
            return new IntValue(coefficients[group]);
        }
        BigDecimal total = exact(group);
        if (total.toBigInteger().bitLength() >= Long.SIZE) {
            throw new RecordFailure("int overflow: the sum does not fit in 64 bits");
        }
        return new IntValue(total.longValueExact());
    }

    /** As {@link #result}, but a total of ints is given as a float, and so always fits. */
    Value fractionalResult(int group) {
        int met = kinds[group];
        if (met == 0) {
            return Value.NULL;
        }
        if ((met & DECIMALS) == 0) {
            return new FloatValue(Arithmetic.finite(nearestFloat(group)));
        }
        if ((met & FLOATS) != 0) {
            throw new RecordFailure("cannot add decimals and floats together; " + CONVERT);
        }
        return decimalResult(group);
    }

    @Override
    public long byteSize() {
        return (Long.BYTES + 2L) * kinds.length + (long) Long.BYTES * (floatPairs.length + rests.length) + restBytes;
    }

    /** Adds the product of two numbers, which is exact unless it is a float. */
    void addProduct(int group, Value left, Value right) {
        note(group, kindOf(left) | kindOf(right));
        if (left instanceof FloatValue || right instanceof FloatValue) {
            double first = Arithmetic.widenToFloat(left);
            double second = Arithmetic.widenToFloat(right);
            if (Double.isFinite(first * second)) {
                addFloat(group, first * second);
            } else {
                addToRest(group, new BigDecimal(first).multiply(new BigDecimal(second)));
            }
            return;
        }
        DecimalValue first = Arithmetic.widenToDecimal(left);
        DecimalValue second = Arithmetic.widenToDecimal(right);
        int scale = first.scale() + second.scale();
        if (first.isCompact() && second.isCompact() && scale <= DecimalValue.MAX_SCALE
                && Arithmetic.productFits(first.coefficient(), second.coefficient())) {
            addScaled(group, first.coefficient() * second.coefficient(), scale);
        } else {
            addToRest(group, first.toBigDecimal().multiply(second.toBigDecimal()));
        }
    }

    /** The total of a group that has met no float. */
    DecimalValue decimalResult(int group) {
        return restOf(group) == null ? DecimalValue.of(coefficients[group], scales[group]) : Decimals.fit(exact(group));
    }

    private void note(int group, int met) {
        kinds[group] = (byte) (kinds[group] | met);
    }

    private void addScaled(int group, long coefficient, int scale) {
        long total = coefficients[group];
        long sum = total + coefficient;
        if (scale == scales[group] && ((total ^ sum) & (coefficient ^ sum)) >= 0) {
            coefficients[group] = sum;
        } else {
            addUnlike(group, coefficient, scale);
        }
    }

    /** For a number at another scale than the total's, or one that makes it overflow. */
    private void addUnlike(int group, long coefficient, int scale) {
        long total = coefficients[group];
        int places = scale - scales[group];
        if (places < 0 && canShift(coefficient, -places)) {
            addScaled(group, coefficient * POWERS_OF_TEN[-places], scales[group]);
            return;
        }
        boolean shifts = places > 0 && canShift(total, places);
        if (!shifts) {
            addToRest(group, BigDecimal.valueOf(total, scales[group]));
        }
        coefficients[group] = shifts ? total * POWERS_OF_TEN[places] : 0;
        scales[group] = (byte) scale;
        addScaled(group, coefficient, scale);
    }

    private void addFloat(int group, double number) {
        if (2 * group >= floatPairs.length) {
            floatPairs = Arrays.copyOf(floatPairs, 2 * kinds.length);
        }
        double high = floatPairs[2 * group];
        double low = floatPairs[2 * group + 1];
        double newHigh = high + number;
        double carry = roundingError(high, number, newHigh);
        double newLow = low + carry;
        double lost = roundingError(low, carry, newLow);
        // An overflow at any step leaves this infinite or NaN.
        if (!Double.isFinite(lost)) {
            addToRest(group, new BigDecimal(number));
            return;
        }
        floatPairs[2 * group] = newHigh;
        floatPairs[2 * group + 1] = newLow;
        if (lost != 0) {
            addToRest(group, new BigDecimal(lost));
        }
    }

    private void addToRest(int group, BigDecimal number) {
        if (group >= rests.length) {
            rests = Arrays.copyOf(rests, kinds.length);
        }
        BigDecimal before = rests[group];
        BigDecimal after = before == null ? number : before.add(number);
        rests[group] = after;
        restBytes += sizeOf(after) - (before == null ? 0 : sizeOf(before));
    }

    private @Nullable BigDecimal restOf(int group) {
        return group < rests.length ? rests[group] : null;
    }

    private double nearestFloat(int group) {
        boolean hasPair = 2 * group < floatPairs.length;
        double floats = hasPair ? floatPairs[2 * group] + floatPairs[2 * group + 1] : 0;
        if (restOf(group) == null && coefficients[group] == 0) {
            return floats;
        }
        return restOf(group) == null && floats == 0 ? (double) coefficients[group] : exact(group).doubleValue();
    }

    private BigDecimal exact(int group) {
        BigDecimal total = BigDecimal.valueOf(coefficients[group], scales[group]);
        if (2 * group < floatPairs.length) {
            total = total.add(new BigDecimal(floatPairs[2 * group])).add(new BigDecimal(floatPairs[2 * group + 1]));
        }
        BigDecimal rest = restOf(group);
        return rest == null ? total : total.add(rest);
    }

    private static double roundingError(double left, double right, double sum) {
        double rightPart = sum - left;
        return (left - (sum - rightPart)) + (right - rightPart);
    }

    private static boolean canShift(long coefficient, int places) {
        return places < POWERS_OF_TEN.length && Arithmetic.productFits(coefficient, POWERS_OF_TEN[places]);
    }

    private static int kindOf(Value number) {
        if (number instanceof IntValue) {
            return INTS;
        }
        return number instanceof DecimalValue ? DECIMALS : FLOATS;
    }

    private static long sizeOf(BigDecimal number) {
        return BYTES_OF_A_BIG_NUMBER + (long) number.unscaledValue().bitLength() / Byte.SIZE;
    }
}
