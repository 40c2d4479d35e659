package dev.clinker.format.convert;

import dev.clinker.format.schema.FileSpellings.DayOrder;
import dev.clinker.record.CivilDates;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.Words;
import org.jspecify.annotations.Nullable;

/**
 * The spellings that programs write, read straight from bytes. Tuned. Null means only "not one of these":
 * {@link StandardDates} reads them all too, and has the last word.
 */
final class IsoDates {
    private static final int COMPACT_DATE = "20310709".length();
    private static final int DATE = "2031-07-09".length();
    private static final int COMPACT_DATE_TIME = "20310709080500".length();
    private static final int DATE_TIME = "2031-07-09T08:05:00".length();
    private static final int NANO_DIGITS = 9;

    private IsoDates() {}

    static @Nullable DateValue date(byte[] bytes, int start, int end) {
        return boxed(epochDay(bytes, start, end));
    }

    /** The same without an object; else {@link CivilDates#NO_DAY}. */
    static int epochDay(byte[] bytes, int start, int end) {
        if (end - start == DATE && bytes[start + 4] == '-' && bytes[start + 7] == '-') {
            long dashed = Words.get(bytes, start);
            long last = Words.get(bytes, start + 2);
            return epochDay((dashed & 0xFFFFFFFFL) | ((dashed >>> 8) & 0xFFFF00000000L) | (last & 0xFFFF000000000000L));
        }
        return end - start == COMPACT_DATE ? epochDay(Words.get(bytes, start)) : CivilDates.NO_DAY;
    }

    /** From text such as {@code 09/07/2031}, where its dots or the file's {@code order} say which is the day. */
    static @Nullable DateValue yearLast(byte[] bytes, int start, int end, DayOrder order) {
        if (end - start != DATE || bytes[start + 2] != bytes[start + 5]) {
            return null;
        }
        byte mark = bytes[start + 2];
        if (mark != '.' && (order == DayOrder.UNSETTLED || (mark != '/' && mark != '-'))) {
            return null;
        }
        int first = digits(bytes, start, 2);
        int second = digits(bytes, start + 3, 2);
        int year = digits(bytes, start + 6, 4);
        return mark == '.' || order == DayOrder.DAY_FIRST ? day(year, second, first) : day(year, first, second);
    }

    static @Nullable DateTimeValue dateTime(byte[] bytes, int start, int end) {
        if (end - start == COMPACT_DATE_TIME) {
            return at(date(bytes, start, start + COMPACT_DATE), digits(bytes, start + 8, 2),
                    digits(bytes, start + 10, 2), digits(bytes, start + 12, 2), 0);
        }
        if (end - start < DATE_TIME || (bytes[start + DATE] != 'T' && bytes[start + DATE] != ' ')
                || bytes[start + 13] != ':' || bytes[start + 16] != ':') {
            return null;
        }
        int nano = fraction(bytes, start + DATE_TIME, bytes[end - 1] == 'Z' ? end - 1 : end);
        return at(date(bytes, start, start + DATE), digits(bytes, start + 11, 2), digits(bytes, start + 14, 2),
                digits(bytes, start + 17, 2), nano);
    }

    /** The day, or null if there is none such. */
    static @Nullable DateValue day(int year, int month, int day) {
        return boxed(CivilDates.epochDay(year, month, day));
    }

    private static @Nullable DateValue boxed(int epochDay) {
        return epochDay == CivilDates.NO_DAY ? null : new DateValue(epochDay);
    }

    /** From the text {@code CCYYMMDD} as a word. */
    private static int epochDay(long text) {
        long digits = text ^ (Words.EACH_BYTE * '0');
        if (((Words.atLeast(digits, 10) | digits) & Words.HIGH_BITS) != 0) {
            return CivilDates.NO_DAY;
        }
        long pairs = digits * 10 + (digits >>> 8);
        return CivilDates.epochDay(pair(pairs, 0) * 100 + pair(pairs, 1), pair(pairs, 2), pair(pairs, 3));
    }

    private static int pair(long pairs, int index) {
        return (int) (pairs >>> (Short.SIZE * index)) & 0xFF;
    }

    /** The moment, or null if there is none such. */
    static @Nullable DateTimeValue at(@Nullable DateValue date, int hour, int minute, int second, int nano) {
        if (date == null || (hour | minute | second | nano) < 0 || hour > 23 || minute > 59 || second > 59) {
            return null;
        }
        long midnight = (long) date.epochDay() * DateTimeValue.SECONDS_PER_DAY;
        return new DateTimeValue(midnight + hour * 3600L + minute * 60L + second, nano);
    }

    /** Nanoseconds from nothing, or from a point and its digits; else -1. */
    private static int fraction(byte[] bytes, int start, int end) {
        if (start >= end) {
            return 0;
        }
        int count = end - start - 1;
        int nano = bytes[start] == '.' && count >= 1 && count <= NANO_DIGITS ? digits(bytes, start + 1, count) : -1;
        for (int i = count; i < NANO_DIGITS && nano > 0; i++) {
            nano *= 10;
        }
        return nano;
    }

    /** The number in so many digits, or -1. */
    private static int digits(byte[] bytes, int start, int count) {
        int number = 0;
        for (int i = start; i < start + count; i++) {
            int digit = bytes[i] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }
}
