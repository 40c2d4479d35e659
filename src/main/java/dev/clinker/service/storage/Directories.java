package dev.clinker.service.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

public final class Directories {

    private Directories() {}

    /** Other users of the machine cannot look into it, where the file system knows of users. */
    static Path createPrivate(Path directory) throws IOException {
        if (!directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return Files.createDirectories(directory);
        }
        return Files.createDirectories(directory,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** The nearest of an absolute path and the folders above it. */
    public static Path existingPartOf(Path path) {
        return Files.exists(path) ? path : existingPartOf(Objects.requireNonNull(path.getParent()));
    }

    public static void syncFile(Path file) throws IOException {
        sync(file, StandardOpenOption.WRITE);
    }

    /** Windows cannot open a directory, and journals its entries anyway. */
    static void syncEntries(Path directory) throws IOException {
        if (!SystemUtils.IS_OS_WINDOWS) {
            sync(directory, StandardOpenOption.READ);
        }
    }

    private static void sync(Path path, StandardOpenOption mode) throws IOException {
        try (FileChannel channel = FileChannel.open(path, mode)) {
            channel.force(true);
        }
    }

    static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.toList();
        }
    }

    /** Unlike the libraries' own, it lets two threads delete one tree: a job's worker and its owner may both try. */
    static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try {
                for (Path entry : list(path)) {
                    delete(entry);
                }
            } catch (NoSuchFileException alreadyDeleted) {
                return;
            }
        }
        Files.deleteIfExists(path);
    }
}
