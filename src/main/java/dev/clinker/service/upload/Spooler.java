package dev.clinker.service.upload;

import dev.clinker.service.settings.Limits;
import dev.clinker.service.settings.NameLimits;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.storage.SyncingFile;
import dev.clinker.service.storage.Workspace;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Writes the parts of one request to a directory, and stops at the first block that passes a limit. */
final class Spooler {
    private static final int BLOCK_BYTES = 64 * 1024;
    private static final long BYTES_BETWEEN_DISK_CHECKS = 16L * 1024 * 1024;

    /** A name with an extension and perhaps folders, but with no delimiter, quote or line end, as data has. */
    private static final Pattern FILE_NAME = Pattern
            .compile("(?=.*\\p{L})([A-Za-z]:)?[\\p{L}\\p{M}\\p{N}_ ./\\\\~()+-]{1,255}\\.[A-Za-z0-9]{1,8}");

    private static final Set<String> OPTIONAL_FIELDS = Set.of(Part.FILES, Part.INPUTS, Part.OUTPUTS);

    private final Limits limits;
    private final Workspace workspace;
    private final Path directory;
    private final IncomingUploads.Tally tally;
    private final byte[] block = new byte[BLOCK_BYTES];
    private final List<Part> parts = new ArrayList<>();
    private int files;
    private long fileBytes;
    private long bytesUntilDiskCheck;

    Spooler(Limits limits, Workspace workspace, Path directory, IncomingUploads.Tally tally) {
        this.limits = limits;
        this.workspace = workspace;
        this.directory = directory;
        this.tally = tally;
    }

    static Problem uploadTooLarge(Limits limits) {
        String what = "the upload is larger than %d bytes".formatted(limits.uploadSize().toBytes());
        return Problem.overLimit(HttpStatus.CONTENT_TOO_LARGE, what, "upload-size");
    }

    static void requireFreeDisk(Limits limits, Workspace workspace, long needed) {
        if (workspace.freeBytes() - needed < limits.minFreeDisk().toBytes()) {
            throw Problem.overLimit(HttpStatus.INSUFFICIENT_STORAGE,
                    "the server's disk has no room for this upload; delete jobs that you no longer need",
                    "min-free-disk");
        }
    }

    /** @param fileName null for a part sent as text, and empty for a form's file field with no file chosen */
    void add(String name, @Nullable String fileName, InputStream content) throws IOException {
        int count = content.readNBytes(block, 0, block.length);
        if (count == 0 && isBlankField(name, fileName)) {
            return;
        }
        boolean unnamed = fileName == null || fileName.isEmpty();
        requireShort("part name", name);
        String label = fileName == null || unnamed ? defaultFileName(name) : fileName;
        requireShort("file name", label);
        admit(name, unnamed);
        if (unnamed) {
            refuseFileName(name, new String(block, 0, count, StandardCharsets.UTF_8));
        }
        tally.countFile();
        String stored = Integer.toString(parts.size());
        long size = 0;
        TrailingDigest digest = new TrailingDigest(directory.resolve(stored));
        try (OutputStream file = SyncingFile.create(directory.resolve(stored))) {
            for (; count > 0; count = content.readNBytes(block, 0, block.length)) {
                size += count;
                account(name, size, count);
                file.write(block, 0, count);
                digest.add(block, count);
            }
        }
        parts.add(new Part(name, label, size, digest.finish(), new Part.Uploaded(stored)));
    }

