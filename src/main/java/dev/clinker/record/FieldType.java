package dev.clinker.record;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a field's values beyond their {@link Type}, so that a format with types can write them as they were
 * read. What no {@link Value} of the kind can hold, such as NaN, may be text on its way, and so may a carried date.
 *
 * @param kind of each item, if it is a list
 * @param wholeDigits the most that a number has before the point
 * @param scale the most digits that a number, or a date-time's second, has after the point
 * @param utc whether its date-times are instants, rather than what some clock showed
 */
public record FieldType(Kind kind, boolean isList, int wholeDigits, int scale, boolean utc) {
    /** Stands for a number of digits that nothing bounds. */
    public static final int ANY_DIGITS = 1000;
    /** The most digits that the decimals of most databases have. */
    public static final int USUAL_PRECISION = 38;
    public static final int MICRO_DIGITS = 6;
    public static final int NANO_DIGITS = 9;
    /** Of a field that has no values. */
    public static final FieldType NONE = of(Kind.NULL);

    private static final int DIGITS_OF_AN_INT = 19;
    private static final int DIGITS_OF_A_FLOAT = 15;
    private static final int NANOS_PER_MICRO = 1000;
    private static final Pattern WIDE_NUMBER = Pattern.compile("-?[0-9]{1,80}(\\.[0-9]{1,80})?");

    /** Any value of the kind. */
    public static FieldType of(Kind kind) {
        return switch (kind) {
            case INT -> new FieldType(kind, false, DIGITS_OF_AN_INT, 0, false);
            case FLOAT, DECIMAL -> new FieldType(kind, false, ANY_DIGITS, ANY_DIGITS, false);
            case DATE_TIME -> dateTime(MICRO_DIGITS, false);
            case NULL, BOOL, STRING, DATE, ARRAY, MAP, NUMERIC, ANY, ERROR -> new FieldType(kind, false, 0, 0, false);
        };
    }

    /** The narrowest that holds the value. A JSON number that a float would change is a decimal. */
    public static FieldType of(Value value) {
        if (value instanceof ArrayValue(List<Value> items)) {
            FieldType item = items.stream().map(FieldType::of).reduce(NONE, FieldType::or);
            return item.isContainer() ? of(Kind.ARRAY) : item.inList();
        }
        if (value instanceof DateTimeValue time) {
            return dateTime(time.nano() % NANOS_PER_MICRO == 0 ? MICRO_DIGITS : NANO_DIGITS, false);
        }
        BigDecimal exact = value.kind().isNumber() ? exactNumber(value) : null;
        if (exact == null) {
            return of(value.kind());
        }
        boolean changed = value instanceof FloatValue number && number.digits() != null
                && BigDecimal.valueOf(number.value()).compareTo(exact) != 0;
        return new FieldType(changed ? Kind.DECIMAL : value.kind(), false,
                Math.clamp((long) exact.precision() - exact.scale(), 0, ANY_DIGITS),
                Math.clamp(exact.scale(), 0, ANY_DIGITS), false);
    }

    public static FieldType decimal(int precision, int scale) {
        return new FieldType(Kind.DECIMAL, false, precision - scale, scale, false);
    }

    public static FieldType dateTime(int scale, boolean utc) {
        return new FieldType(Kind.DATE_TIME, false, 0, scale, utc);
    }

    /** The exact value of a number, or of the digits of one that is too wide to be anything but text; else null. */
    public static @Nullable BigDecimal exactNumber(Value value) {
        return switch (value) {
            case IntValue(long number) -> BigDecimal.valueOf(number);
            case DecimalValue number -> number.toBigDecimal();
            case FloatValue number -> {
                DecimalValue written = number.toDecimal();
                yield written == null ? BigDecimal.valueOf(number.value()) : written.toBigDecimal();
            }
            case StringValue text when WIDE_NUMBER.matcher(text.toString()).matches() ->
                new BigDecimal(text.toString());
            case Value other -> null;
        };
    }

    public FieldType inList() {
        return new FieldType(kind, true, wholeDigits, scale, utc);
    }

    public int precision() {
        return wholeDigits + scale;
    }

    /** One that holds the values of both. Failing that it is text, or an array if either is a container. */
    public FieldType or(FieldType other) {
        if (equals(NONE) || other.equals(NONE)) {
            return equals(NONE) ? other : this;
        }
        Kind common = isList == other.isList ? commonKind(other) : Kind.ARRAY;
        if (common == Kind.ARRAY) {
            return of(Kind.ARRAY);
        }
        if (kind == Kind.NULL || other.kind == Kind.NULL) {
            return kind == Kind.NULL ? other : this;
        }
        return new FieldType(common, isList, Math.max(wholeDigits, other.wholeDigits), Math.max(scale, other.scale),
                utc && other.utc);
    }

    private Kind commonKind(FieldType other) {
        if (kind == other.kind) {
            return kind;
        }
        if (kind.isNumber() && other.kind.isNumber()) {
            return fitsFloat() && other.fitsFloat() ? Kind.FLOAT : Kind.DECIMAL;
        }
        return !isList && (isContainer() || other.isContainer()) ? Kind.ARRAY : Kind.STRING;
    }

    private boolean fitsFloat() {
        return kind == Kind.FLOAT || (kind == Kind.INT && wholeDigits <= DIGITS_OF_A_FLOAT);
    }

    private boolean isContainer() {
        return isList || kind == Kind.ARRAY || kind == Kind.MAP;
    }
}
