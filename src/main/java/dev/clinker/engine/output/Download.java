package dev.clinker.engine.output;

import dev.clinker.engine.job.OutputFile;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CountingOutputStream;

/** One file of a job, while it is written. Belongs to the job's thread. */
public final class Download implements Closeable {
    static final int BUFFER_BYTES = 64 * 1024;

    private final OutputFile file;
    private final CountingOutputStream stream;
    private final IOConsumer<Download> whenComplete;
    private long records;

    Download(OutputFile file, OutputStream target, IOConsumer<Download> whenComplete) {
        this.file = file;
        this.stream = new CountingOutputStream(new BufferedOutputStream(target, BUFFER_BYTES));
        this.whenComplete = whenComplete;
    }

    public OutputStream stream() {
        return stream;
    }

    public void countRecords(long count) {
        records += count;
    }

    /** Closes it as whole. */
    public void complete() throws IOException {
        close();
        whenComplete.accept(this);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    OutputFile file() {
        return file;
    }

    long records() {
        return records;
    }

    /** So far, before any compression. */
    long bytes() {
        return stream.getByteCount();
    }
}
