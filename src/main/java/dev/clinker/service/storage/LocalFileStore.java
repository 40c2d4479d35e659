package dev.clinker.service.storage;

import dev.clinker.service.settings.DataDirectory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;

/** Keeps folders in the data directory. No byte is written twice: a move is a rename, and a copy is a hard link. */
final class LocalFileStore implements FileStore {
    private final Path root;

    LocalFileStore(DataDirectory data) throws IOException {
        root = Directories.createPrivate(data.files());
    }

    /** For another machine, which mounts the directory and must not make one of its own. */
    LocalFileStore(Path root) {
        this.root = root;
    }

    @Override
    public OutputStream create(String folder, String file, Path scratch) throws IOException {
        return Files.newOutputStream(root.resolve(folder).resolve(file));
    }

    @Override
    public void moveIn(Path directory, String folder) throws IOException {
        Path target = root.resolve(folder);
        if (Files.exists(target)) {
            for (Path file : Directories.list(directory)) {
                Files.move(file, target.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            }
        } else {
            Files.move(directory, target, StandardCopyOption.ATOMIC_MOVE);
        }
        sync(target);
    }

    @Override
    public void copy(String from, String to, Map<String, String> names) throws IOException {
        Path target = Files.createDirectories(root.resolve(to));
        for (Map.Entry<String, String> name : names.entrySet()) {
            link(root.resolve(from).resolve(name.getKey()), target.resolve(name.getValue()));
        }
        sync(target);
    }

    @Override
    public SeekableByteChannel open(String folder, String file) throws IOException {
        return FileChannel.open(root.resolve(folder).resolve(file));
    }

    @Override
    public Optional<Path> localPath(String folder, String file) {
        return Optional.of(root.resolve(folder).resolve(file));
    }

    @Override
    public void delete(String folder) throws IOException {
        Directories.delete(root.resolve(folder));
    }

    private static void link(Path file, Path link) throws IOException {
        try {
            Files.createLink(link, file);
        } catch (NoSuchFileException deleted) {
            throw deleted;
        } catch (FileSystemException | UnsupportedOperationException noLinks) {
            Files.copy(file, link);
        }
    }

    /** After the last change, so that the first sync writes the file system's journal for all that follow. */
    private void sync(Path folder) throws IOException {
        for (Path file : Directories.list(folder)) {
            if (Files.isRegularFile(file)) {
                Directories.syncFile(file);
            }
        }
        Directories.syncEntries(folder);
        Directories.syncEntries(root);
    }
}
