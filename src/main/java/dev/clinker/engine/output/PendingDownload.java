package dev.clinker.engine.output;

import dev.clinker.engine.job.OutputFile;
import dev.clinker.format.ControlNumbersUsed;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** One file of a job, while it is written. Belongs to the job's thread. */
public final class PendingDownload implements Closeable {
    static final int BUFFER_BYTES = 64 * 1024;

    private final OutputFile file;
    private final CountingOutputStream stream;
    private final IOConsumer<PendingDownload> whenComplete;
    private long records;
    private @Nullable ControlNumbersUsed controlNumbers;

    PendingDownload(OutputFile file, OutputStream target, IOConsumer<PendingDownload> whenComplete) {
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

    public void setControlNumbers(ControlNumbersUsed used) {
        controlNumbers = used;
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

    @Nullable
    ControlNumbersUsed controlNumbers() {
        return controlNumbers;
    }

    long records() {
        return records;
    }

    /** So far, before any compression. */
    public long bytes() {
        return stream.getByteCount();
    }
}
