package dev.clinker.service.job;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;

/** Bytes to send to a client. */
public sealed interface DownloadBody {

    /** What to save it as: a user's label, not yet safe for a header. */
    String fileName();

    String mediaType();

    /**
     * A file that never changes.
     *
     * @param version differs between any two files that one address could ever give
     * @param localPath the same bytes, if they are a file on this machine
     */
    record Stored(
            String fileName,
            String mediaType,
            long size,
            String version,
            IOSupplier<SeekableByteChannel> content,
            Optional<Path> localPath) implements DownloadBody {}

    /** Bytes that are made while they are sent. */
    record Streamed(String fileName, String mediaType, Body body) implements DownloadBody {}

    /** Returns only if all was written. It never closes the stream, since that would tell the client so. */
    @FunctionalInterface
    interface Body {
        void writeTo(OutputStream out) throws IOException, InterruptedException;
    }
}
