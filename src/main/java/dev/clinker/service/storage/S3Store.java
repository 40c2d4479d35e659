package dev.clinker.service.storage;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A store that is a bucket, or a folder of one. A pin is an object's entity tag. */
final class S3Store implements Store {
    private static final int PRECONDITION_FAILED = 412;

    private final S3Client client;
    private final String bucket;
    private final String root;

    S3Store(S3Settings settings) {
        this.client = settings.connect();
        this.bucket = Objects.requireNonNull(settings.bucket());
        this.root = settings.root();
    }

    /** Servers differ in where they quote a tag. */
    static String unquoted(@Nullable String entityTag) {
        return entityTag == null ? "" : entityTag.replace("\"", "");
    }

    @Override
    public Optional<Entry> find(String key) throws IOException {
        try {
            HeadObjectResponse head = S3Calls.call(() -> client.headObject(it -> it.bucket(bucket).key(root + key)));
            return Optional.of(new Entry(key, head.contentLength(), unquoted(head.eTag())));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    /** Leaves out the empty objects by which consoles mark folders. */
    @Override
    public void list(String prefix, Consumer<Entry> found) throws IOException {
        S3Calls.run(() -> client.listObjectsV2Paginator(it -> it.bucket(bucket).prefix(root + prefix)).contents()
                .stream()
                .filter(object -> !(object.key().endsWith("/") && object.size() == 0))
                .map(object -> new Entry(object.key().substring(root.length()), object.size(), unquoted(object.eTag())))
                .forEach(found));
    }

    @Override
    public SeekableByteChannel open(Entry entry, Supplier<RuntimeException> changed) throws IOException {
        // No range of an empty object is ever asked for.
        if (entry.size() == 0 && !find(entry.key()).equals(Optional.of(entry))) {
            throw changed.get();
        }
        return new S3Channel(client, bucket, root + entry.key(), entry.size(), new S3Channel.Pin(entry.pin(), changed));
    }

    @Override
    public void put(Path file, String key, boolean overwrite, String jobId) throws IOException {
        // This spares an upload, and guards a server that ignores conditions.
        if (!overwrite && find(key).isPresent()) {
            throw new FileAlreadyExistsException(key);
        }
        S3Calls.run(() -> {
            try {
                new S3Writer(client, bucket, S3Writer.PART_BYTES).upload(file, root + key, overwrite);
            } catch (S3Exception refusal) {
                if (refusal.statusCode() == PRECONDITION_FAILED) {
                    throw new FileAlreadyExistsException(key);
                }
                throw refusal;
            }
        });
    }

    @Override
    public void delete(String key) throws IOException {
        S3Calls.run(() -> client.deleteObject(it -> it.bucket(bucket).key(root + key)));
    }

    @Override
    public void close() {
        client.close();
    }
}
