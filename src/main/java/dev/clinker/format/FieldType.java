package dev.clinker.format;

import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the values of a field beyond what a plan's type says, so that a typed format can write them as they
 * were read. A reader may give a value that no {@link Value} holds, such as NaN, as text all the same.
 *
 * @param kind of each item, if it is a list
 * @param wholeDigits the most that a number has before the point
 * @param scale the most digits that a number, or a date-time's second, has after the point
 * @param utc whether its date-times are instants, rather than what some clock showed
 */
public record FieldType(Kind kind, boolean isList, int wholeDigits, int scale, boolean utc) {
    /** Stands for a number of digits that nothing bounds. */
    public static final int ANY_DIGITS = 1000;

    private static final int DIGITS_OF_AN_INT = 19;
    private static final Pattern WIDE_NUMBER = Pattern.compile("-?[0-9]{1,80}(\\.[0-9]{1,80})?");

    /** Any value of the kind. */
    public static FieldType of(Kind kind) {
        return kind == Kind.INT
                ? new FieldType(kind, false, DIGITS_OF_AN_INT, 0, false)
                : new FieldType(kind, false, ANY_DIGITS, ANY_DIGITS, false);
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
            case FloatValue number -> number.digits() == null
                    ? BigDecimal.valueOf(number.value())
                    : new BigDecimal(number.digits());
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
}
