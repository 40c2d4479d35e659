package dev.clinker.service.storage;

import dev.clinker.service.settings.Access;
import dev.clinker.service.settings.DataDirectory;
import dev.clinker.service.settings.SecretSettings;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** The stores under {@code clinker.stores}, and who may use each. A wrong setting stops the start. */
@Component
public class Stores implements AutoCloseable {
    private static final String PREFIX = "clinker.stores";

    private final Map<String, Declared> byName = new HashMap<>();
    private final boolean hasCredentials;
    private final Path files;
    private final S3Settings ownBucket;

    record Settings(@Nullable String directory, @Nullable S3Settings s3, @DefaultValue Set<String> owners,
            boolean writable) {}

    private record Declared(Store store, Settings settings) {}

    Stores(Environment environment, Access access, DataDirectory data, S3Settings ownBucket) throws IOException {
        this.hasCredentials = access.needsCredentials();
        this.files = data.files();
        this.ownBucket = ownBucket;
        for (Map.Entry<String, Settings> each : read(environment).entrySet()) {
            String name = PREFIX + "." + each.getKey();
            Settings settings = each.getValue();
            require(!hasCredentials || !settings.owners().isEmpty(), name,
                    "this server has credentials, so list under `owners` who may use the store");
            require((settings.directory() == null) != (settings.s3() == null), name, "set `directory` or `s3`");
            Store store = settings.s3() != null
                    ? inBucket(name, settings.s3(), ownBucket)
                    : inDirectory(name, Path.of(Objects.requireNonNull(settings.directory())), data);
            byName.put(each.getKey(), new Declared(store, settings));
        }
    }

    /** @throws Problem in the same words whether it is missing or not this owner's */
    public Store readable(String owner, String name) {
        return declared(owner, name).store();
    }

    /** @throws Problem as {@link #readable}, or if it is not writable */
    public Store writable(String owner, String name) {
        Declared declared = declared(owner, name);
        if (!declared.settings().writable()) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                    "the store `%s` is not `writable`; choose another, or ask the operator".formatted(name));
        }
        return declared.store();
    }

    /** How another machine reaches the file store, and those of these stores that are named. */
    public StorageAddress addressFor(String owner, Collection<String> names) {
        return new StorageAddress(files.toString(), ownBucket,
                names.stream().distinct().collect(Collectors.toMap(name -> name, name -> {
                    Settings settings = declared(owner, name).settings();
                    String directory = settings.directory();
                    return new Settings(directory == null ? null : Path.of(directory).toAbsolutePath().toString(),
                            settings.s3(), Set.of(), false);
                })));
    }

    @Override
    public void close() {
        byName.values().forEach(declared -> declared.store().close());
    }

    private Declared declared(String owner, String name) {
        Declared declared = byName.get(name);
        if (declared == null || (hasCredentials && !declared.settings().owners().contains(owner))) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                    "you have no store `%s`; the operator declares them under `%s`".formatted(name, PREFIX));
        }
        return declared;
    }

    private static Map<String, Settings> read(Environment environment) {
        return SecretSettings.bind(Binder.get(environment), PREFIX, Bindable.mapOf(String.class, Settings.class),
                setting -> refusal(setting, "it is not a setting of a store, or has a wrong value"))
                .orElseGet(Map::of);
    }

    private static Store inDirectory(String name, Path directory, DataDirectory data) throws IOException {
        require(Files.isDirectory(directory), name, "its `directory` does not exist");
        Path root = directory.toRealPath();
        for (Path own : List.of(data.files(), data.work())) {
            Path existing = Directories.existingPartOf(own);
            Path real = existing.toRealPath().resolve(existing.relativize(own));
            require(!real.startsWith(root) && !root.startsWith(real), name,
                    "its `directory` would show every owner's jobs; choose one apart from `clinker.data-dir`");
        }
        return new DirectoryStore(root);
    }

    private static Store inBucket(String name, S3Settings s3, S3Settings own) {
        require(StringUtils.hasText(s3.bucket()) && s3.isWithCredentials(), name,
                "`s3` needs a `bucket`, and either `access-key` and `secret-key` or `ambient-credentials=true`");
        boolean sameBucket = Objects.equals(s3.bucket(), own.bucket()) && Objects.equals(s3.endpoint(), own.endpoint());
        require(!sameBucket || !own.root().startsWith(s3.root()), name,
                "it would show every owner's jobs; give it an `s3.prefix` apart from `clinker.storage.s3.prefix`");
        return new S3Store(s3);
    }

    private static void require(boolean holds, String setting, String otherwise) {
        if (!holds) {
            throw refusal(setting, otherwise);
        }
    }

    private static RuntimeException refusal(String setting, String reason) {
        return new IllegalStateException("`%s` is refused: %s".formatted(setting, reason));
    }
}
