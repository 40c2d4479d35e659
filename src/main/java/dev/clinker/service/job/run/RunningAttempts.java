package dev.clinker.service.job.run;

import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.JobTransitions;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** The attempts that this server is running, each with a thread that keeps it in touch with the database. */
@Component
public class RunningAttempts {
    private static final Logger LOG = LoggerFactory.getLogger(RunningAttempts.class);
    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(400);

    private final JobTransitions transitions;
    private final Map<String, Attempt> byId = new ConcurrentHashMap<>();
    private volatile boolean shuttingDown;

    RunningAttempts(JobTransitions transitions) {
        this.transitions = transitions;
    }

    /** Empty if the job is not running, or is running on another server. */
    public Optional<Attempt> of(Job job) {
        return Optional.ofNullable(job.status() == JobStatus.RUNNING ? job.attemptId() : null).map(byId::get);
    }

    /** As {@link #of}, without the job's row; so it may also be one that has lost the job. */
    public Optional<Attempt> at(String jobId) {
        return byId.values().stream().filter(attempt -> attempt.jobId().equals(jobId)).findAny();
    }

    void add(Attempt attempt) {
        byId.put(attempt.id(), attempt);
        if (shuttingDown) {
            attempt.stop();
        }
        Thread.ofVirtual().name("progress-" + attempt.jobId()).start(() -> watch(attempt));
    }

    void remove(Attempt attempt) {
        byId.remove(attempt.id());
        attempt.end();
    }

    boolean isShuttingDown() {
        return shuttingDown;
    }

    /** Stops every attempt, those still to be added too. */
    void shutDown() {
        shuttingDown = true;
        byId.values().forEach(Attempt::stop);
    }

    private void watch(Attempt attempt) {
        try {
            while (!attempt.awaitEnd(PROGRESS_INTERVAL)) {
                recordProgress(attempt);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** A refused update is how a cancel or a deletion on another server gets here. */
    private void recordProgress(Attempt attempt) {
        String jobId = attempt.jobId();
        try {
            if (!transitions.recordProgress(jobId, attempt.id(), attempt.progress())) {
                attempt.stop();
            }
        } catch (DataAccessException failure) {
            LOG.warn("Cannot record the progress of job {}: {}", jobId, failure.getClass().getSimpleName());
        }
    }
}
