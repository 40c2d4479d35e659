package dev.clinker.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.CodePoints;

/**
 * What CSV does about text that a spreadsheet would run. It is written after an apostrophe, which makes it text there.
 * Such text that already starts with apostrophes gets one more, so that a reader can always take one off.
 */
public enum Formulas {
    ESCAPE,
    KEEP;

    public static final byte MARK = '\'';

    /** Whether the text is to be written after an apostrophe. Tuned: nearly all text is cleared by its first byte. */
    public static boolean needsMark(byte[] bytes, int start, int end) {
        if (start == end || bytes[start] > '@') {
            return false;
        }
        int first = start;
        while (first < end - 1 && bytes[first] == MARK) {
            first++;
        }
        return switch (bytes[first]) {
            case '=' -> true;
            case '+', '-', '@', '\t', '\r' -> holdsCall(bytes, first + 1, end);
            default -> false;
        };
    }

    /** What a job says of a file in which it has marked so many cells. */
    public static String describeMarks(long count) {
        return (count == 1
                ? "1 cell that a spreadsheet would run as a formula has"
                : count + " cells that a "
                        + "spreadsheet would run as formulas have")
                + " a `'` in front, which a CSV source takes off again";
    }

    /** Whether the text starts with an apostrophe that a writer has added. */
    public static boolean isMarked(byte[] bytes, int start, int end) {
        return start < end && bytes[start] == MARK && needsMark(bytes, start + 1, end);
    }

    /** A function's name with its bracket, or the bar of a call to another program. */
    private static boolean holdsCall(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at++) {
            if (bytes[at] == '|' || (bytes[at] == '(' && at > start && endsInLetter(bytes, start, at))) {
                return true;
            }
        }
        return false;
    }

    private static boolean endsInLetter(byte[] bytes, int start, int end) {
        int last = CodePoints.back(bytes, start, end, 1);
        return Character.isLetter(new String(bytes, last, end - last, UTF_8).codePointAt(0));
    }
}
