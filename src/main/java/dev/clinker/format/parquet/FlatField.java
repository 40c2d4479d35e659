package dev.clinker.format.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a field that has one value to a record straight into vectors.
 *
 * <p>The reader's thread fetches pages and marks out {@link Part}s, which any thread may then decode. Pages can only be
 * read in order, so one thread at a time decodes a field, and does any earlier parts first. Different fields are
 * decoded at the same time.
 */
final class FlatField {
    /** Past this share of the job's memory, pages are no longer fetched ahead of their decoding. */
    private static final int SHARE_FOR_READING_AHEAD = 4;

    private final ParquetFile file;
    private final Element.Scalar column;
    private final ScalarType type;
    private final Queue<DataPage> fetched = new ConcurrentLinkedQueue<>();
    private final Queue<Part> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong rowsDecoded = new AtomicLong();

    // These belong to the reader's thread.
    private final PageReader pages;
    private long rowsAhead;
    private int rowsOfLastPage;
    /** The most among the pages of the rows ahead. */
    private long bytesPerRow;
    private @Nullable Part latest;

    // These are guarded by the lock.
    private final ReentrantLock lock = new ReentrantLock();
    private final VectorDecoder decoder;
    /** A column cannot be read on from the middle of a page, so every later part fails in the same way. */
    private @Nullable RuntimeException failure;

    /** @param mayGrow whether a value can become a larger one, or a copy, on the way to its column */
    FlatField(ParquetFile file, String name, Element.Scalar column, ScalarType type, boolean mayGrow) {
        this.file = file;
        this.column = column;
        this.type = type;
        this.decoder = new VectorDecoder(name, column, type, fetched);
        this.pages = new PageReader(file, column, mayGrow && type.isText());
    }

    PageReader pages() {
        return pages;
    }

    /** Fetches pages for up to so many more rows, and gives how many it has; fewer, rather than many more bytes. */
    int fetch(int rows, int targetBytes) throws IOException {
        pages.release(rowsDecoded.get());
        if (rowsAhead <= rowsOfLastPage) {
            bytesPerRow = rowsAhead > 0 ? pages.bytesPerEntry() : 0;
        }
        long bytes = 0;
        while (rowsAhead == 0 || (rowsAhead < rows && bytes < targetBytes && !isShortOfMemory())) {
            boolean inTurn = rowsAhead == 0 && isShortOfMemory();
            if (inTurn && latest != null) {
                latest.values();
                latest = null;
                pages.release(rowsDecoded.get());
            }
            DataPage next = pages.next(inTurn);
            fetched.add(next);
            rowsOfLastPage = next.entries();
            rowsAhead += rowsOfLastPage;
            bytes += next.entries() * pages.bytesPerEntry();
            bytesPerRow = Math.max(bytesPerRow, pages.bytesPerEntry());
        }
        return (int) Math.min(rows, rowsAhead);
    }

    /** Checks that the row group had no more values than records. */
    void endChunk() {
        if (rowsAhead > 0 || pages.hasNext()) {
            throw column.damaged("has more values than its rows");
        }
    }

    /** About how much text each of the rows that are fetched has. */
    long textPerRow() {
        return type.isText() ? bytesPerRow : 0;
    }

    /** The next rows, which have been fetched. */
    Part cut(int rows, int batchRows) {
        rowsAhead -= rows;
        latest = new Part(rows, batchRows);
        waiting.add(latest);
        return latest;
    }

    private boolean isShortOfMemory() {
        return pages.isExcerpting() || file.memory().bytes() > file.memoryLimit() / SHARE_FOR_READING_AHEAD;
    }

    /** The field's values in one chunk. */
    final class Part {
        private final int rows;
        private final int batchRows;
        private volatile @Nullable List<FieldValues> batches;

        private Part(int rows, int batchRows) {
            this.rows = rows;
            this.batchRows = batchRows;
        }

        /** Lets a thread do the fields that are free before it waits for any other. */
        void decodeUnlessBusy() {
            if (batches == null && lock.tryLock()) {
                decodeAndUnlock();
            }
        }

        /** For each batch. */
        List<FieldValues> values() {
            if (batches == null) {
                lock.lock();
                decodeAndUnlock();
            }
            List<FieldValues> decoded = batches;
            if (decoded == null) {
                throw Objects.requireNonNull(failure);
            }
            return decoded;
        }

        private void decodeAndUnlock() {
            try {
                while (batches == null && failure == null) {
                    waiting.remove().decode();
                }
            } finally {
                lock.unlock();
            }
        }

        private void decode() {
            try {
                List<FieldValues> decoded = new ArrayList<>();
                for (int row = 0; row < rows; row += batchRows) {
                    decoded.add(decoder.next(Math.min(batchRows, rows - row)));
                }
                batches = decoded;
                rowsDecoded.addAndGet(rows);
            } catch (RuntimeException undecodable) {
                failure = ParquetFile.asDamage(undecodable);
            }
        }
    }
}
