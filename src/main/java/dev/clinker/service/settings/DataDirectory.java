package dev.clinker.service.settings;

import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The layout of {@code clinker.data-dir}. It is one file system, so that a rename moves a file between its parts. */
@Component
public class DataDirectory {
    private final Path root;

    public DataDirectory(@Value("${clinker.data-dir}") String root) {
        this.root = Path.of(root).toAbsolutePath().normalize();
    }

    /** The uploads and results of jobs. */
    public Path files() {
        return root.resolve("files");
    }

    /** What is still being received or written, and spill files. Nothing here outlives the process. */
    public Path work() {
        return root.resolve("work");
    }

    public Path lockFile() {
        return root.resolve("lock");
    }
}
