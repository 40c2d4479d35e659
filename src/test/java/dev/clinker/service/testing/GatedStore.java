package dev.clinker.service.testing;

import dev.clinker.format.zip.Unzipper;
import dev.clinker.service.storage.FileStore;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.slf4j.MDC;

/** The real store, with gates at which a test can hold a job still, or make it fail. */
public final class GatedStore implements FileStore {
    /** Larger than any test's pipeline, which the worker reads before the job runs. */
    public static final int DATA_BYTES = 4096;

    private final FileStore store;
    private volatile Gate reading = Gate.opened();
    private volatile Gate publishing = Gate.opened();
    private volatile Gate stored = Gate.opened();
    private volatile Gate uploaded = Gate.opened();
    private final AtomicInteger writesUntilFailure = new AtomicInteger();

    GatedStore(FileStore store) {
        this.store = store;
    }

    /** Holds whoever opens a file of at least {@link #DATA_BYTES}. */
    public Gate holdReading() {
        reading = new Gate();
        return reading;
    }

    /** Holds a job that has written everything, just before it ends. */
    public Gate holdPublishing() {
        publishing = new Gate();
        return publishing;
    }

    /** As {@link #holdReading()}, but the file then repeats its rows for ever, a little at a time. */
    public Gate holdEndlessReading() {
        Gate gate = holdReading();
        gate.endless = true;
        return gate;
    }

    /** Holds a job whose results are in the store, before its row says so. */
    public Gate holdStored() {
        stored = new Gate();
        return stored;
    }

    /** Holds a request whose uploads are in the store, before it has made its job. */
    public Gate holdUploaded() {
        uploaded = new Gate();
        return uploaded;
    }

    /** Of the files from now on, counted from 1, cuts this one short and loses the rest of its folder. 0 is none. */
    public void failWrite(int number) {
        writesUntilFailure.set(number);
    }

    @Override
    public void moveIn(Path directory, String folder) throws IOException {
        boolean results = MDC.get("job") != null;
        if (results) {
            publishing.pass();
        }
        boolean failed = spoil(directory);
        store.moveIn(directory, folder);
        if (failed) {
            throw new IOException("No space left on device");
        }
        (results ? stored : uploaded).pass();
    }

    @Override
    public OutputStream create(String folder, String file, Path scratch) throws IOException {
        return store.create(folder, file, scratch);
    }

    @Override
    public void copy(String from, String to, Map<String, String> names) throws IOException {
        store.copy(from, to, names);
    }

    @Override
    public SeekableByteChannel open(String folder, String file) throws IOException {
        try (SeekableByteChannel content = store.open(folder, file)) {
            if (content.size() >= DATA_BYTES && !isLookingForZip()) {
                Gate gate = reading;
                gate.pass();
                if (gate.endless) {
                    return new EndlessRows(Channels.newInputStream(content).readAllBytes());
                }
            }
        }
        return store.open(folder, file);
    }

    @Override
    public Optional<Path> localPath(String folder, String file) {
        return store.localPath(folder, file);
    }

    @Override
    public void delete(String folder) throws IOException {
        store.delete(folder);
    }

    /** Whether the folder has its first file. */
    public boolean has(String folder) throws IOException {
        try {
            store.open(folder, "0").close();
            return true;
        } catch (NoSuchFileException absent) {
            return false;
        }
    }

    /** That comes before the job runs, which is what the gate is to hold. */
    private static boolean isLookingForZip() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(Unzipper.class.getName())));
    }

    private boolean spoil(Path directory) throws IOException {
        boolean failed = false;
        for (File file : FileUtils.listFiles(directory.toFile(), null, false)) {
            if (failed) {
                Files.delete(file.toPath());
            } else if (writesUntilFailure.decrementAndGet() == 0) {
                byte[] content = Files.readAllBytes(file.toPath());
                Files.write(file.toPath(), Arrays.copyOf(content, content.length / 2));
                failed = true;
            }
        }
        return failed;
    }

    /** At its end, goes back to the line after the header. */
    private static final class EndlessRows extends SeekableInMemoryByteChannel {

        private final int firstRow;

        EndlessRows(byte[] csv) {
            super(csv);
            firstRow = ArrayUtils.indexOf(csv, (byte) '\n') + 1;
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            if (position() == size()) {
                LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
                position(firstRow);
            }
            return super.read(target);
        }
    }

    /** Closing it lets everything through from then on. */
    public static final class Gate implements AutoCloseable {
        private final CompletableFuture<Void> reached = new CompletableFuture<>();
        private volatile CompletableFuture<Boolean> passable = new CompletableFuture<>();
        private volatile boolean endless;

        private static Gate opened() {
            Gate gate = new Gate();
            gate.open();
            return gate;
        }

        public void awaitArrival() {
            reached.join();
        }

        public void open() {
            passable.complete(true);
        }

        /** With words that Spring would take for a client that hung up. */
        public void fail() {
            passable.complete(false);
        }

        @Override
        public void close() {
            endless = false;
            open();
            passable = CompletableFuture.completedFuture(true);
        }

        private void pass() throws IOException {
            CompletableFuture<Boolean> verdict = passable;
            reached.complete(null);
            if (!verdict.join()) {
                throw new IOException("Connection reset by peer");
            }
        }
    }
}
