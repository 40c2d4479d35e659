package dev.clinker.service.job;

import dev.clinker.service.job.run.Housekeeper;
import dev.clinker.service.job.run.JobQueue;
import dev.clinker.service.job.store.Folders;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobFiles;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobRepository.Idempotency;
import dev.clinker.service.job.store.SourceInput;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.upload.Part;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The step at which a job comes to be: its uploads go into the store, then its rows into the database. */
@Component
class Admission {
    private static final Duration RETRY_DELAY = Duration.ofSeconds(5);

    private final JobRepository jobs;
    private final JobFiles files;
    private final Folders folders;
    private final TransactionTemplate transactions;
    private final JobQueue queue;
    private final Housekeeper housekeeper;
    private final Limits limits;

    Admission(JobRepository jobs, JobFiles files, Folders folders, TransactionTemplate transactions, JobQueue queue,
            Housekeeper housekeeper, Limits limits) {
        this.jobs = jobs;
        this.files = files;
        this.folders = folders;
        this.transactions = transactions;
        this.queue = queue;
        this.housekeeper = housekeeper;
        this.limits = limits;
    }

    /** A job's rows. */
    record Rows(Job job, List<Part> parts, List<SourceInput> readings) {}

    /** An early answer that spares an upload. {@link #store} and {@link #admit} have the last word. */
    void requireRoom(String owner, long bytes) {
        requireQueueWithinLimit(jobs.countQueued(owner) + 1);
        // An upload that is too large for anyone gets the answer that says so.
        if (bytes <= limits.uploadSize().toBytes()
                && bytes > limits.ownerDisk().toBytes() - folders.storedBytes(owner)) {
            throw overOwnerDisk();
        }
    }

    /**
     * Makes a folder for the uploads among the parts, and gives its name, which is the id for their job. A part that
     * lies elsewhere counts as an empty file.
     */
    String store(String owner, List<Part> parts, long rowBytes, IOConsumer<String> fillFolder) throws IOException {
        requireQueueWithinLimit(jobs.countQueued(owner) + 1);
        String id = UUID.randomUUID().toString();
        long bytes = rowBytes + Folders.bytesOf(parts.stream()
                .mapToLong(part -> part.location() instanceof Part.Uploaded ? part.size() : 0));
        Instant due = Instant.now().plus(Housekeeper.LONGEST_UPLOAD);
        if (!folders.begin(id, owner, bytes, limits.ownerDisk().toBytes(), due)) {
            throw overOwnerDisk();
        }
        try {
            fillFolder.accept(id);
            return id;
        } catch (IOException failure) {
            housekeeper.delete(id);
            throw failure;
        }
    }

    /**
     * Durable on return. Any other failure than a refusal may have come after the commit, so it leaves the folder.
     *
     * @return false if the owner already has a job under this idempotency key
     */
    boolean admit(Rows rows, @Nullable Idempotency idempotency) {
        Job job = rows.job();
        boolean admitted;
        try {
            admitted = transactions.execute(transaction -> insert(rows, idempotency));
        } catch (Problem refused) {
            housekeeper.delete(job.id());
            throw refused;
        }
        if (admitted) {
            queue.wake();
        } else {
            housekeeper.delete(job.id());
        }
        return admitted;
    }

    private boolean insert(Rows rows, @Nullable Idempotency idempotency) {
        Job job = rows.job();
        if (!jobs.insert(job, idempotency)) {
            return false;
        }
        if (!folders.keep(job.id())) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "storing the uploads took too long; send them again")
                    .retryAfter(RETRY_DELAY);
        }
        holdSharedFolders(rows.parts());
        files.addInputs(job.id(), rows.parts());
        files.setReadings(job.id(), rows.readings());
        // Simultaneous requests count one after another, so each sees all that were let in before it.
        jobs.lockOwner(job.owner());
        requireQueueWithinLimit(jobs.countQueued(job.owner()));
        return true;
    }

    /** In order of name, as they are released, so that no two transactions wait for each other. */
    private void holdSharedFolders(List<Part> parts) {
        Map<String, Part> byFolder = new TreeMap<>();
        parts.forEach(part -> part.sharedFolder().ifPresent(folder -> byFolder.put(folder, part)));
        byFolder.forEach((folder, part) -> {
            if (!folders.hold(folder)) {
                throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT,
                        "the input `%s` has just been deleted; send it again".formatted(part.fileName()));
            }
        });
    }

    private void requireQueueWithinLimit(long queued) {
        if (queued > limits.queuedJobs()) {
            String what = "you have %d jobs queued; wait for some to start".formatted(limits.queuedJobs());
            throw Problem.overLimit(HttpStatus.TOO_MANY_REQUESTS, what, "queued-jobs").retryAfter(RETRY_DELAY);
        }
    }

    private Problem overOwnerDisk() {
        return Folders.overLimit(limits.ownerDisk().toBytes());
    }
}
