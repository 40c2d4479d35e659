package dev.clinker.service.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * Reads an object as a file. One request serves for as long as reads follow each other; a seek, or a connection that
 * was dropped while the reader was busy elsewhere, makes a new one from that place on.
 */
final class S3Channel implements SeekableByteChannel {

    private static final int BLOCK_BYTES = 64 * 1024;
    private static final int TRIES = 3;

    private final S3Client client;
    private final String bucket;
    private final String key;
    private final long size;
    private final byte[] block = new byte[BLOCK_BYTES];
    private @Nullable ResponseInputStream<GetObjectResponse> response;
    private long position;
    private boolean open = true;

    S3Channel(S3Client client, String bucket, String key) throws IOException {
        this.client = client;
        this.bucket = bucket;
        this.key = key;
        this.size = S3Calls.call(() -> client.headObject(it -> it.bucket(bucket).key(key)).contentLength());
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (!open) {
            throw new ClosedChannelException();
        }
        if (position >= size) {
            return -1;
        }
        int count = (int) Math.min(Math.min(target.remaining(), BLOCK_BYTES), size - position);
        fill(count);
        target.put(block, 0, count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) {
        if (newPosition != position) {
            hangUp();
            position = newPosition;
        }
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long newSize) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
        hangUp();
    }

    /** An answer that ends early is a failure, never the end of the file. */
    private void fill(int count) throws IOException {
        for (int tries = 1;; tries++) {
            InputStream rest = rest();
            try {
                if (S3Calls.call(() -> rest.readNBytes(block, 0, count)) == count) {
                    return;
                }
                throw new IOException("the answer for %s ended early".formatted(key));
            } catch (IOException broken) {
                hangUp();
                if (tries == TRIES) {
                    throw broken;
                }
            }
        }
    }

    private InputStream rest() throws IOException {
        if (response == null) {
            String range = "bytes=" + position + "-";
            response = S3Calls.call(() -> client.getObject(it -> it.bucket(bucket).key(key).range(range)));
            if (!isRest(response.response())) {
                hangUp();
                throw new IOException("the store answered with other bytes of %s than were asked for".formatted(key));
            }
        }
        return response;
    }

    /** A server or a proxy may ignore {@code Range}, which is harmless only at the start of the object. */
    private boolean isRest(GetObjectResponse answer) {
        if (answer.contentRange() == null) {
            return position == 0 && Objects.equals(answer.contentLength(), size);
        }
        return answer.contentRange().matches("bytes " + position + "-\\d+/" + size);
    }

    /** Closing keeps the connection for another request, but first reads all that is left. */
    private void hangUp() {
        if (response != null) {
            if (size - position > BLOCK_BYTES) {
                response.abort();
            }
            IOUtils.closeQuietly(response);
            response = null;
        }
    }
}
