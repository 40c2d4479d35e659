package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.TextInput;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/**
 * Finds one segment after another among a file's bytes, which are not yet decoded, whatever mix of line ends and MLLP
 * frames stands between them. Belongs to one thread.
 */
final class SegmentCutter {
    private static final int WINDOW_BYTES = 64 * 1024;
    /** Enough to see a byte order mark, an id and a header's delimiters. */
    private static final int LOOKAHEAD = 16;
    private static final int USUAL_DELIMITERS = 5;
    /** In place of a position that depends on bytes which are not shown yet. */
    private static final int UNSEEN = -1;

    private static final byte START_OF_BLOCK = 0x0B;
    private static final byte END_OF_BLOCK = 0x1C;
    private static final byte CTRL_Z = 0x1A;
    private static final byte[] BYTE_ORDER_MARK = ByteOrderMark.UTF_8.getBytes();

    private final TextInput input;
    private final int recordSize;
    /** The field separators of the latest header of any kind, the latest BHS and the latest FHS. */
    private byte separator;
    private byte batchSeparator;
    private byte fileSeparator;
    private long id;
    private int end;
    private int innerLines;
    private long ordinal;
    private boolean inBlock;
    /** Whether the latest header ended with a CR, which makes an LF the less likely to end a segment. */
    private boolean endsWithReturns;

    SegmentCutter(TextInput input) {
        this.input = input;
        this.recordSize = input.resources().recordSize();
        this.end = input.start();
    }

    /** Moves to the next segment; false after the last. */
    boolean next() throws IOException {
        input.advance(end, innerLines);
        innerLines = 0;
        if (!skipGap(null)) {
            if (inBlock) {
                throw new BadFile(
                        "line " + line() + ": the last MLLP frame is never closed by the byte 0x1C, so the file "
                                + "may be cut off",
                        line());
            }
            end = input.start();
            return false;
        }
        ordinal++;
        readId();
        end = findEnd();
        while (end == UNSEEN && input.available() <= (long) recordSize + LOOKAHEAD) {
            long wanted = Math.min(2L * input.available(), recordSize + LOOKAHEAD + 1L);
            input.fill(Math.toIntExact(Math.max(WINDOW_BYTES, wanted)));
            end = findEnd();
        }
        if (end == UNSEEN || length() > recordSize) {
            throw new LimitExceeded(describe() + ", on line " + line() + ", is longer than " + recordSize + " bytes",
                    "record-size");
        }
        if (FramingIds.isHeader(id)) {
            endsWithReturns = end < input.end() && bytes()[end] == '\r';
        }
        return true;
    }

    /** Passes over the line ends and blanks after the segment, and adds them without any MLLP frame. */
    void appendEnding(ByteBuilder out) throws IOException {
        input.advance(end, innerLines);
        innerLines = 0;
        skipGap(out);
        end = input.start();
    }

    long id() {
        return id;
    }

    byte[] bytes() {
        return input.bytes();
    }

    int start() {
        return input.start();
    }

    int end() {
        return end;
    }

    int length() {
        return end - start();
    }

    long line() {
        return input.line();
    }

    String describe() {
        return "segment " + ordinal + " (`" + SegmentId.text(id) + "`)";
    }

    /** @param problem what follows the segment's name in the message */
    BadFile fault(String problem) {
        return new BadFile("line " + line() + ": " + describe() + " " + problem, line());
    }

    /**
     * Steps over what stands between segments, and says whether one follows.
     *
     * @param kept takes the blanks and line ends
     */
    private boolean skipGap(@Nullable ByteBuilder kept) throws IOException {
        boolean afterBlock = false;
        while (true) {
            if (input.available() < LOOKAHEAD) {
                input.fill(WINDOW_BYTES);
            }
            int at = input.start();
            if (at == input.end()) {
                return false;
            }
            byte first = bytes()[at];
            if (ByteSearch.isLineEnd(first)) {
                input.advance(ByteSearch.afterLineEnd(bytes(), at, input.end()), 1);
            } else if (isSpace(first) || isFraming(first)) {
                inBlock = first == START_OF_BLOCK || (inBlock && first != END_OF_BLOCK);
                input.advance(at + 1, 0);
            } else if (isByteOrderMark(at)) {
                input.advance(at + BYTE_ORDER_MARK.length, 0);
            } else {
                return true;
            }
            if (kept != null && kept.length() <= recordSize
                    && (ByteSearch.isLineEnd(first) || (isSpace(first) && (kept.length() > 0 || ordinal == 0)))) {
                // The CR that closes a frame stays only if the segment has no line end of its own.
                boolean closesFrame = afterBlock && first == '\r' && kept.length() > 0;
                kept.append(bytes(), closesFrame ? at + 1 : at, input.start());
            }
            afterBlock = first == END_OF_BLOCK;
        }
    }

