package dev.clinker.record;

import java.time.LocalDate;

/** A Gregorian day in the years 0 to 9999, counted from 1970-01-01. Whoever computes one checks the range. */
public record DateValue(int epochDay) implements Value {
    public static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
    public static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    public static DateValue of(LocalDate date) {
        return new DateValue((int) date.toEpochDay());
    }

    public static boolean inRange(long epochDay) {
        return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
    }

    public LocalDate toLocalDate() {
        return LocalDate.ofEpochDay(epochDay);
    }

    @Override
    public Kind kind() {
        return Kind.DATE;
    }
}
