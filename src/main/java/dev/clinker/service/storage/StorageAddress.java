package dev.clinker.service.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.springframework.util.StringUtils;

/**
 * Where a job's files are, for a machine that is no server. It may hold keys: never log it.
 *
 * @param directory of the file store, unless that is in a bucket; every machine must mount it at this path
 */
public record StorageAddress(String directory, S3Settings s3, Map<String, Stores.Settings> stores) {

    /** For a file store that is a directory, and no other store. */
    public static StorageAddress of(Path directory) {
        return new StorageAddress(directory.toString(), new S3Settings(null, "", null, false, "", null, null, false),
                Map.of());
    }

    public FileStore openFileStore() {
        return StringUtils.hasText(s3.bucket())
                ? new S3FileStore(s3.connect(), s3.bucket(), s3.root(), S3Writer.PART_BYTES)
                : new LocalFileStore(Path.of(directory));
    }

    public Store openStore(String name) throws IOException {
        Stores.Settings settings = Objects.requireNonNull(stores.get(name));
        return settings.s3() != null
                ? new S3Store(settings.s3())
                : new DirectoryStore(Path.of(Objects.requireNonNull(settings.directory())).toRealPath());
    }
}
