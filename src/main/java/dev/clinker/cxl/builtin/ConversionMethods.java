package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Builtin.Declaration;
import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.NumberText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code to_} methods, each with a {@code try_} twin that gives null where it would fail. */
final class ConversionMethods {
    private static final Kinds NUMERAL = Kinds.STRING.or(Kinds.NUMBER);
    private static final Kinds DATE_OR_TEXT = Kinds.STRING.or(Kinds.DATED);

    private static final Target INT = new Target("int", Type.INT, NUMERAL.or(Kinds.BOOL), Conversions::toInt);
    private static final Target FLOAT = new Target("float", Type.FLOAT, NUMERAL, Conversions::toFloat);
    private static final Target DECIMAL = new Target("decimal", Type.DECIMAL, NUMERAL, Conversions::toDecimal);
    private static final Target BOOL = new Target("bool", Type.BOOL, Kinds.of(Kind.STRING, Kind.BOOL, Kind.INT),
            Conversions::toBool);
    private static final DatedTarget DATE = new DatedTarget("date", Type.DATE,
            List.of(DatePattern.of("%Y-%m-%d")), Conversions::toDate);
    private static final DatedTarget DATE_TIME = new DatedTarget("datetime", Type.DATE_TIME,
            List.of(DatePattern.of("%Y-%m-%dT%H:%M:%S%.f"), DatePattern.of("%Y-%m-%d %H:%M:%S%.f")),
            Conversions::toDateTime);

    static final Family FAMILY = Family.of("Conversions",
            "A `to_` method fails the record if the value does not convert, and its `try_` twin gives null. Spaces"
                    + " around text make it fail, so `trim()` it first; so does empty text.",
            INT.to("Text must be digits, perhaps after a sign. A number loses its fraction, and a bool is 1 or 0.",
                    "'-042'.to_int()", "-42"),
            INT.attempt("'4.0'"),
            FLOAT.to("The nearest float. Text may have a sign, a point and an exponent.",
                    "'1.5e3'.to_float()", "1500.0"),
            FLOAT.attempt("'1,5'"),
            DECIMAL.to("Reads what `to_float` does, but exactly, and keeps the places written. A float is taken as the"
                    + " digits that it prints.", "'19.90'.to_decimal().to_string()", "'19.90'"),
            DECIMAL.attempt("'1e40'"),
            BOOL.to("Reads `true`, `yes`, `1`, `false`, `no` and `0`, letter case aside. Any int but 0 is true.",
                    "'Yes'.to_bool()", "true"),
            BOOL.attempt("'maybe'"),
            DATE.to("Reads text in a [date pattern](#date-patterns), or else as `%Y-%m-%d`. A time is dropped.",
                    "'18/04/2030'.to_date('%d/%m/%Y')", "#2030-04-18#"),
            DATE.attempt("'2030-02-30'"),
            DATE_TIME.to("Reads text in a [date pattern](#date-patterns), or else as `%Y-%m-%d %H:%M:%S%.f` with a"
                    + " space or a `T`. A date gives its midnight.",
                    "'2030-04-18T09:30:00'.to_datetime().hour()", "9"),
            DATE_TIME.attempt("'2030-04-18'"),
            Builtin.method(Kinds.ANY, "to_string")
                    .returns(Type.STRING)
                    .doc("The value as text. A float has no exponent and no needless `.0`.")
                    .example("[2.0, 'a', #2030-04-18#].to_string()", "'[2, a, 2030-04-18]'")
                    .implementedBy(ConversionMethods::toText),
            Builtin.method(Kinds.ANY, "format")
                    .parameter(Parameter.compiled("style", ConversionMethods::style).with(Trait.LITERAL))
                    .returns(Type.STRING)
                    .doc("The same as `to_string`. The only `style` is `''`.")
                    .example("12.format('')", "'12'")
                    .implementedBy(ConversionMethods::toText));

    private ConversionMethods() {}

    private static Value toText(WorkMeter work, Value value) {
        if (value instanceof StringValue) {
            return value;
        }
        ByteBuilder out = new ByteBuilder(32);
        work.appendText(out, value);
        return work.string(out);
    }

    private static StringValue style(StringValue text) {
        if (!text.isEmpty()) {
            throw new RecordFailure("`format` takes only `\"\"`, but found " + ValueText.quote(text)
                    + "; see `to_fixed`, `pad_left` and `format_date`");
        }
        return text;
    }

    private static Declaration strict(Kinds from, String suffix, Type type, String doc) {
        return Builtin.method(from, "to_" + suffix).returns(type).doc(doc);
    }

    private static Declaration lenient(Kinds from, String suffix, Type type, String unconvertible) {
        return Builtin.method(from, "try_" + suffix)
                .returns(type.orNull())
                .doc("Null where `to_" + suffix + "` would fail.")
                .example(unconvertible + ".try_" + suffix + "()", "null");
    }

    private static RecordFailure failure(Value value, String wanted, String suffix) {
        return new RecordFailure("cannot convert " + Values.describe(value) + " to " + wanted + "; `try_" + suffix
                + "` would give null").withValue(value);
    }

    @FunctionalInterface
    private interface Conversion {
        @Nullable
        Value of(Value value);
    }

    @FunctionalInterface
    private interface DatedConversion {
        @Nullable
        Value of(Value value, DatePattern pattern);
    }

    private record Target(String suffix, Type type, Kinds from, Conversion conversion) {
        Builtin to(String doc, String example, String result) {
            return strict(from, suffix, type, doc).example(example, result).implementedBy(this::orFail);
        }

        Builtin attempt(String unconvertible) {
            return lenient(from, suffix, type, unconvertible).implementedBy(this::orNull);
        }

        private Value orNull(WorkMeter work, Value value) {
            work.chargeFor(value);
            return Objects.requireNonNullElse(conversion.of(value), Value.NULL);
        }

        private Value orFail(WorkMeter work, Value value) {
            Value result = orNull(work, value);
            if (result instanceof NullValue) {
                throw failure(value, Kinds.of(type.kind()).withArticle(), suffix);
            }
            return result;
        }
    }

    /** @param standard the patterns that are tried in turn when the call gives none */
    private record DatedTarget(String suffix, Type type, List<DatePattern> standard, DatedConversion conversion) {
        Builtin to(String doc, String example, String result) {
            return strict(DATE_OR_TEXT, suffix, type, doc).parameter(pattern()).example(example, result)
                    .implementedBy(this::orFail);
        }

        Builtin attempt(String unconvertible) {
            return lenient(DATE_OR_TEXT, suffix, type, unconvertible).parameter(pattern()).implementedBy(this::orNull);
        }

        private Parameter pattern() {
            return Parameter.compiled("pattern", text -> List.of(Dates.pattern(text)))
                    .with(Parameter.Trait.DATE_PATTERN)
                    .optional(standard);
        }

        private Value orNull(WorkMeter work, Value value, List<DatePattern> patterns) {
            work.chargeFor(value);
            for (DatePattern pattern : patterns) {
                work.charge(pattern.toString().length());
                Value result = conversion.of(value, pattern);
                if (result != null) {
                    return result;
                }
            }
            return Value.NULL;
        }

        private Value orFail(WorkMeter work, Value value, List<DatePattern> patterns) {
            Value result = orNull(work, value, patterns);
            if (result instanceof NullValue) {
                String pattern = ValueText.quote(patterns.getFirst().toString());
                throw failure(value, "a " + type + " in the pattern " + pattern, suffix);
            }
            return result;
        }
    }

    /** From one type to another. Each gives Java's null for a value that does not convert. */
    private static final class Conversions {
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
}