    List<Part> finish() {
        if (!has(Part.PIPELINE)) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                    "no pipeline was sent; add a part named `pipeline`, as in `-F pipeline=@pipeline.yaml`");
        }
        return parts;
    }

    /** For a request that needs no pipeline. */
    List<Part> parts() {
        return parts;
    }

    /** Forms send their optional fields also when nothing was entered. */
    private static boolean isBlankField(String name, @Nullable String fileName) {
        return name.equals(Part.VARS) || (fileName == null ? OPTIONAL_FIELDS.contains(name) : fileName.isEmpty());
    }

    private static String defaultFileName(String name) {
        return Parts.isText(name) ? name + ".yaml" : name;
    }

    private static void requireShort(String kind, String name) {
        NameLimits.check(kind, name).ifPresent(fault -> {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, fault);
        });
    }

    /** Without its {@code @}, curl sends a file's name for its content. */
    private static void refuseFileName(String name, String content) {
        if (FILE_NAME.matcher(content).matches()) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, ("the part `%s` holds only what looks like a file's"
                    + " name; to send that file, put an `@` before it, as in `-F %<s=@FILE`; if it is data, end the"
                    + " line").formatted(name));
        }
    }

    private void admit(String name, boolean unnamed) {
        if (Parts.isText(name)) {
            if (has(name)) {
                throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                        "the part `%s` is repeated; send it once".formatted(name));
            }
        } else if (unnamed && name.equals(Part.FILES)) {
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, "a `files` part has no file name to match; send it as"
                    + " a file, as in `-F files=@orders.csv`, or name the part after its source");
        } else if (++files > limits.files()) {
            String what = "more than %d files were sent".formatted(limits.files());
            throw Problem.overLimit(HttpStatus.CONTENT_TOO_LARGE, what, "files");
        }
    }

    private void account(String name, long partSize, int count) {
        if (!Parts.isText(name)) {
            fileBytes += count;
            if (fileBytes > limits.uploadSize().toBytes()) {
                throw uploadTooLarge(limits);
            }
        } else if (partSize > limits.pipelineSize().toBytes()) {
            String what = "`%s` is larger than %d bytes".formatted(name, limits.pipelineSize().toBytes());
            throw Problem.overLimit(HttpStatus.CONTENT_TOO_LARGE, what, "pipeline-size");
        }
        tally.countBytes(count);
        bytesUntilDiskCheck -= count;
        if (bytesUntilDiskCheck < 0) {
            requireFreeDisk(limits, workspace, count);
            bytesUntilDiskCheck = BYTES_BETWEEN_DISK_CHECKS;
        }
    }

    private boolean has(String name) {
        return parts.stream().anyMatch(part -> part.name().equals(name));
    }

    /**
     * Hashes a file while it is being written. A large one is read back on another thread, so its upload need not wait.
     */
    static final class TrailingDigest {
        private static final int STEP_BYTES = 4 << 20;
        private static final int BLOCK_BYTES = 64 * 1024;

        private final Path file;
        private final MessageDigest digest = Sha256.start();
        private CompletableFuture<Void> hashing = CompletableFuture.allOf();
        private long written;
        /** How much has been hashed, once {@code hashing} is done. */
        private long handedOver;

        TrailingDigest(Path file) {
            this.file = file;
        }

        /** Call it with each block, once that is in the file. */
        void add(byte[] block, int count) {
            written += count;
            if (written <= STEP_BYTES) {
                digest.update(block, 0, count);
                handedOver = written;
            } else if (written - handedOver >= STEP_BYTES) {
                handOver();
            }
        }

        String finish() throws IOException {
            if (written > handedOver) {
                handOver();
            }
            try {
                hashing.join();
            } catch (CompletionException failure) {
                throw new IOException("cannot read an upload back", failure);
            }
            return Sha256.finish(digest);
        }

        private void handOver() {
            long start = handedOver;
            long length = written - start;
            handedOver = written;
            hashing = hashing.thenRunAsync(() -> Uncheck.run(() -> hash(start, length)), Thread::startVirtualThread);
        }

        private void hash(long start, long length) throws IOException {
            try (FileChannel content = FileChannel.open(file)) {
                IOUtils.copy(new BoundedSeekableByteChannelInputStream(start, length, content),
                        new DigestOutputStream(OutputStream.nullOutputStream(), digest), BLOCK_BYTES);
            }
        }
    }
}
