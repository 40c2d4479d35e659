package dev.clinker.cxl.builtin;

import dev.clinker.record.CodePoints;
import dev.clinker.record.StringValue;
import java.util.Arrays;

/** Finding, counting and cutting on the bytes of a string. Positions are offsets into its array. */
final class Utf8Strings {
    static final int ABSENT = -1;

    private Utf8Strings() {}

    /** Shares the bytes of {@code text}. */
    static StringValue part(StringValue text, int start, int end) {
        return start == text.start() && end == text.end() ? text : StringValue.slice(text.bytes(), start, end);
    }

    /** In code points. */
    static int length(WorkMeter work, StringValue text) {
        work.chargeReading(text.byteLength());
        return CodePoints.count(text.bytes(), text.start(), text.end());
    }

    static String decode(WorkMeter work, StringValue text) {
        work.chargeReading(text.byteLength());
        return text.toString();
    }

    static boolean standsAt(WorkMeter work, StringValue text, int position, StringValue wanted) {
        int end = position + wanted.byteLength();
        if (position < text.start() || end > text.end()) {
            return false;
        }
        int differs = Arrays.mismatch(text.bytes(), position, end, wanted.bytes(), wanted.start(), wanted.end());
        work.chargeReading(differs < 0 ? wanted.byteLength() : differs);
        return differs < 0;
    }

    /**
     * Where {@code wanted} first stands from {@code from} on, or {@link #ABSENT}. The plain search is the fastest on
     * real text, and its quadratic worst case pays for each near miss.
     */
    static int find(WorkMeter work, StringValue text, int from, StringValue wanted) {
        if (wanted.isEmpty()) {
            return from <= text.end() ? from : ABSENT;
        }
        byte[] bytes = text.bytes();
        byte first = wanted.bytes()[wanted.start()];
        boolean isOneByte = wanted.byteLength() == 1;
        int last = text.end() - wanted.byteLength();
        int position = from;
        while (position <= last && !(bytes[position] == first && (isOneByte || tries(work, text, position, wanted)))) {
            position++;
        }
        work.chargeReading(position - from);
        return position <= last ? position : ABSENT;
    }

    /** The occurrence after the one at {@code previous}. Empty text stands before each code point and at the end. */
    static int findNext(WorkMeter work, StringValue text, int previous, StringValue wanted) {
        work.charge(1);
        if (!wanted.isEmpty()) {
            return find(work, text, previous + wanted.byteLength(), wanted);
        }
        return previous < text.end() ? previous + CodePoints.width(text.bytes()[previous]) : ABSENT;
    }

    private static boolean tries(WorkMeter work, StringValue text, int position, StringValue wanted) {
        work.charge(1);
        return standsAt(work, text, position, wanted);
    }
}
