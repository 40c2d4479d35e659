package dev.clinker.plan.config;

import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.yaml.Literal;
import dev.clinker.yaml.Shape;
import dev.clinker.yaml.Shapes;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;

/** The kinds of variables, and which YAML values are of them, whether a default or a job gives the value. */
public final class VariableValues {
    static final Shape<Kind> KINDS = Shapes
            .oneOf(List.of(Kind.STRING, Kind.INT, Kind.FLOAT, Kind.DECIMAL, Kind.BOOL, Kind.DATE, Kind.DATE_TIME),
                    Kind::toString)
            .or("datetime", Kind.DATE_TIME);

    private VariableValues() {}

    /** As {@link #convert(Value, Kind)}. A decimal is read from the digits of a number or a string. */
    public static Optional<Value> convert(Literal written, Kind kind) {
        String text = written.text();
        if (kind != Kind.DECIMAL || text == null) {
            return convert(written.value(), kind);
        }
        StringValue digits = StringValue.of(text);
        return Optional.ofNullable(NumberText.parseDecimal(digits.bytes(), digits.start(), digits.end()));
    }

    /** Nothing if the value is of another kind. Null is of none. */
    public static Optional<Value> convert(Value written, Kind kind) {
        if (written.kind() == kind) {
            return Optional.of(written);
        }
        if (kind == Kind.FLOAT && written instanceof IntValue(long whole)) {
            return Optional.of(new FloatValue((double) whole));
        }
        if (written instanceof StringValue text && (kind == Kind.DATE || kind == Kind.DATE_TIME)) {
            return kind == Kind.DATE ? date(text.toString()) : dateTime(text.toString());
        }
        return Optional.empty();
    }

    /** Ends the sentence "it must be …". */
    public static String expected(Kind kind) {
        return switch (kind) {
            case STRING -> "a `string`, in quotes if it looks like a number";
            case INT -> "an `int`, such as `42`";
            case FLOAT -> "a `float`, such as `2.5`";
            case DECIMAL -> "a `decimal`, such as `19.90`";
            case BOOL -> "a `bool`, `true` or `false`";
            case DATE -> "a `date`, such as `2031-04-09`";
            case DATE_TIME -> "a `date_time`, such as `2031-04-09T17:05:30`";
            case NULL, ARRAY, MAP, NUMERIC, ANY, ERROR -> throw new IllegalArgumentException(kind.toString());
        };
    }

    private static Optional<Value> date(String text) {
        try {
            LocalDate date = LocalDate.parse(text);
            return DateValue.inRange(date.toEpochDay()) ? Optional.of(DateValue.of(date)) : Optional.empty();
        } catch (DateTimeException notIso) {
            return Optional.empty();
        }
    }

    /** As in a source, a time with an offset moves to UTC and a date alone is midnight. */
    private static Optional<Value> dateTime(String text) {
        String iso = text.contains(":") ? text.replace(' ', 'T') : text + "T00:00";
        try {
            Instant time = DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(iso, Instant::from);
            return DateTimeValue.inRange(time.getEpochSecond())
                    ? Optional.of(new DateTimeValue(time.getEpochSecond(), time.getNano()))
                    : Optional.empty();
        } catch (DateTimeException notIso) {
            return Optional.empty();
        }
    }
}
