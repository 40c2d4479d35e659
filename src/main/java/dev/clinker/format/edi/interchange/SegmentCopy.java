package dev.clinker.format.edi.interchange;

import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;

/** Gathers one segment a byte at a time, without the line breaks that mean nothing. */
final class SegmentCopy {
    private final ByteWindow window;
    private final int recordSize;
    private final ByteBuilder copy = new ByteBuilder();
    private InterchangeDelimiters delimiters = InterchangeDelimiters.OF_DATA;

    /** No delimiter starts before this: it lies just past the start of a released character, or past binary data. */
    private int dataEnd;

    SegmentCopy(ByteWindow window, int recordSize) {
        this.window = window;
        this.recordSize = recordSize;
    }

    /** What ended a stretch. Only a separator is copied too. */
    enum Stop {
        SEPARATOR,
        TERMINATOR,
        END
    }

    void restart(InterchangeDelimiters inUse, String begun) {
        delimiters = inUse;
        copy.setLength(0);
        copy.append(begun);
        dataEnd = 0;
    }

    /** @param separator where to stop short of the terminator, or {@link Syntax#NONE} */
    Stop upTo(int separator) throws IOException {
        while (!isAtClosingLineBreak()) {
            int next = window.read();
            if (next == ByteWindow.END) {
                return Stop.END;
            }
            if (InterchangeDelimiters.isLineBreak(next) && !delimiters.endsAtLineBreak()) {
                continue;
            }
            copy.append(next);
            if (endsWith(delimiters.terminator())) {
                copy.setLength(copy.length() - Syntax.width(delimiters.terminator()));
                return Stop.TERMINATOR;
            }
            checkSize(copy.length());
            if (endsWith(separator)) {
                return Stop.SEPARATOR;
            }
            if (endsWith(delimiters.release())) {
                dataEnd = copy.length() + 1;
            }
        }
        return Stop.TERMINATOR;
    }

    /**
     * Copies so many bytes whatever they are, or up to the file's end.
     *
     * @param inCharacters whether to count each sequence of UTF-8 as one
     */
    void verbatim(long count, boolean inCharacters) throws IOException {
        long left = count;
        for (int next = window.peek(); next != ByteWindow.END; next = window.peek()) {
            boolean counts = !inCharacters || (next & 0xC0) != 0x80;
            if (counts && left-- <= 0) {
                break;
            }
            copy.append(window.read());
            checkSize(copy.length());
        }
        dataEnd = copy.length();
    }

    byte[] array() {
        return copy.array();
    }

    int length() {
        return copy.length();
    }

    void checkSize(int segmentBytes) {
        if (segmentBytes > recordSize) {
            throw new LimitExceeded("a segment that reaches line " + window.line() + " is longer than " + recordSize
                    + " bytes", "record-size");
        }
    }

    /** Such a line break stays unread, like the blanks after it. */
    private boolean isAtClosingLineBreak() throws IOException {
        return delimiters.endsAtLineBreak() && copy.length() >= dataEnd
                && InterchangeDelimiters.isLineBreak(window.peek());
    }

    private boolean endsWith(int delimiter) {
        int start = copy.length() - Syntax.width(delimiter);
        return start >= dataEnd && Syntax.isAt(copy.array(), start, copy.length(), delimiter);
    }
}
