package dev.clinker.record;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * What a pattern has read from one text. Some of the fields are enough to name a moment; every other one must then
 * agree with it.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every field of every date that is read.
final class DateFields {
    /** Two-digit years from here on are in the 1900s. */
    private static final int PIVOT_YEAR = 70;

    private static final DateField[] FIELDS = DateField.values();
    /** A moment that is built from these alone cannot disagree with them. */
    private static final int PLAIN = bit(DateField.YEAR) | bit(DateField.MONTH) | bit(DateField.DAY)
            | bit(DateField.HOUR) | bit(DateField.MINUTE) | bit(DateField.SECOND) | bit(DateField.NANO);

    /** By the ordinal of each field, and 0 for one that was not read. */
    private final long[] values = new long[FIELDS.length];
    /** A {@link #bit} for each field that was read. */
    private int read;
    private int offsetSeconds;

    /** False if the value is out of the field's range, or contradicts an earlier one. */
    boolean set(DateField field, long value) {
        boolean contradicts = has(field) && values[field.ordinal()] != value;
        values[field.ordinal()] = value;
        read |= bit(field);
        return field.allows(value) && !contradicts;
    }

    void setOffset(int seconds) {
        offsetSeconds = seconds;
    }

    @Nullable
    DateValue toDate() {
        LocalDateTime local = has(DateField.EPOCH_SECOND) ? fromEpochSecond() : midnight();
        if (local == null || !agreeWith(local, false)) {
            return null;
        }
        long day = local.toLocalDate().toEpochDay();
        return DateValue.inRange(day) ? new DateValue((int) day) : null;
    }

    @Nullable
    DateTimeValue toDateTime() {
        LocalDateTime local = has(DateField.EPOCH_SECOND) ? fromEpochSecond() : fromDayAndTime();
        if (local == null || !agreeWith(local, true)) {
            return null;
        }
        long second = local.toEpochSecond(ZoneOffset.UTC) - offsetSeconds;
        return DateTimeValue.inRange(second) ? new DateTimeValue(second, get(DateField.NANO)) : null;
    }

    private LocalDateTime fromEpochSecond() {
        long second = values[DateField.EPOCH_SECOND.ordinal()] + offsetSeconds;
        return LocalDateTime.ofEpochSecond(second, get(DateField.NANO), ZoneOffset.UTC);
    }

    private @Nullable LocalDateTime midnight() {
        LocalDate day = day();
        return day == null ? null : day.atStartOfDay();
    }

    private @Nullable LocalDateTime fromDayAndTime() {
        LocalDate day = day();
        boolean hasHour = has(DateField.HOUR) || (has(DateField.CLOCK_HOUR) && has(DateField.HALF_OF_DAY));
        if (day == null || !hasHour || !has(DateField.MINUTE)) {
            return null;
        }
        int hour = has(DateField.HOUR)
                ? get(DateField.HOUR)
                : get(DateField.CLOCK_HOUR) % 12 + 12 * (get(DateField.HALF_OF_DAY) - 1);
        return day.atTime(hour, get(DateField.MINUTE), get(DateField.SECOND), get(DateField.NANO));
    }

    private @Nullable LocalDate day() {
        int year = year(DateField.YEAR, DateField.YEAR_OF_CENTURY);
        if (year >= 0 && has(DateField.MONTH) && has(DateField.DAY)) {
            Month month = Month.of(get(DateField.MONTH));
            int day = get(DateField.DAY);
            return day <= month.length(Year.isLeap(year)) ? LocalDate.of(year, month, day) : null;
        }
        if (year >= 0 && has(DateField.DAY_OF_YEAR)) {
            return LocalDate.of(year, 1, 1).plusDays(get(DateField.DAY_OF_YEAR) - 1L);
        }
        return isoWeekDate();
    }

    private @Nullable LocalDate isoWeekDate() {
        int year = year(DateField.ISO_YEAR, DateField.ISO_YEAR_OF_CENTURY);
        if (year < 0 || !has(DateField.ISO_WEEK) || !(has(DateField.WEEKDAY) || has(DateField.DAYS_SINCE_SUNDAY))) {
            return null;
        }
        int sinceMonday = (get(has(DateField.WEEKDAY) ? DateField.WEEKDAY : DateField.DAYS_SINCE_SUNDAY) + 6) % 7;
        LocalDate firstMonday = LocalDate.of(year, 1, 4).with(DayOfWeek.MONDAY);
        return firstMonday.plusWeeks(get(DateField.ISO_WEEK) - 1L).plusDays(sinceMonday);
    }

    /** The year, or -1 if none was read. */
    private int year(DateField whole, DateField lastDigits) {
        if (has(whole)) {
            return get(whole);
        }
        if (!has(lastDigits)) {
            return -1;
        }
        if (has(DateField.CENTURY)) {
            return 100 * get(DateField.CENTURY) + get(lastDigits);
        }
        return get(lastDigits) + (get(lastDigits) < PIVOT_YEAR ? 2000 : 1900);
    }

    /** Also catches a day 366 or a week 53 that ran over into the next year. */
    private boolean agreeWith(LocalDateTime local, boolean timeToo) {
        if ((read & ~PLAIN) == 0) {
            return true;
        }
        for (DateField field : FIELDS) {
            boolean counts = field.isOfDay() || (timeToo && field != DateField.EPOCH_SECOND);
            if (counts && has(field) && field.of(local) != values[field.ordinal()]) {
                return false;
            }
        }
        return true;
    }

    private boolean has(DateField field) {
        return (read & bit(field)) != 0;
    }

    private int get(DateField field) {
        return (int) values[field.ordinal()];
    }

    private static int bit(DateField field) {
        return 1 << field.ordinal();
    }
}
