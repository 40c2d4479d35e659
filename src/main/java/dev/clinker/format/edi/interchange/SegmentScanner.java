package dev.clinker.format.edi.interchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file into segments. Most lie whole in the window with nothing to drop, and stay where they are; one that is
 * wrapped, holds a release character or binary data, or straddles two windows is copied a byte at a time.
 */
public final class SegmentScanner {
    /** What {@link #character} gives at the file's end. */
    public static final int END = ByteWindow.END;

    private static final int CONTROL_Z = 0x1A;
    private static final int LONGEST_CHARACTER = 4;
    private static final int TAG_LENGTH = 3;

    private final MessageText text;
    private final ByteWindow window;
    private final SegmentCopy copy;
    private InterchangeDelimiters delimiters = InterchangeDelimiters.OF_DATA;
    private boolean hasBinary;
    private boolean searchesFast;
    private long[] openers = {};
    private boolean stoppedBefore;
    private long ordinal;

    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private long line = 1;
    private boolean terminated;
    /** The line breaks that {@link #terminator} took for one, until the next segment is scanned. */
    private String headerBreaks = "";

    SegmentScanner(MessageText text) {
        this.text = text;
        this.window = new ByteWindow(text.input());
        this.copy = new SegmentCopy(window, text.input().resources().recordSize());
    }

    /**
     * @param binary whether BIN and BDS segments hold counted bytes
     * @throws BadFile if nothing can be read with these delimiters
     */
    public void use(InterchangeDelimiters found, boolean binary, String header) {
        found.flaw().ifPresent(flaw -> {
            throw fault("the `" + header + "` is broken: " + flaw);
        });
        delimiters = found;
        hasBinary = binary;
        searchesFast = Syntax.width(found.terminator()) == 1 && Syntax.width(found.release()) == 1;
    }

    /** The next code point that is no line break, for reading a header whose delimiters are not known yet. */
    public int character() throws IOException {
        skipLineBreaks();
        int first = window.read();
        if (first < 0x80) {
            return first;
        }
        ByteBuilder sequence = new ByteBuilder().append(first);
        while (sequence.length() < LONGEST_CHARACTER && (window.peek() & 0xC0) == 0x80) {
            sequence.append(window.read());
        }
        StringValue decoded = text.decode(sequence.array(), 0, sequence.length(), UTF_8);
        if (decoded == null) {
            throw text.undecodable("the start of an interchange", UTF_8, window.line());
        }
        return decoded.toString().codePointAt(0);
    }

    /** Whether the next byte is this character, which stays unread. */
    public boolean sees(int character) throws IOException {
        return window.peek() == character;
    }

    /** The character that ends such a header. A line break is that only if a segment can start after it. */
    public int terminator() throws IOException {
        int first = window.peek();
        ByteBuilder breaks = new ByteBuilder();
        while (InterchangeDelimiters.isLineBreak(window.peek())) {
            copy.checkSize(breaks.append(window.read()).length());
        }
        int next = window.peek();
        boolean startsSegment = next == ' ' || next == '\t' || (next < 0x80 && Character.isLetter(next));
        terminated = true;
        headerBreaks = startsSegment ? breaks.toString() : "";
        return headerBreaks.isEmpty() ? character() : first;
    }

    /**
     * Adds the terminator that was just read, if any, and passes over and adds the blanks and empty segments after it.
     */
    public void appendEnding(ByteBuilder out) throws IOException {
        if (terminated && !delimiters.endsAtLineBreak()) {
            out.append(Character.toString(delimiters.terminator()));
        }
        out.append(headerBreaks);
        headerBreaks = "";
        while (isBlank(window.peek()) || seesTerminator()) {
            copy.checkSize(out.append(window.read()).length());
        }
    }

    /** Scans the rest of a header whose {@code tag} is read; false if the file ends before its terminator. */
    public boolean scanAfter(String tag) throws IOException {
        copy.restart(delimiters, tag);
        finishCopy(copy.upTo(Syntax.NONE));
        return terminated;
    }

