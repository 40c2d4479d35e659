package dev.clinker.service.job.run;

import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.OutputFile;
import dev.clinker.engine.job.OutputTarget;
import dev.clinker.service.job.store.Folders;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.settings.NameLimits;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.storage.SyncingFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.output.CountingOutputStream;
import org.springframework.util.function.SingletonSupplier;

/** The files that one attempt writes to local disk, each measured and hashed on its way there. */
final class AttemptFiles implements OutputTarget {
    private final Path directory;
    private final Runnable onNewFile;
    /** By path, since the outputs that are sheets of one workbook have one file. */
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    private record Entry(OutputFile file, String stored, Supplier<String> sha256, CountingOutputStream counted) {}

    /** What an attempt has to offer. */
    record Settled(JobResult result, List<StoredOutput> outputs) {
        /** As counted against the owner. */
        long bytes() {
            Map<String, Long> sizes = new HashMap<>();
            outputs.forEach(output -> sizes.put(output.stored(), output.bytes()));
            return Folders.bytesOf(sizes.values().stream().mapToLong(Long::longValue)) + result.rejectBytes();
        }
    }

    AttemptFiles(Path directory, Runnable onNewFile) {
        this.directory = directory;
        this.onNewFile = onNewFile;
    }

    Path directory() {
        return directory;
    }

    @Override
    public OutputStream create(OutputFile file) throws IOException {
        NameLimits.checkPath(file.path()).ifPresent(fault -> {
            throw new JobFailure(JobError.LIMIT_EXCEEDED, fault);
        });
        String stored = Integer.toString(entries.size());
        MessageDigest digest = Sha256.start();
        OutputStream disk = SyncingFile.create(directory.resolve(stored));
        CountingOutputStream counted = new CountingOutputStream(new DigestOutputStream(disk, digest));
        entries.put(file.path(), new Entry(file, stored, SingletonSupplier.of(() -> Sha256.finish(digest)), counted));
        onNewFile.run();
        return counted;
    }

    OutputStream createRejects() throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(directory.resolve(JobResult.REJECTS)));
    }

    /** For any thread. */
    Optional<GrowingFile> find(Predicate<OutputFile> wanted) {
        return entries.values().stream()
                .filter(entry -> wanted.test(entry.file()))
                .findAny()
                .map(entry -> new GrowingFile(entry.file(), directory.resolve(entry.stored())));
    }

    /** Once all streams are closed: leaves in the directory only what the job offers, and says what that is. */
    Settled settle(JobReport report) throws IOException {
        List<StoredOutput> outputs = new ArrayList<>();
        if (report.state() == JobReport.State.SUCCEEDED) {
            report.files().forEach(written -> outputs.add(describe(written)));
        } else {
            for (Entry entry : entries.values()) {
                Files.delete(directory.resolve(entry.stored()));
            }
        }
        Path rejects = directory.resolve(JobResult.REJECTS);
        long rejectBytes = Files.size(rejects);
        if (rejectBytes == 0) {
            Files.delete(rejects);
        }
        return new Settled(JobResult.of(report).withFiles(outputs.size(), rejectBytes), outputs);
    }

    private StoredOutput describe(JobReport.WrittenFile written) {
        Entry entry = Objects.requireNonNull(entries.get(written.file().path()));
        return new StoredOutput(written.file(), written.records(), entry.counted().getByteCount(),
                entry.sha256().get(), entry.stored(), written.control());
    }
}
