package dev.clinker.service.storage;

import dev.clinker.spill.ReadOnlyChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;

/** A store that is a directory. A key is a path below it, and a pin is a file's size and time. */
final class DirectoryStore implements Store {
    /** Starts the name of a folder at the top, in which a delivery is written before it is renamed into place. */
    private static final String STAGING = ".clinker-delivery-";

    private final Path root;

    /** @param root a real path */
    DirectoryStore(Path root) {
        this.root = root;
    }

    @Override
    public Optional<Entry> find(String key) throws IOException {
        Path file = root.resolve(key);
        return Files.isRegularFile(file) && isInside(file) ? Optional.of(entryOf(key, file)) : Optional.empty();
    }

    @Override
    public void list(String prefix, Consumer<Entry> found) throws IOException {
        Path folder = root.resolve(prefix.substring(0, prefix.lastIndexOf('/') + 1));
        if (Files.isDirectory(folder) && isInside(folder)) {
            list(folder, prefix, Set.of(), found);
        }
    }

    /** Looks at the file after each read, since a writer may change it in place at any time. */
    @Override
    public SeekableByteChannel open(Entry entry, Supplier<RuntimeException> changed) throws IOException {
        if (!find(entry.key()).equals(Optional.of(entry))) {
            throw changed.get();
        }
        Path file = root.resolve(entry.key()).toRealPath();
        FileChannel content = FileChannel.open(file, LinkOption.NOFOLLOW_LINKS);
        return new ReadOnlyChannel(entry.size()) {
            @Override
            protected int readAt(long start, ByteBuffer target) throws IOException {
                int count = content.read(target, start);
                if (count < 0 || !isUnchanged(entry, file)) {
                    throw changed.get();
                }
                return count;
            }

            @Override
            protected void release() throws IOException {
                content.close();
            }
        };
    }

    @Override
    public void put(Path file, String key, boolean overwrite, String jobId) throws IOException {
        Path target = root.resolve(key);
        Path folder = Objects.requireNonNull(target.getParent());
        if (!isInside(Directories.existingPartOf(folder))) {
            throw new LinkLeadsOut(key);
        }
        Path staging = root.resolve(STAGING + jobId);
        try {
            Path copy = Files.createDirectories(staging).resolve(UUID.randomUUID().toString());
            Files.copy(file, copy);
            Directories.syncFile(copy);
            createFolders(folder);
            if (overwrite) {
                Files.move(copy, target, StandardCopyOption.ATOMIC_MOVE);
            } else {
                placeNew(copy, target);
            }
            for (Path above = folder; above != null && above.startsWith(root); above = above.getParent()) {
                Directories.syncEntries(above);
            }
        } finally {
            Directories.delete(staging);
        }
    }

    @Override
    public void delete(String key) throws IOException {
        Files.deleteIfExists(root.resolve(key));
    }

    /** @param above the real paths of the folders that led here, to which a link may lead back */
    private void list(Path folder, String prefix, Set<Path> above, Consumer<Entry> found) throws IOException {
        Set<Path> entered = new HashSet<>(above);
        if (!entered.add(folder.toRealPath())) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path path : entries) {
                String key = FilenameUtils.separatorsToUnix(root.relativize(path).toString());
                if (!key.startsWith(prefix) || key.startsWith(STAGING)) {
                    continue;
                }
                if (Files.isSymbolicLink(path) && !(Files.exists(path) && isInside(path))) {
                    throw new LinkLeadsOut(key);
                }
                if (Files.isDirectory(path)) {
                    list(path, prefix, entered, found);
                } else if (Files.isRegularFile(path)) {
                    found.accept(entryOf(key, path));
                }
            }
        }
    }

    private boolean isInside(Path existing) throws IOException {
        return existing.toRealPath().startsWith(root);
    }

    private static boolean isUnchanged(Entry entry, Path file) throws IOException {
        try {
            return entryOf(entry.key(), file).equals(entry);
        } catch (NoSuchFileException deleted) {
            return false;
        }
    }

    private static Entry entryOf(String key, Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return new Entry(key, attributes.size(), attributes.size() + "@" + attributes.lastModifiedTime());
    }

    private static void createFolders(Path folder) throws IOException {
        try {
            Files.createDirectories(folder);
        } catch (FileAlreadyExistsException notAFolder) {
            throw new FileSystemException(folder.toString(), null, "a file is where the key has a folder");
        }
    }

    /** A link fails if the name is taken, with no gap between the look and the change. Not every system has links. */
    private static void placeNew(Path copy, Path target) throws IOException {
        try {
            Files.createLink(target, copy);
        } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
            Files.move(copy, target);
        }
    }
}
