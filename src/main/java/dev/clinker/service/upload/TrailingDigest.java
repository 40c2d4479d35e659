package dev.clinker.service.upload;

import dev.clinker.service.storage.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Hashes a file while it is being written. A large one is read back on another thread, so its upload need not wait. */
final class TrailingDigest {
    private static final int STEP_BYTES = 4 << 20;
    private static final int BLOCK_BYTES = 64 * 1024;

    private final Path file;
    private final MessageDigest digest = Sha256.start();
    private CompletableFuture<Void> hashing = CompletableFuture.allOf();
    private long written;
    /** How much has been hashed, once {@code hashing} is done. */
    private long handedOver;

    TrailingDigest(Path file) {
        this.file = file;
    }

    /** Call it with each block, once that is in the file. */
    void add(byte[] block, int count) {
        written += count;
        if (written <= STEP_BYTES) {
            digest.update(block, 0, count);
            handedOver = written;
        } else if (written - handedOver >= STEP_BYTES) {
            handOver();
        }
    }

    String finish() throws IOException {
        if (written > handedOver) {
            handOver();
        }
        try {
            hashing.join();
        } catch (CompletionException failure) {
            throw new IOException("cannot read an upload back", failure);
        }
        return Sha256.finish(digest);
    }

    private void handOver() {
        long start = handedOver;
        long length = written - start;
        handedOver = written;
        hashing = hashing.thenRunAsync(() -> Uncheck.run(() -> hash(start, length)), Thread::startVirtualThread);
    }

    private void hash(long start, long length) throws IOException {
        try (FileChannel content = FileChannel.open(file)) {
            IOUtils.copy(new BoundedSeekableByteChannelInputStream(start, length, content),
                    new DigestOutputStream(OutputStream.nullOutputStream(), digest), BLOCK_BYTES);
        }
    }
}
