package dev.clinker.record;

import static dev.clinker.record.NumberText.afterDigits;

import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;

/** One step of a {@link DatePattern}, which can write its part of a date and read it back. */
sealed interface DatePiece {
    int NO_MATCH = -1;

    void write(ByteBuilder out, LocalDateTime time);

    /** Reads from {@code start} into {@code fields}, and gives the position after it or {@link #NO_MATCH}. */
    int read(byte[] bytes, int start, int end, DateFields fields);

    record Literal(byte[] text) implements DatePiece {
        @Override
        public void write(ByteBuilder out, LocalDateTime time) {
            out.append(text);
        }

        @Override
        public int read(byte[] bytes, int start, int end, DateFields fields) {
            int after = start + text.length;
            return after <= end && Arrays.equals(bytes, start, after, text, 0, text.length) ? after : NO_MATCH;
        }
    }

    record Space(byte[] text) implements DatePiece {
        @Override
        public void write(ByteBuilder out, LocalDateTime time) {
            out.append(text);
        }

        @Override
        public int read(byte[] bytes, int start, int end, DateFields fields) {
            return CodePoints.trimStart(bytes, start, end);
        }
    }

    enum Padding {
        NONE,
        SPACES,
        ZEROS
    }

    record Digits(DateField field, Padding padding) implements DatePiece {
        @Override
        public void write(ByteBuilder out, LocalDateTime time) {
            long value = field.of(time);
            if (padding != Padding.NONE) {
                long bound = 10;
                for (int digits = 1; digits < field.width() && value >= 0; digits++, bound *= 10) {
                    if (value < bound) {
                        out.append(padding == Padding.ZEROS ? '0' : ' ');
                    }
                }
            }
            ValueText.appendInt(out, value);
        }

        @Override
        public int read(byte[] bytes, int start, int end, DateFields fields) {
            int first = start;
            while (padding == Padding.SPACES && first < end && bytes[first] == ' ') {
                first++;
            }
            boolean negative = field == DateField.EPOCH_SECOND && first < end && bytes[first] == '-';
            int width = Math.max(field.width() - (first - start), 1);
            first += negative ? 1 : 0;
            int after = afterDigits(bytes, first, Math.min(end, first + width));
            long size = number(bytes, first, after);
            // Else `4/15/91` would be in the year 91.
            boolean isYear = field == DateField.YEAR || field == DateField.ISO_YEAR;
            int least = isYear && padding != Padding.NONE ? width : 1;
            return after - first >= least && fields.set(field, negative ? -size : size) ? after : NO_MATCH;
        }
    }

    /**
     * A month, a weekday or a half of the day.
     *
     * @param names by the field's value, from 1. The first three letters of one are read as well.
     */
    record Name(DateField field, List<String> names) implements DatePiece {
        private static final int ABBREVIATED = 3;

        Name abbreviated() {
            return new Name(field, names.stream().map(name -> name.substring(0, ABBREVIATED)).toList());
        }

        @Override
        public void write(ByteBuilder out, LocalDateTime time) {
            out.append(names.get((int) field.of(time) - 1));
        }

        @Override
        public int read(byte[] bytes, int start, int end, DateFields fields) {
            for (int i = 0; i < names.size(); i++) {
                String name = names.get(i);
                int matched = 0;
                while (matched < name.length() && start + matched < end
                        && (bytes[start + matched] | 0x20) == (name.charAt(matched) | 0x20)) {
                    matched++;
                }
                int length = matched == name.length() ? matched : ABBREVIATED;
                if (matched >= length) {
                    return fields.set(field, i + 1L) ? start + length : NO_MATCH;
                }
            }
            return NO_MATCH;
        }
    }

    /** The first {@code digits} digits of the fraction of a second. */
    record Fraction(int digits) implements DatePiece {
        @Override
        public void write(ByteBuilder out, LocalDateTime time) {
            ValueText.appendDigits(out, time.getNano(), DateField.NANO.width());
            out.setLength(out.length() - DateField.NANO.width() + digits);
        }

        @Override
        public int read(byte[] bytes, int start, int end, DateFields fields) {
            int after = afterDigits(bytes, start, Math.min(end, start + digits));
            return after > start && fields.set(DateField.NANO, nanos(bytes, start, after)) ? after : NO_MATCH;
        }
    }

    /** A point and a fraction of any length, or nothing. */
    record OptionalFraction() implements DatePiece {
        @Override
        public void write(ByteBuilder out, LocalDateTime time) {
            ValueText.appendFraction(out, time.getNano());
        }

        @Override
        public int read(byte[] bytes, int start, int end, DateFields fields) {
            int after = start < end && bytes[start] == '.' ? afterDigits(bytes, start + 1, end) : start;
            if (after <= start + 1) {
                return start;
            }
            return fields.set(DateField.NANO, nanos(bytes, start + 1, after)) ? after : NO_MATCH;
        }
    }

    record Offset(String zero) implements DatePiece {
        @Override
        public void write(ByteBuilder out, LocalDateTime time) {
            out.append(zero);
        }

        @Override
        public int read(byte[] bytes, int start, int end, DateFields fields) {
            int minuteAt = start + 3 < end && bytes[start + 3] == ':' ? start + 4 : start + 3;
            int after = minuteAt + 2;
            if (after > end || (bytes[start] != '+' && bytes[start] != '-')
                    || afterDigits(bytes, start + 1, start + 3) != start + 3
                    || afterDigits(bytes, minuteAt, after) != after) {
                return NO_MATCH;
            }
            int hours = (int) number(bytes, start + 1, start + 3);
            int minutes = (int) number(bytes, minuteAt, after);
            fields.setOffset((bytes[start] == '-' ? -60 : 60) * (hours * 60 + minutes));
            return DateField.HOUR.allows(hours) && DateField.MINUTE.allows(minutes) ? after : NO_MATCH;
        }
    }

    private static long number(byte[] bytes, int start, int end) {
        long number = 0;
        for (int i = start; i < end; i++) {
            number = number * 10 + bytes[i] - '0';
        }
        return number;
    }

    /** Digits past the ninth are dropped. */
    private static long nanos(byte[] bytes, int start, int end) {
        long nanos = 0;
        for (int i = start; i < start + DateField.NANO.width(); i++) {
            nanos = nanos * 10 + (i < end ? bytes[i] - '0' : 0);
        }
        return nanos;
    }
}
