package dev.clinker.format.parquet;

import dev.clinker.format.Resources;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.parquet.format.ColumnChunk;
import org.jspecify.annotations.Nullable;

/**
 * One column of the row group that is being written. The writer's thread fills a page while a worker encodes the one
 * before, and finished pages wait in a spool. Belongs to the writer's thread.
 */
final class ColumnWriter {
    private final Resources resources;
    private final ChunkEncoder encoder;
    private final Spool pages;
    private PageBuffer filling;
    private PageBuffer spare;
    private @Nullable FutureTask<byte[]> encoding;
    private long plainBytes;
    private long dictionaryMemory;

    ColumnWriter(WrittenColumn column, int dictionaryBytes, Resources resources) {
        this.resources = resources;
        this.encoder = new ChunkEncoder(column, dictionaryBytes);
        this.pages = resources.spill().newSpool();
        this.filling = new PageBuffer(column);
        this.spare = new PageBuffer(column);
    }

    PageBuffer page() {
        return filling;
    }

    /** Before compression, of the pages that have been {@linkplain #collect collected}. */
    long plainBytes() {
        return plainBytes;
    }

    /** What its dictionary held when the last page was collected. */
    long dictionaryMemory() {
        return dictionaryMemory;
    }

    /**
     * Starts to encode the page that is filled. The one before must have been collected.
     *
     * @param now whether to do so on this thread, and so need no second buffer
     */
    void endPage(boolean now) {
        PageBuffer full = filling;
        FutureTask<byte[]> task = new FutureTask<>(() -> {
            byte[] page = encoder.encode(full);
            full.clear();
            return page;
        });
        encoding = task;
        if (now) {
            task.run();
        } else {
            filling = spare;
            spare = full;
            resources.workers().execute(task);
        }
    }

    /** Encodes the last page here, unless a worker has begun it. */
    void help() {
        if (encoding != null) {
            encoding.run();
        }
    }

    /** Waits for the last page, and adds it to the others. */
    void collect() throws IOException {
        if (encoding == null) {
            return;
        }
        help();
        try {
            byte[] page = encoding.get();
            pages.add(page, 0, page.length);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            resources.checkpoint().run();
            throw new InterruptedIOException();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw new IOException(failure.getCause());
        }
        encoding = null;
        plainBytes = encoder.plainBytes();
        dictionaryMemory = encoder.memory();
    }

    /** Writes the collected pages at {@code position} of the file, and gives their entry for the footer. */
    ColumnChunk writeTo(OutputStream out, long position) throws IOException {
        try (pages) {
            out.write(encoder.endDictionary());
            PayloadCursor page = pages.payloads();
            while (page.advance()) {
                out.write(page.bytes(), page.payloadStart(), page.payloadEnd() - page.payloadStart());
            }
        }
        return encoder.toFooter(position);
    }
}
