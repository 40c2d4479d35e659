package dev.clinker.service.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Makes objects, large ones in parts. Bytes stream from disk, and an object appears whole or not at all. */
final class S3Writer {

    static final long PART_BYTES = 64L * 1024 * 1024;

    private static final int MAX_PARTS = 10_000;
    private static final String BINARY = "application/octet-stream";

    private final S3Client client;
    private final String bucket;
    private final long partBytes;

    /** @param number from 1 */
    private record Slice(String uploadId, int number, long start, long length) {}

    S3Writer(S3Client client, String bucket, long partBytes) {
        this.client = client;
        this.bucket = bucket;
        this.partBytes = partBytes;
    }

    /** @param overwrite if false, the server refuses with a 412 to replace an object */
    void upload(Path file, String key, boolean overwrite) throws IOException {
        String ifNoneMatch = overwrite ? null : "*";
        long size = Files.size(file);
        if (size <= partBytes) {
            send(file, 0, size, (md5, body) -> client
                    .putObject(it -> it.bucket(bucket).key(key).contentMD5(md5).ifNoneMatch(ifNoneMatch), body)
                    .eTag());
            return;
        }
        inParts(key, size, ifNoneMatch, slice -> send(file, slice.start(), slice.length(), (md5, body) -> client
                .uploadPart(it -> it.bucket(bucket).key(key).contentMD5(md5)
                        .uploadId(slice.uploadId()).partNumber(slice.number()), body)
                .eTag()));
    }

    /** No byte passes through this server. */
    void copy(S3Object source, String key) throws IOException {
        if (source.size() <= partBytes) {
            client.copyObject(it -> it.sourceBucket(bucket).sourceKey(source.key())
                    .destinationBucket(bucket).destinationKey(key));
            return;
        }
        inParts(key, source.size(), null, slice -> client
                .uploadPartCopy(it -> it.sourceBucket(bucket).sourceKey(source.key())
                        .copySourceRange("bytes=" + slice.start() + "-" + (slice.start() + slice.length() - 1))
                        .destinationBucket(bucket).destinationKey(key)
                        .uploadId(slice.uploadId()).partNumber(slice.number()))
                .copyPartResult()
                .eTag());
    }

    /** @param sendPart gives the part's entity tag */
    private void inParts(String key, long size, @Nullable String ifNoneMatch, IOFunction<Slice, String> sendPart)
            throws IOException {
        String uploadId = client.createMultipartUpload(it -> it.bucket(bucket).key(key)).uploadId();
        try {
            List<CompletedPart> parts = Parallel.map(slices(uploadId, size),
                    slice -> CompletedPart.builder().partNumber(slice.number()).eTag(sendPart.apply(slice)).build());
            client.completeMultipartUpload(it -> it.bucket(bucket).key(key).uploadId(uploadId)
                    .ifNoneMatch(ifNoneMatch)
                    .multipartUpload(upload -> upload.parts(parts)));
        } catch (IOException | SdkException failure) {
            try {
                client.abortMultipartUpload(it -> it.bucket(bucket).key(key).uploadId(uploadId));
            } catch (SdkException leftToLifecycleRule) {
                failure.addSuppressed(leftToLifecycleRule);
            }
            throw failure;
        }
    }

    private List<Slice> slices(String uploadId, long size) {
        long length = Math.max(partBytes, Math.ceilDiv(size, MAX_PARTS));
        List<Slice> slices = new ArrayList<>();
        for (long start = 0; start < size; start += length) {
            slices.add(new Slice(uploadId, slices.size() + 1, start, Math.min(length, size - start)));
        }
        return slices;
    }

    /** Reads the range once for its checksum, and again for each try of the request. */
    private static String send(Path file, long start, long length, BiFunction<String, RequestBody, String> request)
            throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Supplier<InputStream> range = () -> new BoundedSeekableByteChannelInputStream(start, length, channel);
            String md5 = Base64.getEncoder().encodeToString(DigestUtils.md5Digest(range.get()));
            return request.apply(md5, RequestBody.fromContentProvider(range::get, length, BINARY));
        }
    }
}
