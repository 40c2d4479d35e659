package dev.clinker.format.csv;

import dev.clinker.format.text.ByteSearch;
import dev.clinker.record.StringValue;

/** Passes over what quotes and escapes protect, counting the line ends in it. */
final class Quotes {
    private final int quote;
    private final int escape;
    private final byte delimiter;
    private int lines;
    private int unclosedLine = -1;
    private boolean escaped;

    Quotes(Dialect dialect) {
        this.quote = dialect.quote();
        this.escape = dialect.escape();
        this.delimiter = dialect.delimiterBytes()[0];
    }

    /** The position of the quote that closes the cell which opens at {@code open}, or {@code limit}. */
    int close(byte[] bytes, int open, int limit) {
        int openLine = lines;
        escaped = false;
        int at = nextMark(bytes, open + 1, limit);
        while (at < limit) {
            if (bytes[at] != quote) {
                at = bytes[at] == escape ? afterEscape(bytes, at, limit) : afterLineEnd(bytes, at, limit);
            } else if (at + 1 < limit && bytes[at + 1] == quote) {
                escaped = true;
                at += 2;
            } else {
                return at;
            }
            at = nextMark(bytes, at, limit);
        }
        unclosedLine = openLine;
        return limit;
    }

    /** Where a cell without quotes ends, in a dialect that has an escape. */
    int endOfEscaped(byte[] bytes, int start, int limit, CellEnds cellEnds) {
        escaped = false;
        int end = cellEnds.next(start, limit);
        int at = start;
        while (at < end) {
            at = bytes[at] == escape ? afterEscape(bytes, at, limit) : at + 1;
            end = at > end ? cellEnds.next(at, limit) : end;
        }
        return end;
    }

    /** The text of a cell that is {@link #escaped}, from inside its quotes if it has them. */
    StringValue unescape(byte[] bytes, int start, int end, boolean quoted) {
        byte[] text = new byte[end - start];
        int length = 0;
        int at = start;
        while (at < end) {
            boolean protects = (quoted && bytes[at] == quote) || isEscape(bytes, at, end);
            at += protects ? 1 : 0;
            text[length++] = bytes[at++];
        }
        return StringValue.slice(text, 0, length);
    }

    /** Whether the last cell holds a doubled quote or an escape. */
    boolean escaped() {
        return escaped;
    }

    /** How many line ends the cells since {@link #startRow} hold. */
    int lines() {
        return lines;
    }

    /** Where a quote that was not closed opens, counted from the row's first line; else -1. */
    int unclosedLine() {
        return unclosedLine;
    }

    void startRow() {
        lines = 0;
        unclosedLine = -1;
    }

    private int nextMark(byte[] bytes, int from, int limit) {
        return escape == Dialect.NONE
                ? ByteSearch.lineEndOr(bytes, from, limit, (byte) quote)
                : ByteSearch.lineEndOr(bytes, from, limit, (byte) quote, (byte) escape);
    }

    /** Before any other character the escape is text, as in {@code C:\temp} or {@code \N}. */
    private boolean isEscape(byte[] bytes, int at, int limit) {
        if (bytes[at] != escape || at + 1 == limit) {
            return false;
        }
        byte next = bytes[at + 1];
        return next == quote || next == escape || next == delimiter || ByteSearch.isLineEnd(next);
    }

    private int afterEscape(byte[] bytes, int at, int limit) {
        if (!isEscape(bytes, at, limit)) {
            return at + 1;
        }
        escaped = true;
        return ByteSearch.isLineEnd(bytes[at + 1]) ? afterLineEnd(bytes, at + 1, limit) : at + 2;
    }

    private int afterLineEnd(byte[] bytes, int at, int limit) {
        lines++;
        return ByteSearch.afterLineEnd(bytes, at, limit);
    }
}
