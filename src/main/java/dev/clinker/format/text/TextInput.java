package dev.clinker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Resources;
import dev.clinker.record.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A window that moves through a file's text as UTF-8, which is not yet checked. The unread bytes are
 * {@code bytes()[start(), end())}. Bytes once shown are never overwritten, so chunks and values may keep them.
 * Belongs to one thread.
 */
public final class TextInput implements Closeable {
    private static final int FIRST_LOOK_BYTES = 128;
    private static final int SKIP_BYTES = 8 * 1024;

    private final Charset charset;
    private final Resources resources;
    private InputStream source;
    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private long line = 1;
    private boolean ended;
    private boolean dropsCtrlZ;

    private TextInput(InputStream plain, Charset charset, Resources resources) {
        this.source = charset.equals(UTF_8) ? plain : new TranscodingStream(plain, charset);
        this.charset = charset;
        this.resources = resources;
    }

    /** @param encoding the charset, unless a byte order mark says otherwise; null for UTF-8 */
    public static TextInput open(ReadContext context, @Nullable Charset encoding) throws IOException {
        return of(PlainBytes.open(context), encoding, context.resources());
    }

    /** As {@link #open}, for a format that has first looked at the {@link PlainBytes}. Takes over the stream. */
    public static TextInput of(InputStream plain, @Nullable Charset encoding, Resources resources) throws IOException {
        try {
            BOMInputStream unmarked = BOMInputStream.builder()
                    .setInputStream(plain)
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE, ByteOrderMark.UTF_32BE)
                    .get();
            Charset charset = unmarked.hasBOM()
                    ? Charset.forName(unmarked.getBOMCharsetName())
                    : Objects.requireNonNullElse(encoding, UTF_8);
            return new TextInput(unmarked, charset, resources);
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(plain);
            throw failure;
        }
    }

    /** The charset of the file itself. */
    public Charset charset() {
        return charset;
    }

    public Resources resources() {
        return resources;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int available() {
        return end - start;
    }

    /** The line that {@link #start()} is on. */
    public long line() {
        return line;
    }

    /** Whether {@link #end()} is known to be the end of the file. */
    public boolean ended() {
        return ended;
    }

    /** Whether nothing is left to read. */
    public boolean exhausted() throws IOException {
        if (start == end) {
            fill(FIRST_LOOK_BYTES);
        }
        return start == end;
    }

    /** Shows at least {@code count} unread bytes, or all that the file has. This may change all positions. */
    public void fill(int count) throws IOException {
        int kept = available();
        if (ended || kept >= count) {
            return;
        }
        resources.checkpoint().run();
        byte[] fresh = new byte[count];
        System.arraycopy(bytes, start, fresh, 0, kept);
        end = kept + source.readNBytes(fresh, kept, count - kept);
        bytes = fresh;
        start = 0;
        ended = end < count;
        if (dropsCtrlZ) {
            dropClosingCtrlZ();
        }
    }

    /** Takes the file to end before any Ctrl-Z that closes it. */
    void dropClosingCtrlZ() {
        dropsCtrlZ = true;
        while (ended && end > start && bytes[end - 1] == RecordBounds.CTRL_Z) {
            end--;
        }
    }

    /** Takes the file to end before its last {@code count} lines that are not blank. Call it before any reading. */
    public void dropLastLines(int count, RecordBounds bounds) {
        if (count > 0) {
            source = new FooterlessStream(source, count, bounds, resources.recordSize());
        }
    }

    /** Doubles what is shown, so that looking again from the start costs linear time in all. */
    public void widen() throws IOException {
        long longestRecordAndLineEnd = resources.recordSize() + 2L;
        long wanted = Math.min(Math.max(2L * available(), FIRST_LOOK_BYTES), longestRecordAndLineEnd);
        fill(Math.toIntExact(Math.max(wanted, available() + 1L)));
    }

    /** Shows these bytes again, ahead of the unread ones. */
    void unread(ByteBuilder passed) {
        end = passed.append(bytes, start, end).length();
        bytes = passed.array();
        start = 0;
    }

    /** Moves the start to {@code position}, past {@code lines} line ends. */
    public void advance(int position, long lines) {
        start = position;
        line += lines;
    }

    /** Whether a line, CRLF and all, or the file is known to end at {@code position}, which a search gave. */
    public boolean endsLineAt(int position) {
        return ended || position + 1 < end || (position < end && bytes[position] == '\n');
    }

    /** Drops up to {@code count} lines unread, however long they are. */
    public void skipLines(long count) throws IOException {
        long left = count;
        while (left > 0 && !exhausted()) {
            int lineEnd = ByteSearch.lineEnd(bytes, start, end);
            if (endsLineAt(lineEnd)) {
                advance(ByteSearch.afterLineEnd(bytes, lineEnd, end), 1);
                left--;
            } else {
                advance(lineEnd, 0);
                fill(SKIP_BYTES);
            }
        }
    }

    /** @throws BadFile if the unread bytes before {@code position} do not decode */
    public void checkUpTo(int position) {
        int valid = Utf8.validUpTo(bytes, start, position);
        if (valid < position) {
            throw Utf8.undecodable(charset, line + ByteSearch.countLineEnds(bytes, start, valid));
        }
    }

    /**
     * The unread text as valid UTF-8, for a parser that takes a stream. It throws {@link BadFile} on reaching bytes
     * that do not decode, and closing it closes this.
     */
    public InputStream checkedStream() {
        return new CheckedStream(this);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
