package dev.clinker.format.convert;

import dev.clinker.format.schema.FileSpellings.DayOrder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import java.time.Month;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of a date that need no {@code format}. The year has four digits. It comes first, or the month is a
 * word, or else the value or its file shows whether the day or the month comes first.
 */
final class StandardDates {
    private static final List<Pattern> DAYS = List.of(
            Pattern.compile("(?<year>\\d{4})([-/.])(?<month>\\d{1,2})\\2(?<day>\\d{1,2})"),
            Pattern.compile("(?<year>\\d{4})(?<month>\\d{2})(?<day>\\d{2})(?![-+Z])"),
            Pattern.compile("(?<day>\\d{1,2})\\.(?<month>\\d{1,2})\\.(?<year>\\d{4})"),
            Pattern.compile("(?<day>\\d{1,2})([- /])(?<month>[A-Za-z]{3,9})\\2(?<year>\\d{4})"),
            Pattern.compile("(?<month>[A-Za-z]{3,9}) (?<day>\\d{1,2}),? (?<year>\\d{4})"));
    private static final Pattern EITHER_ORDER = Pattern
            .compile("^(?<first>\\d{1,2})(?<mark>[-/])(?<second>\\d{1,2})\\k<mark>(?<year>\\d{4})");
    private static final Pattern LEADING_PAIR = Pattern.compile("^(\\d{1,2})([-/.])(\\d{1,2})(?=\\2)");
    private static final String OFFSET = "(?<sign>[+-])(?<hours>[01]\\d|2[0-3])(?::?(?<minutes>[0-5]\\d))?";
    private static final Pattern TIME = Pattern.compile("(?:T|,? )(?<hour>\\d{1,2}):(?<minute>\\d{2})"
            + "(?::(?<second>\\d{2})(?:\\.(?<fraction>\\d{1,9}))?)?"
            + "(?:\\p{Zs}?(?<half>[AaPp])(?:[Mm]|\\.[Mm]\\.))?"
            + "(?<zone> ?Z| UTC| GMT|(?: UTC| GMT| )?" + OFFSET + ")?");
    /** Without a colon, what follows a hyphen is as likely a time of day. */
    private static final Pattern ZONE_ALONE = Pattern
            .compile(" ?Z| UTC| GMT| ?[+-](?:0\\d|1[0-4]):[0-5]\\d|(?: -| ?\\+)(?:0\\d|1[0-4])[0-5]\\d");
    private static final Pattern COMPACT = Pattern.compile("(\\d{8})(\\d{2})(\\d{2})(\\d{2})");
    private static final int MONTHS = 12;
    private static final int HOURS_OF_A_CLOCK = 12;

    private StandardDates() {}

    /** @param zoned whether the text gave its time an offset, by which {@code time} has been moved to UTC */
    record Moment(DateTimeValue time, boolean zoned) {}

    /** @param order while it is unsettled, a text is read only if it has one reading */
    static @Nullable Moment read(String written, DayOrder order) {
        Matcher either = EITHER_ORDER.matcher(written);
        if (either.lookingAt()) {
            DateValue date = inOrder(number(either, "year"), number(either, "first"), number(either, "second"), order);
            return date == null ? null : withTime(date, written.substring(either.end()));
        }
        Matcher compact = COMPACT.matcher(written);
        String text = compact.matches() ? compact.replaceFirst("$1T$2:$3:$4") : written;
        for (Pattern spelling : DAYS) {
            Matcher day = spelling.matcher(text);
            if (day.lookingAt()) {
                DateValue date = IsoDates.day(number(day, "year"), month(day.group("month")), number(day, "day"));
                return date == null ? null : withTime(date, text.substring(day.end()));
            }
        }
        return null;
    }

    /** The only order in which the text can be read; unsettled if both would do, or neither. */
    static DayOrder orderShownBy(String text) {
        if (!EITHER_ORDER.matcher(text).lookingAt()) {
            return DayOrder.UNSETTLED;
        }
        boolean dayFirst = read(text, DayOrder.DAY_FIRST) != null;
        boolean monthFirst = read(text, DayOrder.MONTH_FIRST) != null;
        if (dayFirst == monthFirst) {
            return DayOrder.UNSETTLED;
        }
        return dayFirst ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    }

    /** Text that does not start with a day and a month stays as it is. */
    static String swapDayAndMonth(String text) {
        return LEADING_PAIR.matcher(text).replaceFirst("$3$2$1");
    }

    private static @Nullable DateValue inOrder(int year, int first, int second, DayOrder order) {
        if (order == DayOrder.UNSETTLED && first != second && first <= MONTHS && second <= MONTHS) {
            return null;
        }
        boolean dayFirst = order == DayOrder.UNSETTLED ? first > MONTHS : order == DayOrder.DAY_FIRST;
        return dayFirst ? IsoDates.day(year, second, first) : IsoDates.day(year, first, second);
    }

    private static @Nullable Moment withTime(DateValue date, String text) {
        if (text.isEmpty() || ZONE_ALONE.matcher(text).matches()) {
            return new Moment(DateTimeValue.atMidnight(date), false);
        }
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return null;
        }
        String fraction = time.group("fraction");
        int nano = fraction == null ? 0 : Integer.parseInt(StringUtils.rightPad(fraction, 9, '0'));
        DateTimeValue local = IsoDates.at(date, hour(time), number(time, "minute"), number(time, "second"), nano);
        if (local == null) {
            return null;
        }
        int offset = number(time, "hours") * 3600 + number(time, "minutes") * 60;
        long second = local.epochSecond() + ("-".equals(time.group("sign")) ? offset : -offset);
        boolean zoned = time.group("zone") != null;
        return DateTimeValue.inRange(second) ? new Moment(new DateTimeValue(second, nano), zoned) : null;
    }

    /** From 0 to 23, or -1 for an hour that has {@code AM} or {@code PM} and is on no clock. */
    private static int hour(Matcher time) {
        int hour = number(time, "hour");
        String half = time.group("half");
        if (half == null) {
            return hour;
        }
        if (hour < 1 || hour > HOURS_OF_A_CLOCK) {
            return -1;
        }
        return hour % HOURS_OF_A_CLOCK + (half.equalsIgnoreCase("p") ? HOURS_OF_A_CLOCK : 0);
    }

    /** From 1; 0 for a word that is no month. */
    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (text.equalsIgnoreCase(month.name()) || text.equalsIgnoreCase(month.name().substring(0, 3))) {
                return month.getValue();
            }
        }
        return 0;
    }

    private static int number(Matcher matcher, String group) {
        String digits = matcher.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
