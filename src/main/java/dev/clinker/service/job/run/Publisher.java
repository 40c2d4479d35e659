package dev.clinker.service.job.run;

import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.record.LimitExceeded;
import dev.clinker.service.job.store.Folders;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobFiles;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.JobTransitions;
import dev.clinker.service.job.store.Provenance;
import dev.clinker.service.job.store.SourceInput;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.FileStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Ends jobs. The files are durable before the row names them, so a crash between the two leaves an orphaned folder
 * and a job that runs again, never a result with files missing.
 */
@Component
class Publisher {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

    private final JobTransitions transitions;
    private final JobFiles jobFiles;
    private final Folders folders;
    private final TransactionTemplate transactions;
    private final FileStore store;
    private final Housekeeper housekeeper;
    private final RunningAttempts running;
    private final JobMetrics metrics;
    private final Deliveries deliveries;
    private final long ownerDisk;

    /** What a run found of how its job was made. */
    record Trace(Provenance provenance, List<SourceInput> readings) {}

    Publisher(JobTransitions transitions, JobFiles jobFiles, Folders folders, TransactionTemplate transactions,
            FileStore store, Housekeeper housekeeper, RunningAttempts running, JobMetrics metrics,
            Deliveries deliveries, Limits limits) {
        this.transitions = transitions;
        this.jobFiles = jobFiles;
        this.folders = folders;
        this.transactions = transactions;
        this.store = store;
        this.housekeeper = housekeeper;
        this.running = running;
        this.metrics = metrics;
        this.deliveries = deliveries;
        this.ownerDisk = limits.ownerDisk().toBytes();
    }

    /** @param job as it stood when this attempt claimed it */
    void publish(Job job, JobReport report, AttemptFiles files, Trace trace) {
        try {
            AttemptFiles.Settled settled = files.settle(report);
            if (settled.bytes() > 0) {
                if (!folders.begin(job.resultsFolder(), job.owner(), settled.bytes(), ownerDisk, Instant.now())) {
                    publishNoRoom(job, settled.result());
                    return;
                }
                store.moveIn(files.directory(), job.resultsFolder());
            }
            JobResult result = settled.result();
            Optional<JobError> undelivered = deliveries.deliver(job, settled,
                    stored -> store.localPath(job.resultsFolder(), stored).orElse(files.directory().resolve(stored)));
            if (undelivered.isPresent()) {
                end(job, result.failedWith(undelivered.get()).withFiles(0, result.rejectBytes()), List.of(), trace);
            } else {
                end(job, result, settled.outputs(), trace);
            }
        } catch (IOException failure) {
            housekeeper.delete(job.resultsFolder());
            publishStorageFailure(job, JobResult.of(report), failure);
        }
    }

    void publishStorageFailure(Job job, JobResult counts, IOException failure) {
        LOG.error("Cannot read or write the job's files", failure);
        publishFailure(job, counts, JobError.of(JobError.STORAGE_FAILURE,
                "the server could not read or write this job's files; retry it, or tell the operator"));
    }

    void publishFailure(Job job, JobResult counts, JobError error) {
        end(job, counts.failedWith(error), List.of(), null);
    }

    /** Queues the job again, if it is still this attempt's. */
    void handBack(Job job) {
        // An interrupt has done its work by now, and would keep this thread from getting a connection.
        Thread.interrupted();
        if (transitions.handBack(job.id(), job.resultsFolder(), JobResult.notStarted(job.result().bytesTotal()))) {
            LOG.info("Handed back to the queue");
        }
    }

    /** A job that had already failed keeps its own error. */
    private void publishNoRoom(Job job, JobResult result) {
        JobError error = Objects.requireNonNullElse(result.error(),
                JobError.of(JobError.LIMIT_EXCEEDED, noRoom("with this job's results")));
        JobResult counts = result.rejectBytes() == 0
                ? result
                : result.withWarning(noRoom("the rejected records were not kept, since with them"));
        publishFailure(job, counts, error);
    }

    private String noRoom(String start) {
        String what = "%s you would store more than %d bytes; delete jobs that you no longer need, and retry"
                .formatted(start, ownerDisk);
        return String.valueOf(new LimitExceeded(what, "owner-disk").getMessage());
    }

    private void end(Job job, JobResult result, List<StoredOutput> outputs, @Nullable Trace trace) {
        JobStatus status = result.error() == null ? JobStatus.SUCCEEDED : JobStatus.FAILED;
        // A shutdown interrupts the attempts that are slow to stop, and that is no failure of theirs.
        if (status == JobStatus.FAILED && running.isShuttingDown()) {
            handBack(job);
            return;
        }
        Instant now = Instant.now();
        boolean published = transactions.execute(transaction -> {
            if (!transitions.publish(job.id(), job.resultsFolder(), status, result, now)) {
                return false;
            }
            // No sweep has given up on it, since it has been a running attempt's all along.
            folders.keep(job.resultsFolder());
            jobFiles.addOutputs(job.id(), outputs);
            if (trace != null) {
                transitions.recordProvenance(job.id(), trace.provenance());
                jobFiles.setReadings(job.id(), trace.readings());
            }
            return true;
        });
        if (!published) {
            housekeeper.delete(job.resultsFolder());
            return;
        }
        Instant startedAt = Objects.requireNonNull(job.startedAt());
        Duration time = Duration.between(startedAt, now);
        metrics.ran(Duration.between(job.createdAt(), startedAt), time, result, outputs);
        metrics.ended(status);
        String cause = result.error() == null ? "" : ": " + result.error().code();
        LOG.info("Job {} after {} ms{}", status.id(), time.toMillis(), cause);
    }
}
