package dev.clinker.service.storage;

import dev.clinker.service.settings.NameLimits;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A place that the operator has declared, whose objects jobs may read and perhaps write. Others change it too, so an
 * object is read only in the version that was pinned. Every key and prefix must have passed {@link #faultOf}.
 */
public interface Store extends AutoCloseable {

    /** @param pin tells this version of the object from any other */
    record Entry(String key, long size, String pin) {}

    /** Why this is no key or prefix, as the rest of a sentence about it. */
    static Optional<String> faultOf(String key) {
        if (key.startsWith("/") || key.startsWith("\\") || key.matches("[A-Za-z]:[/\\\\].*")) {
            return Optional.of("is absolute");
        }
        if (key.chars().anyMatch(Character::isISOControl)) {
            return Optional.of("holds a control character");
        }
        if (Stream.of(key.split("[/\\\\]")).anyMatch(name -> name.equals("..") || name.equals("."))) {
            return Optional.of("has `..` or `.` for a folder");
        }
        return NameLimits.checkPath(key).map(fault -> "is too long: " + fault);
    }

    /** Empty also for a link that leads out of the store. */
    Optional<Entry> find(String key) throws IOException;

    /**
     * Gives each object whose key starts with the prefix, in any order.
     *
     * @throws LinkLeadsOut rather than leave an object out
     */
    void list(String prefix, Consumer<Entry> found) throws IOException;

    /** @param changed makes what opening or reading throws if the object is not as it was pinned */
    SeekableByteChannel open(Entry entry, Supplier<RuntimeException> changed) throws IOException;

    /**
     * Makes an object of the file, whole or not at all, and durable on return.
     *
     * @param jobId lets a job's next attempt clear up after one that crashed
     * @throws FileAlreadyExistsException if there is one, unless it may be overwritten
     */
    void put(Path file, String key, boolean overwrite, String jobId) throws IOException;

    /** Only for an object that the caller has just made. */
    void delete(String key) throws IOException;

    @Override
    default void close() {}

    /** Its file is the link's key. */
    final class LinkLeadsOut extends FileSystemException {
        private static final long serialVersionUID = 1;

        LinkLeadsOut(String key) {
            super(key, null, "a link leads out of the store");
        }
    }
}
