package dev.clinker.record;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Equality and order as CXL defines them, and what an operator needs in order to keep a value.
 *
 * <p>{@link #equal} and {@link #compare} take any two numbers by their exact value, so that they can key a table or a
 * sort. The language is stricter, and lets no decimal meet a float: ask {@link #canEqual} and {@link #haveOrder}.
 */
public final class Values {
    private static final long MAX_EXACT_IN_FLOAT = 1L << 53;
    private static final int SCALAR_SIZE = 24;
    private static final int DECIMAL_SIZE = 32;
    private static final int WIDE_DECIMAL_SIZE = 144;
    private static final int STRING_SIZE = 48;
    private static final int CONTAINER_SIZE = 80;
    private static final int REFERENCE_SIZE = 8;
    private static final int ENTRY_SIZE = 96;

    private Values() {}

    /** Null equals null, scale and the order of a map's keys are ignored, and different types are unequal. */
    public static boolean equal(Value left, Value right) {
        return switch (left) {
            case StringValue text -> text.equals(right);
            case IntValue number -> equalNumbers(left, right);
            case DecimalValue number -> equalNumbers(left, right);
            case FloatValue number -> equalNumbers(left, right);
            case DateValue date -> date.equals(right);
            case DateTimeValue time -> time.equals(right);
            case BoolValue bool -> right instanceof BoolValue other && bool == other;
            case NullValue nothing -> right instanceof NullValue;
            case ArrayValue array -> right instanceof ArrayValue other && equalItems(array.items(), other.items());
            case MapValue map -> right instanceof MapValue other && equalEntries(map.entries(), other.entries());
        };
    }

    /**
     * The same for {@link #equal} values, with all 64 bits well mixed. It is seeded anew in each process, so that
     * nobody can prepare keys that collide: never store it, or let it decide the order of an output.
     */
    public static long hash(Value value) {
        return ValueHash.of(value);
    }

    /** Whether {@code ==} may be applied to values of these kinds, which may be plan-time ones. */
    public static boolean canEqual(Kind left, Kind right) {
        if (isOpen(left) || isOpen(right)) {
            return true;
        }
        boolean decimalMeetsFloat = (left == Kind.DECIMAL && right == Kind.FLOAT)
                || (left == Kind.FLOAT && right == Kind.DECIMAL);
        return left == right || (left.isNumber() && right.isNumber() && !decimalMeetsFloat);
    }

    /** Whether {@code <} may be applied to values of these kinds, which may be plan-time ones. */
    public static boolean canOrder(Kind left, Kind right) {
        return canEqual(left, right) && !isContainer(left) && !isContainer(right);
    }

    /** Whether {@code <} gives true or false for the two; never so for a null. */
    public static boolean haveOrder(Value left, Value right) {
        return !(left instanceof NullValue) && !(right instanceof NullValue) && canOrder(left.kind(), right.kind());
    }

    /**
     * Orders two numbers, or two strings, dates, date_times or bools.
     *
     * @throws RecordFailure for any other pair
     */
    public static int compare(Value left, Value right) {
        if (left instanceof StringValue first && right instanceof StringValue second) {
            return first.compareTo(second);
        }
        if (isNumber(left) && isNumber(right)) {
            return compareNumbers(left, right);
        }
        if (left instanceof DateValue first && right instanceof DateValue second) {
            return Integer.compare(first.epochDay(), second.epochDay());
        }
        if (left instanceof DateTimeValue first && right instanceof DateTimeValue second) {
            int bySecond = Long.compare(first.epochSecond(), second.epochSecond());
            return bySecond != 0 ? bySecond : Integer.compare(first.nano(), second.nano());
        }
        if (left instanceof BoolValue first && right instanceof BoolValue second) {
            return first.compareTo(second);
        }
        throw incomparable(left, right);
    }

    /** The failure of a comparison between values whose types do not meet. */
    public static RecordFailure incomparable(Value left, Value right) {
        return new RecordFailure("cannot compare " + describe(left) + " with " + describe(right));
    }

    /** The value's type for a message, and with it the value unless that may be of any size. */
    public static String describe(Value value) {
        if (value instanceof NullValue) {
            return "null";
        }
        if (isContainer(value.kind())) {
            return value instanceof ArrayValue ? "an array" : "a map";
        }
        return "the " + value.kind() + " " + ValueText.quote(value);
    }

    /** The same value, with no string at any depth that keeps a larger array alive. */
    public static Value detach(Value value) {
        if (value instanceof StringValue text) {
            return text.detached();
        }
        if (value instanceof ArrayValue array) {
            List<Value> items = new ArrayList<>(array.items().size());
            for (Value item : array.items()) {
                items.add(detach(item));
            }
            return new ArrayValue(items);
        }
        if (value instanceof MapValue map) {
            SequencedMap<String, Value> entries = LinkedHashMap.newLinkedHashMap(map.entries().size());
            map.entries().forEach((key, item) -> entries.put(key, detach(item)));
            return new MapValue(entries);
        }
        return value;
    }

    /** About how many bytes of heap the value holds once it is {@link #detach detached}. */
    public static long retainedSize(Value value) {
        return switch (value) {
            case StringValue text -> STRING_SIZE + (long) text.byteLength();
            case IntValue number -> SCALAR_SIZE;
            case DecimalValue number -> number.isCompact() ? DECIMAL_SIZE : WIDE_DECIMAL_SIZE;
            case FloatValue number ->
                SCALAR_SIZE + (number.digits() == null ? 0L : STRING_SIZE + number.digits().length());
            case DateValue date -> SCALAR_SIZE;
            case DateTimeValue time -> SCALAR_SIZE;
            case BoolValue bool -> 0;
            case NullValue nothing -> 0;
            case ArrayValue array -> retainedByItems(array.items());
            case MapValue map -> retainedByEntries(map.entries());
        };
    }

    private static boolean isOpen(Kind kind) {
        return kind == Kind.NULL || kind == Kind.ANY || kind == Kind.ERROR;
    }

    private static boolean isContainer(Kind kind) {
        return kind == Kind.ARRAY || kind == Kind.MAP;
    }

    private static boolean isNumber(Value value) {
        return value instanceof IntValue || value instanceof DecimalValue || value instanceof FloatValue;
    }

    private static boolean equalNumbers(Value number, Value other) {
        return isNumber(other) && compareNumbers(number, other) == 0;
    }

    private static int compareNumbers(Value left, Value right) {
        if (left instanceof IntValue first && right instanceof IntValue second) {
            return Long.compare(first.value(), second.value());
        }
        if (!(left instanceof FloatValue) && !(right instanceof FloatValue)) {
            return Decimals.compare(Arithmetic.widenToDecimal(left), Arithmetic.widenToDecimal(right));
        }
        if (isExactInFloat(left) && isExactInFloat(right)) {
            // Adding zero turns -0.0, which `Double.compare` puts first, into 0.0.
            return Double.compare(Arithmetic.widenToFloat(left) + 0.0, Arithmetic.widenToFloat(right) + 0.0);
        }
        return exactly(left).compareTo(exactly(right));
    }

    private static boolean isExactInFloat(Value number) {
        if (number instanceof FloatValue binary) {
            return binary.finerDigits() == null;
        }
        return number instanceof IntValue whole
                && whole.value() >= -MAX_EXACT_IN_FLOAT && whole.value() <= MAX_EXACT_IN_FLOAT;
    }

    private static BigDecimal exactly(Value number) {
        if (number instanceof FloatValue binary) {
            BigDecimal finer = binary.finerDigits();
            return finer == null ? new BigDecimal(binary.value()) : finer;
        }
        return Arithmetic.widenToDecimal(number).toBigDecimal();
    }

    private static boolean equalItems(List<Value> left, List<Value> right) {
        if (left.size() != right.size()) {
            return false;
        }
        for (int i = 0; i < left.size(); i++) {
            if (!equal(left.get(i), right.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalEntries(Map<String, Value> left, Map<String, Value> right) {
        if (left.size() != right.size()) {
            return false;
        }
        for (Map.Entry<String, Value> entry : left.entrySet()) {
            Value other = right.get(entry.getKey());
            if (other == null || !equal(entry.getValue(), other)) {
                return false;
            }
        }
        return true;
    }

    private static long retainedByItems(List<Value> items) {
        long size = CONTAINER_SIZE;
        for (Value item : items) {
            size += REFERENCE_SIZE + retainedSize(item);
        }
        return size;
    }

    private static long retainedByEntries(Map<String, Value> entries) {
        long size = CONTAINER_SIZE;
        for (Map.Entry<String, Value> entry : entries.entrySet()) {
            size += ENTRY_SIZE + retainedSize(entry.getValue()) + entry.getKey().length();
        }
        return size;
    }
}
