package dev.clinker.format.edi.segment;

import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import org.apache.commons.lang3.StringUtils;

/** The references and counts by which envelopes are matched. */
public final class ControlNumbers {
    private ControlNumbers() {}

    /** Compares as numbers if both are digits, and otherwise as trimmed text. A null is the empty text. */
    public static boolean same(Value left, Value right) {
        return left.equals(right) || canonical(text(left)).equals(canonical(text(right)));
    }

    public static boolean isCount(Value written, long count) {
        return canonical(text(written)).equals(Long.toString(count));
    }

    /** Trimmed; empty for a null. */
    public static String text(Value value) {
        return value instanceof StringValue text ? text.toString().strip() : "";
    }

    /** A text that is equal for two values just when they are the {@link #same}. */
    public static String canonical(Value value) {
        return canonical(text(value));
    }

    private static String canonical(String text) {
        int zeros = 0;
        while (zeros < text.length() - 1 && text.charAt(zeros) == '0') {
            zeros++;
        }
        return zeros > 0 && StringUtils.isNumeric(text) ? text.substring(zeros) : text;
    }
}
