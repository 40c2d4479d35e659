package dev.clinker.format.swift;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.StringValue;
import java.io.IOException;
import org.apache.commons.io.ByteOrderMark;

/** A file's bytes one by one, without the control characters of a transmission. Belongs to one thread. */
final class SwiftText {
    static final int END = -1;

    private static final int WINDOW_BYTES = 64 * 1024;
    private static final int START_OF_HEADING = 0x01;
    private static final int END_OF_TEXT = 0x03;
    private static final int CTRL_Z = 0x1A;
    /** Enough to see how a block opens, a byte order mark, or a tag after an empty line. */
    private static final int LOOKAHEAD = 12;
    private static final int BLOCK_OPENING = "{1:".length();

    private final MessageText text;
    private final TextInput input;

    SwiftText(MessageText text) {
        this.text = text;
        this.input = text.input();
    }

    static boolean isSkipped(int character) {
        return character == START_OF_HEADING || character == END_OF_TEXT;
    }

    /** The line that the next byte is on. */
    long line() {
        return input.line();
    }

    int peek() throws IOException {
        while (true) {
            if (input.available() < LOOKAHEAD) {
                input.fill(WINDOW_BYTES);
            }
            int next = input.available() == 0 ? END : input.bytes()[input.start()] & 0xFF;
            if (!isSkipped(next)) {
                return next == CTRL_Z && input.available() == 1 ? END : next;
            }
            input.advance(input.start() + 1, 0);
        }
    }

    int take() throws IOException {
        int next = peek();
        if (next != END) {
            input.advance(input.start() + 1, next == '\n' ? 1 : 0);
        }
        return next;
    }

    /** Takes the next byte only if it is {@code wanted}. */
    boolean take(char wanted) throws IOException {
        return peek() == wanted && take() == wanted;
    }

    /** Steps over white space, the {@code $} that parts messages, and the seams between files. */
    void skipGap() throws IOException {
        skipSeam();
        while (peek() == '$' || Character.isWhitespace(peek())) {
            take();
            skipSeam();
        }
    }

    /** Steps over what files leave where they were joined: one's Ctrl-Z, and the next one's byte order mark. */
    void skipSeam() throws IOException {
        take((char) CTRL_Z);
        if (peek() != END && Syntax.isAt(input.bytes(), input.start(), input.end(), ByteOrderMark.UTF_BOM)) {
            input.advance(input.start() + ByteOrderMark.UTF_8.length(), 0);
        }
    }

    /** The name of the block that opens here, a digit or {@code S}; 0 if none does. */
    int blockAhead() throws IOException {
        if (peek() != '{' || input.available() < BLOCK_OPENING || input.bytes()[input.start() + 2] != ':') {
            return 0;
        }
        int name = input.bytes()[input.start() + 1];
        return name == 'S' || (name >= '0' && name <= '9') ? name : 0;
    }

    /** The tag that the next line with text starts with, as a {@link SegmentId}; 0 if it has none. */
    long tagAhead() throws IOException {
        peek();
        int start = input.start();
        int end = Math.min(input.end(), start + LOOKAHEAD);
        while (start < end && ByteSearch.isLineEnd(input.bytes()[start])) {
            start++;
        }
        return FieldTags.of(new ByteBuilder(LOOKAHEAD).append(input.bytes(), start, end));
    }

    /** Appends the rest of the line, and steps over its end. */
    void takeLine(ByteBuilder out) throws IOException {
        long line = line();
        for (int next = take(); next != END && next != '\n'; next = take()) {
            if (next != '\r' || (peek() != '\n' && peek() != END)) {
                checkSize(out.append(next), "line", line);
            }
        }
    }

    /** @param what such as "field", which starts on {@code line} */
    void checkSize(ByteBuilder bytes, String what, long line) {
        int recordSize = input.resources().recordSize();
        if (bytes.length() > recordSize) {
            throw new LimitExceeded("the " + what + " that starts on line " + line + " is longer than " + recordSize
                    + " bytes", "record-size");
        }
    }

    /** A field or a block with a copy of these bytes. */
    Segment segment(long id, ByteBuilder bytes, long line) {
        StringValue value = text.decode(bytes.toByteArray(), 0, bytes.length(), UTF_8);
        if (value == null) {
            throw text.undecodable("`" + SegmentId.text(id) + "`", UTF_8, line);
        }
        return Segment.of(id, value, Syntax.WITHOUT_SEPARATORS, line);
    }
}
