package dev.clinker.format.text;

import dev.clinker.format.BadFile;
import dev.clinker.format.text.RecordBounds.Unclosed;
import dev.clinker.record.LimitExceeded;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into chunks of whole records, counting records and lines. A fault in the file is raised only after every
 * record before it has been handed over. Belongs to one thread.
 */
public final class RecordCutter {
    private final TextInput text;
    private final RecordBounds bounds;
    private final int recordSize;
    private long records;
    private long firstBlankLine;
    private long recordsBeforeBlank;

    public RecordCutter(TextInput text, RecordBounds bounds) {
        this.text = text;
        this.bounds = bounds;
        this.recordSize = text.resources().recordSize();
        if (bounds.holdsOnlyText()) {
            text.dropClosingCtrlZ();
        }
    }

    /** The next chunk, which may hold only blank rows, or null after the last. */
    public @Nullable TextChunk next(int targetBytes) throws IOException {
        text.fill(targetBytes);
        while (text.available() > 0) {
            int start = text.start();
            long firstRow = records + 1;
            long firstLine = text.line();
            passRecords(targetBytes);
            if (text.start() > start) {
                return new TextChunk(text.bytes(), start, text.start(), firstRow, firstLine, text.charset());
            }
            failIfEndless();
            text.widen();
        }
        return null;
    }

    /**
     * Shows the whole of the next row, blank or not, without taking it, and gives where it ends in the input's bytes.
     * There must be one.
     */
    public int peekRow() throws IOException {
        int end = wholeRowEnd();
        while (end < 0) {
            failIfEndless();
            text.widen();
            end = wholeRowEnd();
        }
        return end;
    }

    /** How many records the chunks so far hold. */
    public long records() {
        return records;
    }

    /** Counts records and lines that the input has passed without this. */
    void countPassed(long passedRecords, long lines) {
        records += passedRecords;
        text.advance(text.start(), lines);
    }

    /** The line on which the next chunk starts. */
    public long line() {
        return text.line();
    }

    /** The line of the first blank row, if a record has followed it; else 0. */
    public long firstGap() {
        return records > recordsBeforeBlank ? firstBlankLine : 0;
    }

    private void passRecords(int targetBytes) {
        byte[] bytes = text.bytes();
        int stop = text.start() + Math.min(targetBytes, text.available());
        while (text.start() < stop) {
            int end = wholeRowEnd();
            if (end < 0) {
                return;
            }
            if (!bounds.isBlank(bytes, text.start(), end)) {
                records++;
            } else if (firstBlankLine == 0) {
                firstBlankLine = text.line();
                recordsBeforeBlank = records;
            }
            text.advance(bounds.startAfter(bytes, end, text.end()), bounds.linesPassed());
        }
    }

    /** Where the next row ends; -1 unless it is all shown, and sound. */
    private int wholeRowEnd() {
        int end = bounds.findEnd(text.bytes(), text.start(), text.end());
        boolean leftOpen = end == text.end() && bounds.unclosed(text.line()) != null;
        return text.endsLineAt(end) && !leftOpen && end - text.start() <= recordSize ? end : -1;
    }

    /** Returns only if more of the file may yet end the next row. */
    private void failIfEndless() {
        int allowed = (int) Math.min(text.available(), recordSize + 1L);
        int length = bounds.findEnd(text.bytes(), text.start(), text.start() + allowed) - text.start();
        Unclosed open = bounds.unclosed(text.line());
        if (length > recordSize) {
            String what = open == null
                    ? "the record on line " + text.line() + " is longer than "
                    : open.describe() + " is not closed within ";
            throw new LimitExceeded(what + recordSize + " bytes", "record-size");
        }
        if (open != null && text.ended()) {
            throw new BadFile(open.describe() + " is never closed" + bounds.adviceOnUnclosed(), open.line());
        }
    }
}
