package dev.clinker.service.job;

import dev.clinker.service.job.run.Attempt;
import dev.clinker.service.job.run.Housekeeper;
import dev.clinker.service.job.run.JobMetrics;
import dev.clinker.service.job.run.JobSignals;
import dev.clinker.service.job.run.RunningAttempts;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobFiles;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobRepository.JobQuery;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.JobTransitions;
import dev.clinker.service.job.store.SourceInput;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.security.Caller;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.web.ClientConnection;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Submits, finds, awaits and ends jobs on a caller's behalf. Another owner's job is as good as absent. */
@Service
public class JobService {
    /** Longer than any job, and still safe to count in nanoseconds. */
    public static final Duration FOREVER = Duration.ofDays(36_500);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(400);

    private static final int FILES_AT_ONCE = 100;

    private final JobIntake intake;
    private final JobRepository jobs;
    private final JobTransitions transitions;
    private final JobFiles files;
    private final RunningAttempts running;
    private final JobSignals signals;
    private final Housekeeper housekeeper;
    private final JobMetrics metrics;

    JobService(JobIntake intake, JobRepository jobs, JobTransitions transitions, JobFiles files,
            RunningAttempts running, JobSignals signals, Housekeeper housekeeper, JobMetrics metrics) {
        this.intake = intake;
        this.jobs = jobs;
        this.transitions = transitions;
        this.files = files;
        this.running = running;
        this.signals = signals;
        this.housekeeper = housekeeper;
        this.metrics = metrics;
    }

    /** Refuses at once what {@link #submit} would refuse after the upload. */
    public void requireRoom(Caller caller, long bytes) {
        intake.requireRoom(caller.owner(), bytes);
    }

    /** A job that will outlive a crash; or the one that an earlier request with the same key made. */
    public Job submit(Submission submission, JobOptions options) throws IOException {
        return intake.submit(submission, options);
    }

    /** As {@link #submit}, from what is sent and the rest of an ended job's parts. The new job is the sender's. */
    public Job retry(Job ended, Submission changes, JobOptions options) throws IOException {
        try {
            return intake.retry(ended, changes, options);
        } catch (NoSuchFileException failure) {
            if (jobs.find(ended.id()).isEmpty()) {
                throw notFound(ended.id());
            }
            throw failure;
        }
    }

    public Job getEnded(Caller caller, String id) {
        Job job = get(caller, id);
        if (!job.status().hasEnded()) {
            throw new Problem(HttpStatus.CONFLICT,
                    "the job is still %s; wait for it to end, or cancel it first".formatted(job.status().id()));
        }
        return job;
    }

    public Job get(Caller caller, String id) {
        return jobs.find(id)
                .filter(job -> caller.maySee(job.owner()))
                .map(this::shown)
                .orElseThrow(() -> notFound(id));
    }

    public List<JobQuery.Position> list(Caller caller, JobQuery query) {
        return jobs.list(caller.admin() ? null : caller.owner(), query);
    }

    /** Loads listed jobs one at a time, as the stream is read, but for those that have left the list meanwhile. */
    public Stream<Job> load(List<JobQuery.Position> listed, JobQuery query) {
        return listed.stream()
                .flatMap(position -> jobs.find(position.id()).stream())
                .filter(job -> query.admits(job.status()))
                .map(this::shown);
    }

    /** Loads them a few at a time, as the stream is read. It fails if the job is deleted meanwhile. */
    public Stream<StoredOutput> outputs(Job job) {
        return paged(job, job.result().outputCount(), first -> files.outputs(job.id(), first, FILES_AT_ONCE));
    }

    /** As {@link #outputs}. */
    public Stream<SourceInput> inputs(Job job) {
        return paged(job, job.provenance().inputCount(), first -> files.readings(job.id(), first, FILES_AT_ONCE));
    }

    /** Empty if the job has been deleted. */
    public List<SourceInput> firstInputs(Job job, int count) {
        return files.readings(job.id(), 0, count);
    }

    /** Empty if the job has been deleted. */
    public List<StoredOutput> firstOutputs(Job job, int count) {
        return job.result().outputCount() == 0 ? List.of() : files.outputs(job.id(), 0, count);
    }

    /** The job once it has ended; or as it stands when the time is up, or this server stops. A hang-up ends it. */
    public Job await(Caller caller, String id, Duration longest) throws InterruptedException {
        return await(caller, id, longest, () -> false);
    }

    public Job cancel(Caller caller, String id) {
        if (!stop(get(caller, id))) {
            throw new Problem(HttpStatus.CONFLICT, "the job has already ended, as `%s`; to remove it, delete it"
                    .formatted(get(caller, id).status().id()));
        }
        return get(caller, id);
    }

    public void delete(Caller caller, String id) {
        Job job = get(caller, id);
        if (!job.status().hasEnded()) {
            stop(job);
        }
        housekeeper.remove(id);
        signals.signal(id);
    }

    /** As the public one, but also returns as soon as {@code enough} holds. */
    Job await(Caller caller, String id, Duration longest, BooleanSupplier enough) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        try (JobSignals.Subscription changes = signals.subscribe(id)) {
            boolean active = !get(caller, id).status().hasEnded();
            while (active && !enough.getAsBoolean() && deadline - System.nanoTime() > 0 && !signals.isClosed()) {
                changes.await(Duration.ofNanos(Math.min(deadline - System.nanoTime(), POLL_INTERVAL.toNanos())));
                active = jobs.isActive(id);
                if (active) {
                    ClientConnection.current().ifPresent(ClientConnection::requireClient);
                }
            }
        }
        return get(caller, id);
    }

    static Problem notFound(String id) {
        return new Problem(HttpStatus.NOT_FOUND,
                "there is no job `%s`; it may have been deleted or have expired, and `GET /jobs` lists yours"
                        .formatted(id));
    }

    private static <T> Stream<T> paged(Job job, int count, IntFunction<List<T>> pageFrom) {
        return IntStream.iterate(0, first -> first < count, first -> first + FILES_AT_ONCE)
                .mapToObj(pageFrom)
                .flatMap(page -> {
                    if (page.isEmpty()) {
                        throw notFound(job.id());
                    }
                    return page.stream();
                });
    }

    /** The row decides. An attempt on another server stops when it next records its progress. */
    private boolean stop(Job job) {
        if (!transitions.cancel(job.id(), job.result(), Instant.now())) {
            return false;
        }
        running.of(job).ifPresent(Attempt::stop);
        metrics.ended(JobStatus.CANCELLED);
        signals.signal(job.id());
        return true;
    }

    /** With its latest counts. */
    private Job shown(Job job) {
        return running.of(job).map(attempt -> job.with(attempt.progress())).orElse(job);
    }

    /**
     * What a request for a job says outside its body.
     *
     * @param output a name that the pipeline must have among its outputs
     */
    public record JobOptions(@Nullable String idempotencyKey, @Nullable String output, Map<String, String> labels) {}
}
