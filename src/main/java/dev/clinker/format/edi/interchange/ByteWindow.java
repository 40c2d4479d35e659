package dev.clinker.format.edi.interchange;

import dev.clinker.format.text.TextInput;
import java.io.IOException;

/** The bytes of a file one by one, or a window of them at once, with a count of its lines. */
final class ByteWindow {
    static final int END = -1;

    private static final int WINDOW_BYTES = 64 * 1024;

    private final TextInput input;
    private byte[] bytes = new byte[0];
    private int at;
    private int end;
    private long line = 1;
    private boolean afterReturn;

    ByteWindow(TextInput input) {
        this.input = input;
    }

    /** The next byte, left unread, or {@link #END}. */
    int peek() throws IOException {
        return at < end || moveOn() ? bytes[at] & 0xFF : END;
    }

    int read() throws IOException {
        int next = peek();
        if (next != END) {
            at++;
            if (next == '\r' || (next == '\n' && !afterReturn)) {
                line++;
            }
            afterReturn = next == '\r';
        }
        return next;
    }

    /** Whether so many unread bytes lie in the window, which moves on if it must. False near the file's end. */
    boolean shows(int count) throws IOException {
        return end - at >= count || (moveOn() && end - at >= count);
    }

    /** The window, whose bytes never change. Those from {@link #at()} up to {@link #end()} are unread. */
    byte[] bytes() {
        return bytes;
    }

    int at() {
        return at;
    }

    int end() {
        return end;
    }

    /** Passes over bytes of the window, none of which is a line break. */
    void skipTo(int position) {
        at = position;
        afterReturn = false;
    }

    long line() {
        return line;
    }

    private boolean moveOn() throws IOException {
        input.advance(input.end() - (end - at), 0);
        input.fill(WINDOW_BYTES);
        bytes = input.bytes();
        at = input.start();
        end = input.end();
        return at < end;
    }
}
