package dev.clinker.service.storage;

import dev.clinker.service.settings.DataDirectory;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Lends out local directories for work in progress. A lock makes them this process's alone to sweep. */
@Component
public class Workspace implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);

    /** A sweep knows our directories by it, and leaves whatever else it finds. */
    private static final String PREFIX = "clinker-work-";

    private final Path root;
    private final FileChannel lock;
    private final Set<Path> lent = ConcurrentHashMap.newKeySet();

    public Workspace(DataDirectory data) throws IOException {
        root = Directories.createPrivate(data.work());
        lock = FileChannel.open(data.lockFile(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new FileSystemException(data.lockFile().toString(), null,
                    "another server is using this directory; give each its own `clinker.data-dir`");
        }
        sweep();
    }

    /** A new, empty directory. */
    public Directory borrow() throws IOException {
        Path path = root.resolve(PREFIX + UUID.randomUUID());
        lent.add(path);
        try {
            return new Directory(Files.createDirectory(path));
        } catch (IOException failure) {
            lent.remove(path);
            throw failure;
        }
    }

    public long freeBytes() {
        return root.toFile().getUsableSpace();
    }

    /** Deletes what a crash or a failed deletion left behind. */
    public final void sweep() throws IOException {
        for (Path path : Directories.list(root)) {
            if (path.getFileName().toString().startsWith(PREFIX) && !lent.contains(path)) {
                Directories.delete(path);
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** Closing it deletes it, unless it has been moved away. */
    public final class Directory implements AutoCloseable {
        private final Path path;

        private Directory(Path path) {
            this.path = path;
        }

        public Path path() {
            return path;
        }

        @Override
        public void close() {
            try {
                Directories.delete(path);
            } catch (IOException failure) {
                LOG.warn("Cannot delete {}; the next sweep tries again", path, failure);
            } finally {
                lent.remove(path);
            }
        }
    }
}
