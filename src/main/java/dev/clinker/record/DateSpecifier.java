package dev.clinker.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.DatePiece.Digits;
import dev.clinker.record.DatePiece.Fraction;
import dev.clinker.record.DatePiece.Literal;
import dev.clinker.record.DatePiece.Name;
import dev.clinker.record.DatePiece.Offset;
import dev.clinker.record.DatePiece.OptionalFraction;
import dev.clinker.record.DatePiece.Padding;
import dev.clinker.record.DatePiece.Space;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code %} specifier of date patterns. Each is declared once here, for patterns and for the manual. */
public final class DateSpecifier {
    private static final Name MONTHS = new Name(DateField.MONTH, List.of("January", "February", "March", "April",
            "May", "June", "July", "August", "September", "October", "November", "December"));
    private static final Name WEEKDAYS = new Name(DateField.WEEKDAY,
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"));
    private static final Map<String, DateSpecifier> BY_SPELLING = new LinkedHashMap<>();

    static {
        declare("%Y", "year, in four digits", zeroPadded(DateField.YEAR));
        declare("%y", "last two digits of the year; read as 1970 to 2069", zeroPadded(DateField.YEAR_OF_CENTURY));
        declare("%C", "first two digits of the year", zeroPadded(DateField.CENTURY));
        declare("%m", "month", zeroPadded(DateField.MONTH));
        declare("%B", "month's name", MONTHS);
        declare("%b", "month's name in three letters", MONTHS.abbreviated());
        declare("%d", "day of the month", zeroPadded(DateField.DAY));
        declare("%e", "day of the month, padded with a space", new Digits(DateField.DAY, Padding.SPACES));
        declare("%j", "day of the year", zeroPadded(DateField.DAY_OF_YEAR));
        declare("%A", "weekday's name", WEEKDAYS);
        declare("%a", "weekday's name in three letters", WEEKDAYS.abbreviated());
        declare("%u", "weekday, from 1 for Monday", zeroPadded(DateField.WEEKDAY));
        declare("%w", "weekday, from 0 for Sunday", zeroPadded(DateField.DAYS_SINCE_SUNDAY));
        declare("%G", "year of the ISO week", zeroPadded(DateField.ISO_YEAR));
        declare("%g", "last two digits of `%G`", zeroPadded(DateField.ISO_YEAR_OF_CENTURY));
        declare("%V", "ISO week", zeroPadded(DateField.ISO_WEEK));
        declare("%U", "week, where the year's first Sunday starts week 1", zeroPadded(DateField.WEEK_FROM_SUNDAY));
        declare("%W", "week, where the year's first Monday starts week 1", zeroPadded(DateField.WEEK_FROM_MONDAY));
        declare("%H", "hour, 0 to 23", zeroPadded(DateField.HOUR));
        declare("%k", "hour, 0 to 23, padded with a space", new Digits(DateField.HOUR, Padding.SPACES));
        declare("%I", "hour, 1 to 12", zeroPadded(DateField.CLOCK_HOUR));
        declare("%l", "hour, 1 to 12, padded with a space", new Digits(DateField.CLOCK_HOUR, Padding.SPACES));
        declare("%p", "half of the day", new Name(DateField.HALF_OF_DAY, List.of("AM", "PM")));
        declare("%P", "half of the day, in lower case", new Name(DateField.HALF_OF_DAY, List.of("am", "pm")));
        declare("%M", "minute", zeroPadded(DateField.MINUTE));
        declare("%S", "second", zeroPadded(DateField.SECOND));
        declare("%s", "seconds since the start of 1970", new Digits(DateField.EPOCH_SECOND, Padding.NONE));
        declare("%f", "fraction of the second, as nanoseconds", new Fraction(9));
        declare("%.f", "a point and as long a fraction as is needed, if any", new OptionalFraction());
        for (int digits = 3; digits <= 9; digits += 3) {
            declare("%" + digits + "f", digits + " digits of the fraction", new Fraction(digits));
            declare("%." + digits + "f", "a point and " + digits + " digits", text("."), new Fraction(digits));
        }
        declare("%z", "offset from UTC; either form is read, and zero is written", new Offset("+0000"));
        declare("%:z", "the same with a colon", new Offset("+00:00"));
        declare("%%", "a percent sign", text("%"));
        declare("%n", "a line feed", text("\n"));
        declare("%t", "a tab", text("\t"));
        shorthand("%h", "%b");
        shorthand("%F", "%Y", "-", "%m", "-", "%d");
        shorthand("%T", "%H", ":", "%M", ":", "%S");
        shorthand("%R", "%H", ":", "%M");
        shorthand("%D", "%m", "/", "%d", "/", "%y");
        shorthand("%X", "%T");
        shorthand("%x", "%D");
        shorthand("%r", "%I", ":", "%M", ":", "%S", " ", "%p");
        shorthand("%v", "%e", "-", "%b", "-", "%Y");
        shorthand("%c", "%a", " ", "%b", " ", "%e", " ", "%T", " ", "%Y");
    }

    private final String spelling;
    private final String meaning;
    private final List<DatePiece> pieces;

    private DateSpecifier(String spelling, String meaning, List<DatePiece> pieces) {
        this.spelling = spelling;
        this.meaning = meaning;
        this.pieces = List.copyOf(pieces);
    }

    public static List<DateSpecifier> all() {
        return List.copyOf(BY_SPELLING.values());
    }

    public String spelling() {
        return spelling;
    }

    /** In Markdown. */
    public String meaning() {
        return meaning;
    }

    /** What a specifier stands for, with or without a flag for its padding; null if it is unknown. */
    static @Nullable List<DatePiece> pieces(String spelling) {
        Padding padding = spelling.length() == 3 ? paddingFor(spelling.charAt(1)) : null;
        DateSpecifier specifier = BY_SPELLING.get(padding == null ? spelling : "%" + spelling.charAt(2));
        if (specifier == null) {
            return null;
        }
        if (padding == null) {
            return specifier.pieces;
        }
        DatePiece only = specifier.pieces.size() == 1 ? specifier.pieces.getFirst() : null;
        if (only instanceof Fraction) {
            return List.of(new Digits(DateField.NANO, padding));
        }
        return only instanceof Digits digits ? List.of(new Digits(digits.field(), padding)) : null;
    }

    /** Of text that is all white space, or has none. */
    static DatePiece text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return CodePoints.isWhiteSpace(text.charAt(0)) ? new Space(bytes) : new Literal(bytes);
    }

    private static @Nullable Padding paddingFor(char flag) {
        return switch (flag) {
            case '-' -> Padding.NONE;
            case '_' -> Padding.SPACES;
            case '0' -> Padding.ZEROS;
            default -> null;
        };
    }

    private static DatePiece zeroPadded(DateField field) {
        return new Digits(field, Padding.ZEROS);
    }

    private static void declare(String spelling, String meaning, DatePiece... pieces) {
        BY_SPELLING.put(spelling, new DateSpecifier(spelling, meaning, List.of(pieces)));
    }

    private static void shorthand(String spelling, String... parts) {
        List<DatePiece> pieces = new ArrayList<>();
        for (String part : parts) {
            DateSpecifier known = BY_SPELLING.get(part);
            pieces.addAll(known == null ? List.of(text(part)) : known.pieces);
        }
        BY_SPELLING.put(spelling, new DateSpecifier(spelling, "short for `" + String.join("", parts) + "`", pieces));
    }
}
