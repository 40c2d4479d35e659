package dev.clinker.format.text;

import org.jspecify.annotations.Nullable;

/** Tells a {@link RecordCutter} where a format's records end. The defaults are those of one record a line. */
public interface RecordBounds {
    RecordBounds LINES = new RecordBounds() {
        @Override
        public RecordBounds forWorker() {
            return this;
        }
    };

    /** Ends a text file that DOS or CP/M wrote. */
    byte CTRL_Z = 0x1A;

    /** The position of the line end that ends the record at {@code start}, or {@code limit} if none does. */
    default int findEnd(byte[] bytes, int start, int limit) {
        return ByteSearch.lineEnd(bytes, start, limit);
    }

    /** Where the next record starts, given where {@link #findEnd} said that one ends. */
    default int startAfter(byte[] bytes, int end, int limit) {
        return ByteSearch.afterLineEnd(bytes, end, limit);
    }

    /** How many lines further on the next record starts than the one that {@link #findEnd} last looked at. */
    default int linesPassed() {
        return 1;
    }

    /** What the last {@link #findEnd} left open, if anything, given the line that its record starts on. */
    default @Nullable Unclosed unclosed(long recordLine) {
        return null;
    }

    /** Whether the row is skipped, and so not counted as a record. */
    default boolean isBlank(byte[] bytes, int start, int end) {
        return Spaces.isBlank(bytes, start, end) || (end - start == 1 && bytes[start] == CTRL_Z);
    }

    /** Whether records hold only text, so that a Ctrl-Z which ends the file is no part of the last one. */
    default boolean holdsOnlyText() {
        return true;
    }

    /**
     * Bounds for another thread, if nearly every line end ends a record, so that the file can be cut at one and the
     * guess checked afterwards. Otherwise null.
     */
    default @Nullable RecordBounds forWorker() {
        return null;
    }

    /** Ends the message about something that is never closed. */
    default String adviceOnUnclosed() {
        return "";
    }

    /** Something that keeps a record from ending, such as a {@code quote}, and the line where it opens. */
    record Unclosed(String what, long line) {
        public String describe() {
            return "the " + what + " that opens on line " + line;
        }
    }
}
