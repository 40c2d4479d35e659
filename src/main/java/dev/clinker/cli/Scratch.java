package dev.clinker.cli;

import dev.clinker.engine.job.JobLimits;
import dev.clinker.format.Input;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.FileUtils;

/** The temporary files of one command. They go when it ends, also by Ctrl-C. */
final class Scratch implements AutoCloseable {
    private static final int MOST_FILES = 1_000_000;
    private static final int LARGEST_RECORD = 64 << 20;
    private static final int COPIES_OF_A_RECORD = 16;
    private static final long RECORD_STEPS = 10_000_000;
    private static final long UNBOUNDED = 1L << 60;

    private final Terminal terminal;
    private final Path directory = Files.createTempDirectory("clinker-");
    private final List<Path> elsewhere = new CopyOnWriteArrayList<>();
    private final Thread onExit = new Thread(this::delete);
    private boolean inputTaken;

    Scratch(Terminal terminal) throws IOException {
        this.terminal = terminal;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** The machine is the user's own, so only memory and the work on one record are bounded. */
    static JobLimits limits() {
        long memory = Runtime.getRuntime().maxMemory() / 2;
        return new JobLimits(memory, UNBOUNDED, 0, Duration.ofDays(36_500),
                Math.clamp(memory / COPIES_OF_A_RECORD, 1, LARGEST_RECORD), UNBOUNDED, RECORD_STEPS, MOST_FILES);
    }

    Path newDirectory() throws IOException {
        return Files.createTempDirectory(directory, "");
    }

    /** A hidden one in that folder, so that a rename can move its files there. */
    Path newDirectoryIn(Path folder) throws IOException {
        Path hidden = Files.createTempDirectory(folder, ".clinker-");
        elsewhere.add(hidden);
        return hidden;
    }

    /** A file that the user named. A pipe is copied to disk first, since readers may go through a file twice. */
    Input input(Path file) throws IOException {
        if (file.equals(Terminal.STANDARD)) {
            if (inputTaken) {
                throw Exit.refused("only one input can be `-`");
            }
            inputTaken = true;
            return spool("stdin", terminal.in());
        }
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw Exit.refused("there is no file `%s`".formatted(file));
        }
        if (Files.isRegularFile(file)) {
            return LocalFile.of(file);
        }
        try (InputStream pipe = new FileInputStream(file.toFile())) {
            return spool(String.valueOf(file.getFileName()), pipe);
        }
    }

    @Override
    public void close() {
        delete();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    private Input spool(String name, InputStream content) throws IOException {
        Path copy = newDirectory().resolve(name);
        Files.copy(content, copy);
        return LocalFile.of(copy);
    }

    private void delete() {
        elsewhere.forEach(hidden -> FileUtils.deleteQuietly(hidden.toFile()));
        FileUtils.deleteQuietly(directory.toFile());
    }
}
