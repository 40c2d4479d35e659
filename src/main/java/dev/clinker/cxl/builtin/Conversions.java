package dev.clinker.cxl.builtin;

import dev.clinker.record.Arithmetic;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** From one type to another. Each gives Java's null for a value that does not convert. */
final class Conversions {
    private static final int LONGEST_BOOL = "false".length();

    private Conversions() {}

    static @Nullable Value toInt(Value value) {
        if (value instanceof StringValue text) {
            return NumberText.parseInt(text.bytes(), text.start(), text.end());
        }
        if (value instanceof FloatValue number) {
            return Rounding.truncate(number.value());
        }
        if (value instanceof DecimalValue number) {
            return Rounding.truncate(number);
        }
        return value instanceof BoolValue bool ? new IntValue(bool.value() ? 1 : 0) : value;
    }

    static @Nullable Value toFloat(Value value) {
        if (value instanceof StringValue text) {
            return NumberText.parseFloat(text.bytes(), text.start(), text.end());
        }
        return new FloatValue(
                value instanceof DecimalValue number ? Decimals.toDouble(number) : Arithmetic.widenToFloat(value));
    }

    static @Nullable Value toDecimal(Value value) {
        if (value instanceof StringValue text) {
            return NumberText.parseDecimal(text.bytes(), text.start(), text.end());
        }
        if (value instanceof FloatValue number) {
            return number.toDecimal();
        }
        return Arithmetic.widenToDecimal(value);
    }

    static @Nullable Value toBool(Value value) {
        if (value instanceof IntValue number) {
            return BoolValue.of(number.value() != 0);
        }
        if (!(value instanceof StringValue text)) {
            return value;
        }
        return switch (text.byteLength() > LONGEST_BOOL ? "" : text.toString().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> BoolValue.TRUE;
            case "false", "no", "0" -> BoolValue.FALSE;
            default -> null;
        };
    }

    static @Nullable Value toDate(Value value, DatePattern pattern) {
        return value instanceof StringValue text
                ? pattern.parseDate(text.bytes(), text.start(), text.end())
                : Dates.date(value);
    }

    static @Nullable Value toDateTime(Value value, DatePattern pattern) {
        return value instanceof StringValue text
                ? pattern.parseDateTime(text.bytes(), text.start(), text.end())
                : Dates.time(value);
    }
}
