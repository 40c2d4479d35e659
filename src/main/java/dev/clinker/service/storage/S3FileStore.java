package dev.clinker.service.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.output.ProxyOutputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Keeps a folder as the objects {@code ROOT/FOLDER/FILE} of a bucket. */
final class S3FileStore implements FileStore, AutoCloseable {

    private final S3Client client;
    private final String bucket;
    private final String root;
    private final S3Writer writer;

    /** @param root empty, or ending in a slash */
    S3FileStore(S3Client client, String bucket, String root, long partBytes) {
        this.client = client;
        this.bucket = bucket;
        this.root = root;
        this.writer = new S3Writer(client, bucket, partBytes);
    }

    @Override
    public void moveIn(Path directory, String folder) throws IOException {
        S3Calls.forEach(Directories.list(directory),
                file -> writer.upload(file, key(folder, file.getFileName().toString()), true));
    }

    @Override
    public OutputStream create(String folder, String file, Path scratch) throws IOException {
        Path waiting = scratch.resolve(file);
        return new ProxyOutputStream(Files.newOutputStream(waiting)) {
            @Override
            public void close() throws IOException {
                super.close();
                S3Calls.run(() -> writer.upload(waiting, key(folder, file), true));
                Files.delete(waiting);
            }
        };
    }

    @Override
    public void copy(String from, String to, Map<String, String> names) throws IOException {
        int nameStart = key(from, "").length();
        List<S3Object> objects = objectsIn(from).stream()
                .filter(object -> names.containsKey(object.key().substring(nameStart)))
                .toList();
        if (objects.size() < names.size()) {
            throw new NoSuchFileException(from);
        }
        S3Calls.forEach(objects, object -> writer.copy(object,
                key(to, Objects.requireNonNull(names.get(object.key().substring(nameStart))))));
    }

    @Override
    public SeekableByteChannel open(String folder, String file) throws IOException {
        return S3Channel.open(client, bucket, key(folder, file));
    }

    @Override
    public void delete(String folder) throws IOException {
        S3Calls.forEach(objectsIn(folder), object -> client.deleteObject(it -> it.bucket(bucket).key(object.key())));
    }

    @Override
    public void close() {
        client.close();
    }

    private List<S3Object> objectsIn(String folder) throws IOException {
        return S3Calls.call(() -> client.listObjectsV2Paginator(it -> it.bucket(bucket).prefix(key(folder, "")))
                .contents()
                .stream()
                .toList());
    }

    private String key(String folder, String file) {
        return root + folder + "/" + file;
    }
}
