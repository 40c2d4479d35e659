package dev.clinker.engine.source;

import dev.clinker.format.Input;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.channels.FilterSeekableByteChannel;

/** An upload that adds to a job's progress as it is read, up to its size however often that is. */
final class MeteredInput implements Input {
    private final Input input;
    private final AtomicLong progress;
    private long counted;

    MeteredInput(Input input, AtomicLong progress) {
        this.input = input;
        this.progress = progress;
    }

    @Override
    public String name() {
        return input.name();
    }

    @Override
    public long size() {
        return input.size();
    }

    @Override
    public boolean seeksQuickly() {
        return input.seeksQuickly();
    }

    @Override
    public SeekableByteChannel openChannel() throws IOException {
        return new FilterSeekableByteChannel<SeekableByteChannel>(input.openChannel()) {
            @Override
            public int read(ByteBuffer target) throws IOException {
                int bytes = super.read(target);
                count(Math.max(bytes, 0));
                return bytes;
            }
        };
    }

    /** Counts whatever the reader had no need to read. */
    void finish() {
        count(size());
    }

    private void count(long bytes) {
        long fresh = Math.min(bytes, size() - counted);
        counted += fresh;
        progress.addAndGet(fresh);
    }
}
