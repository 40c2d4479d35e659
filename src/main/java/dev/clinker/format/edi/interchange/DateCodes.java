package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The codes that say, beside a date, how it is spelled. Without them {@code 090326} would be a day of 2009 whether it
 * stands for {@code DDMMYY} or for a time of day.
 *
 * @param slots by segment id
 * @param layouts by code, those that the {@linkplain MessageSpellings usual spellings} would misread
 * @param ranges the codes of two days, or two times with their days
 * @param ofNoDay matches the codes of months, times, periods and the like
 */
public record DateCodes(Map<String, Slot> slots, Map<String, String> layouts, Set<String> ranges, Pattern ofNoDay) {
    private static final int SHORTEST_DAY = "YYMMDD".length();
    private static final Pattern STAMP = Pattern.compile("(\\d+)([+-]\\d\\d(?:\\d\\d)?)?");

    /** Where a segment has its date, and where the code. */
    public record Slot(Position date, Position code) {}

    /** Gives the first or the last day of a range, and any other value as it is. */
    private record RangeEnd(Selector range, boolean isLast, Predicate<Segment> isCodedRange) implements Selector {
        private static final Pattern HYPHENATED = Pattern.compile("(\\d{6,})-(\\d{6,})");

        @Override
        public boolean anyValue(Segment segment, Predicate<Value> test) {
            return range.anyValue(segment,
                    item -> test.test(item instanceof StringValue text ? end(text, segment) : item));
        }

        private StringValue end(StringValue range, Segment segment) {
            String text = range.toString();
            Matcher ends = HYPHENATED.matcher(text);
            if (ends.matches()) {
                return StringValue.of(ends.group(isLast ? 2 : 1));
            }
            if (!isCodedRange.test(segment)) {
                return range;
            }
            // EDIFACT's senders leave the hyphen out.
            int half = text.length() / 2;
            if (text.length() % 2 != 0 || half < SHORTEST_DAY || !StringUtils.isNumeric(text)) {
                throw new RecordFailure(
                        ValueText.quote(range) + " has the format code of a range, but is not two dates");
            }
            return StringValue.of(isLast ? text.substring(half) : text.substring(0, half));
        }
    }

    /** For the steps {@code from} and {@code to}, after those to an item of a segment with this id. */
    Selector endOf(String id, Selector item, boolean isLast) {
        Position code = codeBeside(id, item);
        return new RangeEnd(item, isLast,
                segment -> code != null && ranges.contains(ControlNumbers.text(code.first(segment))));
    }

    /** The path's selector, which gives the ISO spelling of any date that its code explains. */
    Selector respelling(SegmentPath path, Kind kind) {
        Selector dates = path.selector();
        Position codes = codeBeside(path.target().ids().getFirst(),
                dates instanceof RangeEnd end ? end.range() : dates);
        if (codes == null) {
            return dates;
        }
        return (segment, test) -> dates.anyValue(segment, item -> test.test(
                item instanceof StringValue text && codes.first(segment) instanceof StringValue code
                        ? respelled(text, code.toString(), kind, dates instanceof RangeEnd)
                        : item));
    }

    /** Where the item has its format code; null if it has none. */
    private @Nullable Position codeBeside(String id, Selector item) {
        Slot slot = slots.get(id);
        return slot != null && item instanceof Position read && isAt(read, slot.date()) ? slot.code() : null;
    }

    private static boolean isAt(Position one, Position other) {
        return one.element() == other.element() && Math.max(1, one.component()) == Math.max(1, other.component());
    }

    private StringValue respelled(StringValue text, String code, Kind kind, boolean isEnd) {
        String layout = layouts.get(code);
        boolean isRange = ranges.contains(code);
        if (isRange && !isEnd && text.byteLength() >= 2 * SHORTEST_DAY) {
            throw MessageSpellings.isRange(text);
        }
        if (layout == null && !isRange && ofNoDay.matcher(code).matches()) {
            throw new RecordFailure("%s has the format code `%s`, which is not that of a calendar day; %s".formatted(
                    ValueText.quote(text), code, "read it as a `string`, or give the column a `format`"));
        }
        Matcher stamp = STAMP.matcher(text.toString());
        // Senders do give the wrong code, and then most often to a date with its century.
        if (layout == null || !stamp.matches() || stamp.group(1).length() != layout.length()) {
            return text;
        }
        String digits = stamp.group(1);
        String day = part(digits, layout, "CC") + part(digits, layout, "YY") + part(digits, layout, "MM")
                + part(digits, layout, "DD");
        StringBuilder iso = new StringBuilder(MessageSpellings.withCentury(day)).insert(4, '-').insert(7, '-');
        if (kind == Kind.DATE_TIME && layout.contains("hh")) {
            iso.append('T').append(part(digits, layout, "hh")).append(':').append(part(digits, layout, "mm"));
            iso.append(layout.contains("ss") ? ":" + part(digits, layout, "ss") : "");
            iso.append(Objects.toString(stamp.group(2), ""));
        }
        return StringValue.of(iso.toString());
    }

    /** Empty if the layout does not have it. */
    private static String part(String digits, String layout, String letters) {
        int at = layout.indexOf(letters);
        return at < 0 ? "" : digits.substring(at, at + letters.length());
    }
}
