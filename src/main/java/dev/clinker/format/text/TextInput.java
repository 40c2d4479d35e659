package dev.clinker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.BulkStream;
import dev.clinker.format.Input;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Resources;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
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
    /** Null unless the text may be the very bytes of an upload. */
    private @Nullable Input upload;
    /** Where {@code bytes[0]} is in the text, counting any byte order mark. */
    private long offset;

    private TextInput(InputStream plain, Charset charset, Resources resources) {
        this.source = charset.equals(UTF_8) ? plain : new TranscodingStream(plain, charset);
        this.charset = charset;
        this.resources = resources;
    }

    /** @param encoding the charset, unless a byte order mark says otherwise; null for UTF-8 */
    public static TextInput open(ReadContext context, @Nullable Charset encoding) throws IOException {
        TextInput text = of(PlainBytes.open(context), encoding, context.resources());
        text.upload = text.charset.equals(UTF_8) ? context.input() : null;
        return text;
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
            TextInput text = new TextInput(unmarked, charset, resources);
            text.offset = unmarked.hasBOM() ? unmarked.getBOM().length() : 0;
            return text;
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
        offset += start;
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
            upload = null;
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
        offset += start - passed.length();
        end = passed.append(bytes, start, end).length();
        bytes = passed.array();
        start = 0;
    }

    /** Where {@link #start()} is in the text. */
    long position() {
        return offset + start;
    }

    /** The upload, if a position in the text is one in that too, and can be turned to at once. */
    Optional<Input> seekable() throws IOException {
        boolean isPlain = upload != null && upload.seeksQuickly()
                && !Set.of(FileSignature.GZIP, FileSignature.ZSTD).contains(FileSignature.of(upload));
        return isPlain ? Optional.ofNullable(upload) : Optional.empty();
    }

    /** Takes a range of a {@link #seekable} text for all that is left of it. */
    void turnTo(long from, long until, long firstLine) throws IOException {
        source.close();
        SeekableByteChannel channel = Objects.requireNonNull(upload).openChannel();
        source = BoundedInputStream.builder()
                .setInputStream(Channels.newInputStream(channel))
                .setMaxCount(until - from)
                .get();
        channel.position(from);
        offset = from;
        start = 0;
        end = 0;
        line = firstLine;
        ended = false;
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

    /** Gives text up to its first undecodable byte, and then fails, naming that byte's line. */
    private static final class CheckedStream extends BulkStream {
        private static final int BLOCK_BYTES = 64 * 1024;

        private final TextInput text;

        CheckedStream(TextInput text) {
            this.text = text;
        }

        @Override
        protected @Nullable ByteBuffer nextBlock() throws IOException {
            if (text.available() <= Utf8.LONGEST_SEQUENCE) {
                text.fill(BLOCK_BYTES);
            }
            if (text.available() == 0) {
                return null;
            }
            byte[] bytes = text.bytes();
            int start = text.start();
            int end = Utf8.validUpTo(bytes, start, text.end());
            if (end == start) {
                throw Utf8.undecodable(text.charset(), text.line());
            }
            boolean mayPartCrLf = end == text.end() && bytes[end - 1] == '\r' && !text.ended();
            if (mayPartCrLf) {
                end--;
            }
            text.advance(end, ByteSearch.countLineEnds(bytes, start, end));
            return ByteBuffer.wrap(bytes, start, end - start);
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }

    /** UTF-8 text without its last lines. It holds back only those lines, so the file is read once. */
    private static final class FooterlessStream extends BulkStream {
        private static final int READ_BYTES = 32 * 1024;

        private final InputStream source;
        private final int footerLines;
        private final RecordBounds bounds;
        private final int recordSize;
        private byte[] bytes = new byte[0];
        /** The bytes from here to {@link #end} may be the footer. */
        private int held;
        private int end;
        private boolean ended;

        /** @param bounds says which lines are blank, and do not count */
        FooterlessStream(InputStream source, int footerLines, RecordBounds bounds, int recordSize) {
            this.source = source;
            this.footerLines = footerLines;
            this.bounds = bounds;
            this.recordSize = recordSize;
        }

        @Override
        public void close() throws IOException {
            source.close();
        }

        @Override
        protected @Nullable ByteBuffer nextBlock() throws IOException {
            if (ended) {
                return null;
            }
            int kept = end - held;
            if (kept > 2L * recordSize + READ_BYTES) {
                throw new LimitExceeded(
                        "the lines that `skip_footer` holds back are longer than " + recordSize + " bytes",
                        "record-size");
            }
            int wanted = Math.max(READ_BYTES, kept);
            byte[] fresh = kept + wanted > bytes.length ? new byte[kept + wanted] : bytes;
            System.arraycopy(bytes, held, fresh, 0, kept);
            bytes = fresh;
            end = kept + source.readNBytes(bytes, kept, wanted);
            ended = end < kept + wanted;
            held = footerStart();
            return ByteBuffer.wrap(bytes, 0, held);
        }

        /** Where the footer would start if the file ended here. A line that is not yet whole does not count. */
        private int footerStart() {
            int lineEnd = ended ? end : lineStart(end) - 1;
            int found = 0;
            while (lineEnd >= 0) {
                int start = lineStart(lineEnd);
                if (!bounds.isBlank(bytes, start, lineEnd) && ++found == footerLines) {
                    return start;
                }
                lineEnd = start - 1;
            }
            return 0;
        }

        private int lineStart(int position) {
            int at = position;
            while (at > 0 && !ByteSearch.isLineEnd(bytes[at - 1])) {
                at--;
            }
            return at;
        }
    }

    /**
     * Text of another charset as UTF-8. What does not decode becomes a byte that UTF-8 forbids, so that the one check
     * downstream, which knows the line, reports it for every charset.
     */
    private static final class TranscodingStream extends BulkStream {
        private static final int BLOCK_CHARS = 16 * 1024;
        private static final String LONE_SURROGATE = String.valueOf(Character.MIN_LOW_SURROGATE);
        private static final byte NEVER_UTF_8 = (byte) 0xFF;

        private final Reader source;
        private final CharsetEncoder encoder = UTF_8.newEncoder();
        private final CharBuffer chars = CharBuffer.allocate(BLOCK_CHARS);
        private final ByteBuffer bytes = ByteBuffer.allocate(3 * BLOCK_CHARS);
        private boolean ended;

        TranscodingStream(InputStream in, Charset charset) {
            source = new InputStreamReader(in, charset.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(LONE_SURROGATE));
        }

        @Override
        protected @Nullable ByteBuffer nextBlock() throws IOException {
            if (ended) {
                return null;
            }
            ended = source.read(chars) < 0;
            chars.flip();
            bytes.clear();
            while (encoder.encode(chars, bytes, ended).isError()) {
                chars.position(chars.position() + 1);
                bytes.put(NEVER_UTF_8);
            }
            chars.compact();
            return bytes.flip();
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
