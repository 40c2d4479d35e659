package dev.clinker.service.job;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import org.apache.commons.io.IOUtils;

/** Copying that takes a short file for a failure, not for an end. */
public final class ExactCopy {
    private static final int BLOCK_BYTES = 64 * 1024;

    private ExactCopy() {}

    public static void exactly(ReadableByteChannel from, long count, OutputStream to) throws IOException {
        long copied = IOUtils.copyLarge(Channels.newInputStream(from), to, 0, count, new byte[BLOCK_BYTES]);
        if (copied != count) {
            throw new IOException("a stored file is %d bytes shorter than its job says".formatted(count - copied));
        }
    }
}
