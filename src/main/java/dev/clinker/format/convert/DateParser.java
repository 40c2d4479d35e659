package dev.clinker.format.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.convert.StandardDates.Moment;
import dev.clinker.format.schema.DateFormat;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a date or a date_time: by the column's {@code format} alone, or else by the pipeline's and the standard. */
final class DateParser implements Parser {
    private final Kind kind;
    private final @Nullable DateFormat format;
    private final DatePattern[] pipelinePatterns;
    private final Parser dayNumbers;

    DateParser(Kind kind, @Nullable DateFormat format, List<DatePattern> pipelinePatterns, Separators separators) {
        this.kind = kind;
        this.format = format;
        this.pipelinePatterns = pipelinePatterns.toArray(DatePattern[]::new);
        this.dayNumbers = new NumberParser(Kind.FLOAT, separators, null, null);
    }

    @Override
    public @Nullable Value parse(byte[] bytes, int start, int end) {
        if (format != null) {
            return switch (format) {
                case DateFormat.Strftime(DatePattern pattern) -> parse(pattern, bytes, start, end);
                case DateFormat.Serial serial -> parseSerial(bytes, start, end);
            };
        }
        for (DatePattern pattern : pipelinePatterns) {
            Value value = parse(pattern, bytes, start, end);
            if (value != null) {
                return value;
            }
        }
        Value iso = kind == Kind.DATE ? IsoDates.date(bytes, start, end) : IsoDates.dateTime(bytes, start, end);
        return iso != null ? iso : parseStandard(new String(bytes, start, end - start, UTF_8));
    }

    /** A date column takes a moment only if nothing is lost. */
    @Override
    public @Nullable Value fit(Value value) {
        if (kind == Kind.DATE && value instanceof DateTimeValue time) {
            return time.secondOfDay() == 0 && time.nano() == 0 ? time.date() : null;
        }
        return value;
    }

    @Override
    public String explain(StringValue text) {
        if (format != null) {
            return "is not " + Nouns.of(kind) + " in the column's `format`, `" + format + "`";
        }
        if (StandardDates.read(text.toString()) != null) {
            return "has a time or an offset, which a date would lose; declare the column as `date_time`, or give it "
                    + "a `format`";
        }
        String example = kind == Kind.DATE ? "%d/%m/%Y" : "%d/%m/%Y %H:%M";
        return "is not " + Nouns.of(kind) + " that exists and can be read in only one way; give the column a "
                + "`format`, such as `" + example + "` or `serial`";
    }

    private @Nullable Value parse(DatePattern pattern, byte[] bytes, int start, int end) {
        return kind == Kind.DATE ? pattern.parseDate(bytes, start, end) : pattern.parseDateTime(bytes, start, end);
    }

    private @Nullable Value parseSerial(byte[] bytes, int start, int end) {
        DateTimeValue time = dayNumbers.parse(bytes, start, end) instanceof FloatValue days
                ? SerialDates.toDateTime(days.value(), SerialDates.DAY_ZERO)
                : null;
        return time == null ? null : fit(time);
    }

    private @Nullable Value parseStandard(String text) {
        Moment moment = StandardDates.read(text);
        return moment == null || (moment.zoned() && kind == Kind.DATE) ? null : fit(moment.time());
    }
}
