package dev.clinker.service.storage;

import dev.clinker.spill.ReadOnlyChannel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Reads an object as a file, in bounded ranges. After a seek, a range is what the reader asks for, so that a columnar
 * file costs only its columns. While reads follow each other the ranges double, so that a scan takes few requests.
 */
final class S3Channel extends ReadOnlyChannel {
    private static final int BLOCK_BYTES = 64 * 1024;
    private static final int SMALLEST_RANGE = 16 * 1024;
    private static final int LARGEST_RANGE = 64 << 20;
    private static final int TRIES = 3;

    private final S3Client client;
    private final String bucket;
    private final String key;
    private final @Nullable Pin pin;
    private final byte[] block = new byte[BLOCK_BYTES];

    private @Nullable ResponseInputStream<GetObjectResponse> response;
    /** Where the reads that follow each other began, where they have come to, and where the response ends. */
    private long runStart;
    private long reached;
    private long rangeEnd;

    /** The one version that may be read, and what to throw for any other. */
    record Pin(String entityTag, Supplier<RuntimeException> changed) {}

    S3Channel(S3Client client, String bucket, String key, long size, @Nullable Pin pin) {
        super(size);
        this.client = client;
        this.bucket = bucket;
        this.key = key;
        this.pin = pin;
    }

    /** For an object that never changes. */
    static S3Channel open(S3Client client, String bucket, String key) throws IOException {
        long size = S3Calls.call(() -> client.headObject(it -> it.bucket(bucket).key(key)).contentLength());
        return new S3Channel(client, bucket, key, size, null);
    }

    /** An answer that ends early is a failure, never the end of the file. */
    @Override
    protected int readAt(long start, ByteBuffer target) throws IOException {
        if (start != reached) {
            release();
            runStart = start;
            reached = start;
        }
        for (int tries = 1;; tries++) {
            InputStream range = range(target.remaining());
            int count = (int) Math.min(Math.min(target.remaining(), BLOCK_BYTES), rangeEnd - start);
            try {
                if (S3Calls.call(() -> range.readNBytes(block, 0, count)) < count) {
                    throw new IOException("the answer for %s ended early".formatted(key));
                }
                target.put(block, 0, count);
                reached += count;
                return count;
            } catch (IOException broken) {
                release();
                if (tries == TRIES) {
                    throw broken;
                }
            }
        }
    }

    /** Closing keeps the connection for another request, but first reads all that is left. */
    @Override
    protected void release() {
        if (response != null) {
            if (rangeEnd - reached > BLOCK_BYTES) {
                response.abort();
            }
            IOUtils.closeQuietly(response);
            response = null;
        }
    }

    private InputStream range(int wanted) throws IOException {
        if (response == null || reached == rangeEnd) {
            release();
            long length = Math.clamp(Math.max(wanted, reached - runStart), SMALLEST_RANGE, LARGEST_RANGE);
            rangeEnd = Math.min(size(), reached + length);
            response = S3Calls.call(this::request);
            check(response.response());
        }
        return Objects.requireNonNull(response);
    }

    private ResponseInputStream<GetObjectResponse> request() {
        try {
            return client.getObject(it -> it.bucket(bucket).key(key)
                    .range("bytes=" + reached + "-" + (rangeEnd - 1))
                    .ifMatch(pin == null ? null : '"' + pin.entityTag() + '"'));
        } catch (S3Exception refusal) {
            if (pin != null && Set.of(404, 412, 416).contains(refusal.statusCode())) {
                throw pin.changed().get();
            }
            throw refusal;
        }
    }

    /** A server or a proxy may ignore {@code If-Match}, or {@code Range}: harmless only at the object's start. */
    private void check(GetObjectResponse answer) throws IOException {
        boolean isWhole = answer.contentRange() == null && Objects.equals(answer.contentLength(), size());
        String asked = "bytes " + reached + "-" + (rangeEnd - 1) + "/" + size();
        if (isWhole) {
            rangeEnd = size();
        }
        if (pin != null && !pin.entityTag().equals(S3Store.unquoted(answer.eTag()))) {
            release();
            throw pin.changed().get();
        }
        if (isWhole ? reached != 0 : !asked.equals(answer.contentRange())) {
            release();
            throw new IOException("the store answered with other bytes of %s than were asked for".formatted(key));
        }
    }
}