    /** Scans the next segment that is not empty; false if the file ends before its terminator. */
    public boolean scan() throws IOException {
        headerBreaks = "";
        do {
            skipBlanks();
            line = window.line();
            stoppedBefore = findsOpener();
            if (!stoppedBefore && !scanInPlace()) {
                scanByCopying();
            }
        } while (terminated && start == end);
        ordinal++;
        return terminated;
    }

    /** The id of the segment that was scanned. */
    public long id() {
        return SegmentId.of(bytes, start, SegmentId.endOf(bytes, start, end));
    }

    /**
     * The segment that was scanned.
     *
     * @throws BadFile if it does not decode, or does not start with an id
     */
    public Segment segment(Syntax syntax, Charset charset) {
        int idEnd = SegmentId.endOf(bytes, start, end);
        long id = SegmentId.of(bytes, start, idEnd);
        StringValue decoded = text.decode(bytes, start, end, charset);
        if (hasBinary && BinaryData.positionIn(id) > 0 && Syntax.isAt(bytes, idEnd, end, syntax.element())) {
            BadFile undecodable = decoded == null ? text.undecodable(subject(id), charset, line) : null;
            return new Segment(id, bytes, start, end, new BinaryData(id, syntax.element(), undecodable), line);
        }
        if (decoded == null) {
            throw text.undecodable(subject(id), charset, line);
        }
        if (idEnd == start || !(idEnd == end || Syntax.isAt(bytes, idEnd, end, syntax.element())
                || (delimiters.release() != Syntax.NONE && Syntax.isAt(bytes, idEnd, end, syntax.component())))) {
            throw fault("segment " + ordinal + " does not start with an id: " + ValueText.quote(decoded));
        }
        return Segment.of(id, decoded, syntax, line);
    }

    /** A fault at the segment that was scanned, or at the interchange that is being opened. */
    public BadFile fault(String problem) {
        return new BadFile("line " + line + ": " + problem, line);
    }

    public long line() {
        return line;
    }

    /**
     * Makes {@link #scan} find no more than the id of a segment that opens another interchange, and leave that for
     * {@link #nextTag}. Such a segment has delimiters of its own.
     */
    void stopBefore(List<String> ids) {
        openers = ids.stream().mapToLong(SegmentId::of).toArray();
    }

    boolean stoppedBefore() {
        return stoppedBefore;
    }

    /** The segment that was scanned, for a message. */
    String subject(long id) {
        return "segment " + ordinal + " (`" + SegmentId.text(id) + "`)";
    }

    long ordinal() {
        return ordinal;
    }

    boolean terminated() {
        return terminated;
    }

    InterchangeDelimiters delimiters() {
        return delimiters;
    }

    /** The first three characters of the next interchange; null if the file has only blanks left. */
    @Nullable
    String nextTag() throws IOException {
        delimiters = InterchangeDelimiters.OF_DATA;
        openers = new long[0];
        ordinal -= stoppedBefore ? 1 : 0;
        stoppedBefore = false;
        skipBlanks();
        // Transfers in blocks fill the last one with zeros.
        while (window.peek() == 0 || window.peek() == CONTROL_Z) {
            window.read();
            skipBlanks();
        }
        line = window.line();
        StringBuilder tag = new StringBuilder();

        if (window.peek() == END) {
            return null;
        }
        ordinal++;
        while (tag.length() < TAG_LENGTH) {
            int next = character();
            if (next == END) {
                break;
            }
            tag.appendCodePoint(next);
        }
        return tag.toString();
    }

    private boolean findsOpener() throws IOException {
        if (!window.shows(TAG_LENGTH + 1)) {
            return false;
        }
        bytes = window.bytes();
        start = window.at();
        end = start + TAG_LENGTH;
        long id = SegmentId.of(bytes, start, end);
        for (long opener : openers) {
            if (id == opener && !SegmentId.isLetterOrDigit(bytes[end])) {
                terminated = true;
                return true;
            }
        }
        return false;
    }

