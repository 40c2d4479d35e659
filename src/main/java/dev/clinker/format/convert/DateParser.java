package dev.clinker.format.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.schema.DateFormat;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FileSpellings.DayOrder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.Kind;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a date or a date_time: by the column's {@code format} alone, or else by the pipeline's and the standard. */
final class DateParser implements ValueParser {
    private final Kind kind;
    private final @Nullable DateFormat format;
    private final DatePattern[] pipelinePatterns;
    private final DayOrder order;
    private final ValueParser dayNumbers;

    DateParser(DeclaredColumn column, List<DatePattern> pipelinePatterns, Separators separators, DayOrder order) {
        this.kind = column.type().kind();
        this.format = column.format();
        this.pipelinePatterns = pipelinePatterns.toArray(DatePattern[]::new);
        this.order = order;
        this.dayNumbers = new NumberParser(column.withType(Type.FLOAT), separators, null);
    }

    @Override
    public @Nullable Value parse(byte[] bytes, int start, int end) {
        if (format != null) {
            return switch (format) {
                case DateFormat.Strftime(DatePattern pattern) -> parse(pattern, bytes, start, end);
                case DateFormat.Serial serial -> parseSerial(bytes, start, end);
            };
        }
        Value patterned = null;
        for (DatePattern pattern : pipelinePatterns) {
            Value value = parse(pattern, bytes, start, end);
            if (value != null && patterned != null && !value.equals(patterned)) {
                return null;
            }
            patterned = value == null ? patterned : value;
        }
        if (patterned != null) {
            return patterned;
        }
        Value common = kind == Kind.DATE ? IsoDates.date(bytes, start, end) : IsoDates.dateTime(bytes, start, end);
        if (common == null && kind == Kind.DATE && pipelinePatterns.length == 0) {
            common = IsoDates.yearLast(bytes, start, end, order);
        }
        return common != null ? common : parseStandard(new String(bytes, start, end - start, UTF_8));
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
            return "is not " + TypeNames.of(kind) + " in the column's `format`, `" + format + "`";
        }
        String written = text.toString();
        List<String> fitting = patternsThatRead(written);
        if (!fitting.isEmpty()) {
            return "has several readings under `date_formats`, by " + NameList.quoted(fitting) + "; keep one of these "
                    + "patterns, or give the column a `format`";
        }
        if (isAgainstPatterns(written)) {
            return "does not have its day and month in the order of `date_formats`; give the column a `format`";
        }
        if (StandardDates.read(written, order) != null) {
            return "has a time or an offset, which a date would lose; declare the column as `date_time`, or give it "
                    + "a `format`";
        }
        if (order != DayOrder.UNSETTLED && StandardDates.orderShownBy(written) != DayOrder.UNSETTLED) {
            return "does not have the " + (order == DayOrder.DAY_FIRST ? "day" : "month") + " first, as the column's "
                    + "first records do; mend it, or give the column a `format`";
        }
        String example = kind == Kind.DATE ? "%d/%m/%Y" : "%d/%m/%Y %H:%M";
        return "is not " + TypeNames.of(kind) + " that exists and can be read in only one way; give the column a "
                + "`format`, such as `" + example + "` or `serial`";
    }

    /** The order that the text shows its file to have. A text that the pipeline's patterns speak for shows none. */
    DayOrder orderShownBy(String text) {
        DayOrder shown = StandardDates.orderShownBy(text);
        boolean isOwn = shown != DayOrder.UNSETTLED && patternsThatRead(text).isEmpty() && !isAgainstPatterns(text);
        return isOwn ? shown : DayOrder.UNSETTLED;
    }

    /** Whether a pattern reads the text with its day and month swapped. Reading it would mix the two orders. */
    private boolean isAgainstPatterns(String text) {
        return pipelinePatterns.length > 0 && !patternsThatRead(StandardDates.swapDayAndMonth(text)).isEmpty();
    }

    private List<String> patternsThatRead(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return Stream.of(pipelinePatterns)
                .filter(pattern -> parse(pattern, bytes, 0, bytes.length) != null)
                .map(DatePattern::toString)
                .toList();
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
        StandardDates.Moment moment = isAgainstPatterns(text) ? null : StandardDates.read(text, order);
        return moment == null || (moment.zoned() && kind == Kind.DATE) ? null : fit(moment.time());
    }
}
