package dev.clinker.service.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Folders of files that never change once they are in. A folder counts only when a row of the database names it, so a
 * store need not add or remove one atomically. Safe for any number of threads.
 */
public interface FileStore {

    /** Puts the files of a {@link Workspace} directory in a folder, durable on return. The directory may be gone. */
    void moveIn(Path directory, String folder) throws IOException;

    /**
     * Adds a file, from any machine, to a folder that has been {@linkplain #moveIn moved in}. It is there once the
     * stream is closed, but need not survive a crash.
     *
     * @param scratch a local directory in which the bytes may wait
     */
    OutputStream create(String folder, String file, Path scratch) throws IOException;

    /**
     * Copies files to another folder, durable on return.
     *
     * @param names each file's name there, by its name here
     * @throws NoSuchFileException if one has been deleted
     */
    void copy(String from, String to, Map<String, String> names) throws IOException;

    /** @throws NoSuchFileException if the folder has been deleted */
    SeekableByteChannel open(String folder, String file) throws IOException;

    /** Where the file is on this machine, if it is, for the kernel to send by itself. */
    default Optional<Path> localPath(String folder, String file) {
        return Optional.empty();
    }

    /** Does nothing if there is no such folder. The place may hold others' files, so name only one of ours. */
    void delete(String folder) throws IOException;
}