    private boolean scanInPlace() {
        bytes = window.bytes();
        start = window.at();
        if (!searchesFast || (hasBinary && BinaryData.mayStartAt(bytes, start, window.end()))) {
            return false;
        }
        byte terminator = (byte) delimiters.terminator();
        byte release = delimiters.release() == Syntax.NONE ? terminator : (byte) delimiters.release();
        end = ByteSearch.lineEndOr(bytes, start, window.end(), terminator, release);
        if (end == window.end()) {
            return false;
        }
        boolean atLineBreak = ByteSearch.isLineEnd(bytes[end]);
        if (atLineBreak ? !delimiters.endsAtLineBreak() : bytes[end] != terminator) {
            return false;
        }
        copy.checkSize(end - start);
        window.skipTo(atLineBreak ? end : end + 1);
        terminated = true;
        return true;
    }

    private void scanByCopying() throws IOException {
        copy.restart(delimiters, "");
        SegmentCopy.Stop stop = copy.upTo(hasBinary ? delimiters.element() : Syntax.NONE);
        if (stop == SegmentCopy.Stop.SEPARATOR) {
            int idEnd = copy.length() - Syntax.width(delimiters.element());
            long id = idEnd == TAG_LENGTH ? SegmentId.of(copy.array(), 0, idEnd) : 0;
            stop = BinaryData.positionIn(id) > 0 ? copyBinary(id) : copy.upTo(Syntax.NONE);
        }
        finishCopy(stop);
    }

    private SegmentCopy.Stop copyBinary(long id) throws IOException {
        for (int position = 1; position < BinaryData.positionIn(id) - 1; position++) {
            SegmentCopy.Stop early = copy.upTo(delimiters.element());
            if (early != SegmentCopy.Stop.SEPARATOR) {
                return early;
            }
        }
        int countStart = copy.length();
        SegmentCopy.Stop stop = copy.upTo(delimiters.element());
        if (stop == SegmentCopy.Stop.END) {
            return stop;
        }
        int countEnd = copy.length() - (stop == SegmentCopy.Stop.SEPARATOR ? Syntax.width(delimiters.element()) : 0);
        IntValue count = NumberText.parseInt(copy.array(), countStart, countEnd);
        int dataStart = copy.length();
        if (count != null && stop == SegmentCopy.Stop.SEPARATOR) {
            copy.verbatim(count.value(), BinaryData.isCountedInCharacters(text.fixed()));
            dataStart = copy.length();
            stop = copy.upTo(Syntax.NONE);
        } else if (count != null && count.value() != 0) {
            count = null;
        }
        if (count == null || count.value() < 0 || copy.length() > dataStart) {
            throw fault("segment " + (ordinal + 1) + " (`" + SegmentId.text(id) + "`) does not end after the "
                    + ValueText.quote(new String(copy.array(), countStart, countEnd - countStart, UTF_8))
                    + " bytes that it counts");
        }
        return stop;
    }

    private void finishCopy(SegmentCopy.Stop stop) {
        terminated = stop == SegmentCopy.Stop.TERMINATOR;
        bytes = Arrays.copyOf(copy.array(), copy.length());
        start = 0;
        end = bytes.length;
        while (!terminated && end > 0
                && (bytes[end - 1] == CONTROL_Z || bytes[end - 1] == ' ' || bytes[end - 1] == 0)) {
            end--;
        }
    }

    private void skipBlanks() throws IOException {
        while (isBlank(window.peek())) {
            window.read();
        }
    }

    private boolean seesTerminator() throws IOException {
        return terminated && Syntax.width(delimiters.terminator()) == 1 && sees(delimiters.terminator());
    }

    private boolean isBlank(int next) {
        return next == '\n' || next == '\r' || next == ' ' || (next == '\t' && !delimiters.isSpecial(next));
    }

    private void skipLineBreaks() throws IOException {
        while (InterchangeDelimiters.isLineBreak(window.peek())) {
            window.read();
        }
    }
}
