package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.MessageSpellings;
import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Selector;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The codes that say, beside a date, how it is spelled. Without them {@code 090326} would be a day of 2009 whether it
 * stands for {@code DDMMYY} or for a time of day.
 *
 * @param slots by segment id
 * @param layouts by code, those that the {@linkplain MessageSpellings usual spellings} would misread
 * @param ofNoDay matches the codes of months, times, periods and the like
 */
public record DateCodes(Map<String, Slot> slots, Map<String, String> layouts, Pattern ofNoDay) {
    private static final Pattern STAMP = Pattern.compile("(\\d+)([+-]\\d\\d(?:\\d\\d)?)?");

    /** Where a segment has its date, and where the code. */
    public record Slot(Position date, Position code) {}

    /** The path's selector, which gives the ISO spelling of any date that its code explains. */
    Selector respelling(SegmentPath path, Kind kind) {
        Slot slot = slots.get(path.target().ids().getFirst());
        if (slot == null || !(path.selector() instanceof Position read) || !isAt(read, slot.date())) {
            return path.selector();
        }
        return (segment, test) -> read.anyValue(segment, item -> test.test(
                item instanceof StringValue text && slot.code().first(segment) instanceof StringValue code
                        ? respelled(text, code.toString(), kind)
                        : item));
    }

    private static boolean isAt(Position one, Position other) {
        return one.element() == other.element() && Math.max(1, one.component()) == Math.max(1, other.component());
    }

    private StringValue respelled(StringValue text, String code, Kind kind) {
        String layout = layouts.get(code);
        if (layout == null && ofNoDay.matcher(code).matches()) {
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
