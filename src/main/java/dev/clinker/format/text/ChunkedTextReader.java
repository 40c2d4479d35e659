package dev.clinker.format.text;

import dev.clinker.batch.BatchChunk;
import dev.clinker.batch.BatchCursor;
import dev.clinker.format.BadFile;
import dev.clinker.format.SplittableReader;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The reader of a format that can say where its records end and parse a chunk of them.
 *
 * <p>Finding every record's end would keep the job's thread as busy as a worker. So where the format allows it, a
 * {@link Guess} is simply cut at a line end, and a worker {@linkplain #count counts} it. The counts are then checked in
 * order, which numbers the records. A guess that turns out to end inside a record gives no rows, nor do those after
 * it: their bytes are read again, and for a while a {@link RecordCutter} cuts them exactly.
 */
public abstract class ChunkedTextReader implements SplittableReader {
    private static final int ROW_BY_ROW_BYTES = 64 * 1024;
    private static final int SCAN_BYTES = 256 * 1024;
    private static final int MOST_EXACT_CUTS = 256;

    private final TextInput text;
    private final RecordBounds bounds;
    private final RecordCutter cutter;
    private final boolean guesses;
    private final Queue<Guess> unchecked = new ConcurrentLinkedQueue<>();
    private final Numbering numbering = new Numbering();
    private RowCursor current = () -> null;
    private boolean guessing;
    private int exactCutsLeft;
    private int exactCutsNextTime = 2;

    /**
     * What a first pass over some text has found.
     *
     * @param isWhole whether the text ends with a record. If not, the rest means nothing.
     * @param batches parses the same text, once it is known where in the file that lies
     */
    public record Count(boolean isWhole, int records, int lines, Function<TextChunk, BatchCursor> batches) {}

    /** Takes over {@code text}, whose next row is the first that may be a record. */
    protected ChunkedTextReader(TextInput text, RecordBounds bounds) {
        this.text = text;
        this.bounds = bounds;
        this.cutter = new RecordCutter(text, bounds);
        this.guesses = bounds.forWorker() != null;
    }

    /** One chunk's records. Called on any thread, even after the reader is closed. */
    protected abstract BatchCursor batches(TextChunk chunk);

    /** The same as rows, each converted only when it is asked for. */
    protected RowCursor rows(TextChunk chunk) {
        return batches(chunk).rows();
    }

    /** Counts what {@code bytes[start, end)} holds, on any thread. A format may keep more of what it finds. */
    protected Count count(byte[] bytes, int start, int end) {
        RecordBounds own = Objects.requireNonNull(bounds.forWorker());
        int records = 0;
        int lines = 0;
        int at = start;
        while (at < end) {
            int recordEnd = own.findEnd(bytes, at, end);
            if (recordEnd == end) {
                return new Count(false, records, lines, this::batches);
            }
            records += own.isBlank(bytes, at, recordEnd) ? 0 : 1;
            lines += own.linesPassed();
            at = own.startAfter(bytes, recordEnd, end);
        }
        return new Count(true, records, lines, this::batches);
    }

    /** It knows all that was passed only if the format never {@linkplain RecordBounds#forWorker() guesses}. */
    protected final RecordCutter cutter() {
        return cutter;
    }

    @Override
    public final @Nullable Chunk nextChunk(int targetBytes) throws IOException {
        if (guesses && exactCutsLeft == 0 && !numbering.hasFailed) {
            Guess guess = guess(targetBytes);
            if (guess != null) {
                return guess;
            }
        }
        settle();
        exactCutsLeft = Math.max(0, exactCutsLeft - 1);
        TextChunk chunk = cutter.next(targetBytes);
        return chunk == null ? null : new Exact(chunk);
    }

    /** Makes no guess, whose bytes would be kept until somebody asked for its rows. */
    @Override
    public final boolean skipChunk(int targetBytes) throws IOException {
        return cutter.next(targetBytes) != null;
    }

    @Override
    public final long recordsCut() {
        return cutter.records();
    }

    @Override
    public final Optional<Splitter> splitter(long splitBytes) throws IOException {
        long start = text.position();
        return text.seekable()
                .filter(upload -> guesses)
                .map(upload -> new Split(start, upload.size(), upload.size() - start, 0, text.line()))
                .map(whole -> new TextSplitter(whole, splitBytes));
    }

    @Override
    public final Extent scan(Scan scan) throws IOException {
        // No record that starts in the range may end beyond this.
        long reach = scan.until() + text.resources().recordSize() + "\r\n".length();
        text.turnTo(scan.exact() ? scan.from() : scan.from() - 1, reach, 0);
        text.skipLines(scan.exact() ? 0 : 1);
        long start = text.position();
        long firstLine = text.line();
        try {
            boolean more = true;
            while (more && text.position() < scan.until()) {
                more = cutter.next((int) Math.min(SCAN_BYTES, scan.until() - text.position())) != null;
            }
            return new Extent(start, text.position(), cutter.records(), text.line() - firstLine, !more);
        } catch (BadFile | LimitExceeded leftToTheSplitsReader) {
            return new Extent(start, start, 0, 0, true);
        }
    }

    @Override
    public final void turnTo(Split split) throws IOException {
        text.turnTo(split.start(), split.end(), split.line());
        cutter.countPassed(split.recordsBefore(), 0);
    }

    /** Converts no record before it is asked for. */
    @Override
    public final @Nullable Row next() throws IOException {
        Row row = current.next();
        while (row == null) {
            TextChunk chunk = cutter.next(ROW_BY_ROW_BYTES);
            if (chunk == null) {
                return null;
            }
            current = rows(chunk);
            row = current.next();
        }
        return row;
    }

    @Override
    public final void close() throws IOException {
        text.close();
    }

    /** Null if no line ends in reach. A guess is too short to hold a record that is too long. */
    private @Nullable Guess guess(int targetBytes) throws IOException {
        text.fill(targetBytes);
        int start = text.start();
        int end = start + Math.min(text.available(), Math.min(targetBytes, text.resources().recordSize()));
        while (end > start && !endsLine(end)) {
            end--;
        }
        if (end == start) {
            return null;
        }
        if (!guessing) {
            guessing = true;
            numbering.startAt(cutter.records() + 1, text.line());
        }
        Guess guess = new Guess(text.bytes(), start, end);
        unchecked.add(guess);
        text.advance(end, 0);
        return guess;
    }

    private boolean endsLine(int end) {
        byte[] bytes = text.bytes();
        return bytes[end - 1] == '\n' || (bytes[end - 1] == '\r' && end < text.end() && bytes[end] != '\n');
    }

    /** Checks every guess so far, and brings the cutter and the input to the end of the last sound one. */
    private void settle() {
        if (!guessing) {
            return;
        }
        guessing = false;
        synchronized (numbering) {
            numbering.checkUpTo(null);
            cutter.countPassed(numbering.nextRow - 1 - cutter.records(), numbering.nextLine - text.line());
            if (numbering.hasFailed) {
                text.unread(numbering.toReadAgain);
                exactCutsLeft = exactCutsNextTime;
                exactCutsNextTime = Math.min(2 * exactCutsNextTime, MOST_EXACT_CUTS);
            }
            numbering.startAt(0, 0);
        }
    }

    /** How far the guesses have been checked. Whichever thread needs a guess's numbers checks those before it. */
    private final class Numbering {
        private long nextRow;
        private long nextLine;
        private ByteBuilder toReadAgain = new ByteBuilder(0);
        private volatile boolean hasFailed;

        synchronized void startAt(long row, long line) {
            nextRow = row;
            nextLine = line;
            toReadAgain = new ByteBuilder(0);
            hasFailed = false;
        }

        /** @param last null for all that have been cut */
        synchronized void checkUpTo(@Nullable Guess last) {
            while ((last == null || !last.checked) && !unchecked.isEmpty()) {
                Guess guess = unchecked.remove();
                if (hasFailed || !guess.counted().isWhole()) {
                    hasFailed = true;
                    toReadAgain.append(guess.bytes, guess.start, guess.end);
                } else {
                    guess.numbered = new TextChunk(guess.bytes, guess.start, guess.end, nextRow, nextLine,
                            text.charset());
                    nextRow += guess.counted().records();
                    nextLine += guess.counted().lines();
                }
                guess.checked = true;
            }
        }
    }

    /** Text that starts after a line end and ends with one. */
    private final class Guess implements BatchChunk {
        private final byte[] bytes;
        private final int start;
        private final int end;
        private @Nullable Count count;
        private boolean checked;
        /** Null, once it is checked, if its bytes are read again. */
        private @Nullable TextChunk numbered;

        Guess(byte[] bytes, int start, int end) {
            this.bytes = bytes;
            this.start = start;
            this.end = end;
        }

        synchronized Count counted() {
            if (count == null) {
                count = count(bytes, start, end);
            }
            return count;
        }

        @Override
        public BatchCursor batches() {
            Count found = counted();
            numbering.checkUpTo(this);
            return numbered == null ? () -> null : found.batches().apply(numbered);
        }

        @Override
        public long bytes() {
            return (long) end - start;
        }
    }

    private final class Exact implements BatchChunk {
        private final TextChunk chunk;

        Exact(TextChunk chunk) {
            this.chunk = chunk;
        }

        @Override
        public BatchCursor batches() {
            return ChunkedTextReader.this.batches(chunk);
        }

        @Override
        public long bytes() {
            return chunk.bytes().length;
        }
    }
}