    private void readId() {
        int after = start() + FramingIds.LENGTH;
        id = FramingIds.at(bytes(), start(), input.end());
        if (FramingIds.isHeader(id) && after < input.end()) {
            separator = bytes()[after];
            batchSeparator = id == FramingIds.BHS ? separator : batchSeparator;
            fileSeparator = id == FramingIds.FHS ? separator : fileSeparator;
        } else if (id == 0 || (ordinal > 1 && !endsId(id, after))) {
            int shown = ByteSearch.lineEnd(bytes(), start(), Math.min(input.end(), start() + LOOKAHEAD));
            String text = ValueText.quote(new String(bytes(), start(), shown - start(), UTF_8));
            throw new BadFile("line " + line() + ": " + (ordinal == 1
                    ? "the file starts with " + text + ", not with `MSH`, so it is not HL7 v2"
                    : "segment " + ordinal + " starts with " + text + ", not with an id of three capitals or digits "
                            + "and the field separator"),
                    line());
        }
    }

    private int findEnd() {
        byte[] bytes = bytes();
        int limit = input.end();
        int at = ByteSearch.lineEndOr(bytes, start(), limit, END_OF_BLOCK);
        innerLines = 0;
        while (at < limit && bytes[at] == '\n') {
            int text = afterBlanks(at);
            if (limit - text < LOOKAHEAD && !input.ended()) {
                return UNSEEN;
            }
            if (endsSegment(text)) {
                return at;
            }
            innerLines += ByteSearch.countLineEnds(bytes, at, text);
            at = ByteSearch.lineEndOr(bytes, text, limit, END_OF_BLOCK);
        }
        if (at < limit) {
            return at;
        }
        if (!input.ended()) {
            return UNSEEN;
        }
        return bytes[limit - 1] == CTRL_Z ? limit - 1 : limit;
    }

    private int afterBlanks(int from) {
        int at = from;
        while (at < input.end() && (bytes()[at] == '\n' || isSpace(bytes()[at]))) {
            at++;
        }
        return at;
    }

    /** Whether the LF before the blanks that end at {@code text} is a terminator, and not data. */
    private boolean endsSegment(int text) {
        if (text == input.end() || bytes()[text] == '\r' || isFraming(bytes()[text])) {
            return true;
        }
        // Files that were joined keep their marks, and missing a header here would merge two patients.
        int start = isByteOrderMark(text) ? text + BYTE_ORDER_MARK.length : text;
        long next = FramingIds.at(bytes(), start, input.end());
        int after = start + FramingIds.LENGTH;
        if (FramingIds.isHeader(next) && declaresDelimiters(after)) {
            return true;
        }
        if (next == 0 || bytes()[text - 1] != '\n') {
            return false;
        }
        boolean needsSeparator = endsWithReturns && !FramingIds.isHeader(id);
        return needsSeparator ? isSeparator(next, after) : endsId(next, after);
    }

    private boolean endsId(long of, int at) {
        if (at == input.end()) {
            return true;
        }
        byte next = bytes()[at];
        return isSeparator(of, at) || ByteSearch.isLineEnd(next) || next == END_OF_BLOCK || next == CTRL_Z;
    }

    private boolean isSeparator(long afterId, int at) {
        if (at == input.end()) {
            return false;
        }
        byte next = bytes()[at];
        return next == separator || (afterId == FramingIds.BTS && next == batchSeparator)
                || (afterId == FramingIds.FTS && next == fileSeparator);
    }

    private boolean declaresDelimiters(int from) {
        return from + USUAL_DELIMITERS <= input.end()
                && IntStream.range(from, from + USUAL_DELIMITERS)
                        .allMatch(at -> Delimiters.canDelimit(bytes()[at] & 0xFF));
    }

    private boolean isByteOrderMark(int at) {
        int after = at + BYTE_ORDER_MARK.length;
        return bytes()[at] == BYTE_ORDER_MARK[0] && after <= input.end()
                && Arrays.equals(bytes(), at, after, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
    }

    private static boolean isSpace(byte candidate) {
        return candidate == ' ' || candidate == '\t';
    }

    private static boolean isFraming(byte candidate) {
        return candidate == START_OF_BLOCK || candidate == END_OF_BLOCK || candidate == CTRL_Z;
    }
}
