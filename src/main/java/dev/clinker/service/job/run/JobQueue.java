package dev.clinker.service.job.run;

import dev.clinker.service.job.store.JobTransitions;
import dev.clinker.service.job.store.JobTransitions.Claim;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.settings.QueueSettings;
import dev.clinker.service.storage.Database;
import dev.clinker.service.web.Redacted;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.ObjectUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Fills this server's slots with queued jobs. The queue itself is the jobs' rows, so it is as durable as they are. It
 * stops before the web server does, so that held calls are answered rather than waited for.
 */
@Component
public class JobQueue implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(JobQueue.class);
    private static final int MISSED_HEARTBEATS = 6;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(10);

    private final JobTransitions transitions;
    private final RunningAttempts running;
    private final JobSignals signals;
    private final JobWorker worker;
    private final QueueSettings settings;
    private final int slots;

    private final Set<Claim> held = ConcurrentHashMap.newKeySet();
    private final Semaphore wakeUps = new Semaphore(0);
    private final ExecutorService threads = Executors
            .newCachedThreadPool(Thread.ofPlatform().name("clinker-job-", 1).daemon(false).factory());
    private volatile boolean started;

    JobQueue(JobTransitions transitions, Database database, RunningAttempts running, JobSignals signals,
            JobWorker worker, Limits limits, QueueSettings settings) {
        this.transitions = transitions;
        this.running = running;
        this.signals = signals;
        this.worker = worker;
        this.settings = settings;
        this.slots = limits.jobsAtOnce();
        if (database.isEmbedded()) {
            // There is no other server, so no heartbeat need be waited for.
            transitions.releaseSilentSince(Instant.now());
        }
    }

    /** Call it once a new job has been committed. */
    public void wake() {
        wakeUps.release();
    }

    @Override
    public void start() {
        started = true;
        threads.execute(this::dispatch);
    }

    /** An attempt that is slow to stop is interrupted. */
    @Override
    public void stop() {
        running.shutDown();
        wake();
        threads.shutdown();
        if (!awaitThreads()) {
            threads.shutdownNow();
            awaitThreads();
        }
        signals.shutDown();
    }

    @Override
    public boolean isRunning() {
        return started && !running.isShuttingDown();
    }

    /** A queue that has stopped cannot start again. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    /** Vouches for this server's jobs, and only then takes back those of servers that are silent. */
    void beat() {
        Instant now = Instant.now();
        held.forEach(claim -> transitions.recordHeartbeat(claim, now));
        transitions.releaseSilentSince(now.minus(settings.heartbeatInterval().multipliedBy(MISSED_HEARTBEATS)));
    }

    private void dispatch() {
        long pause = ObjectUtils.min(settings.pollingInterval(), settings.heartbeatInterval()).toNanos();
        long nextBeat = System.nanoTime();
        while (!running.isShuttingDown()) {
            try {
                if (System.nanoTime() - nextBeat >= 0) {
                    beat();
                    nextBeat = System.nanoTime() + settings.heartbeatInterval().toNanos();
                }
                fillSlots();
            } catch (RuntimeException failure) {
                LOG.warn("Cannot look for jobs: {}", failure.getClass().getSimpleName());
            }
            awaitWakeUp(pause);
        }
    }

    private void fillSlots() {
        while (held.size() < slots && !running.isShuttingDown()) {
            Claim claim = transitions.startNext().orElse(null);
            if (claim == null) {
                return;
            }
            held.add(claim);
            try {
                threads.execute(() -> work(claim));
            } catch (RejectedExecutionException shuttingDown) {
                work(claim);
            }
        }
    }

    private void work(Claim claim) {
        try {
            worker.work(claim);
        } catch (RuntimeException failure) {
            LOG.error("Cannot end job {}, so it will run again", claim.jobId(), Redacted.of(failure));
            release(claim);
        } finally {
            held.remove(claim);
            signals.signal(claim.jobId());
            wake();
        }
    }

    /** Waits for the database to be back. */
    private void release(Claim claim) {
        while (!running.isShuttingDown()) {
            LockSupport.parkNanos(RETRY_DELAY.toNanos());
            try {
                transitions.release(claim);
                return;
            } catch (DataAccessException stillDown) {
                LOG.warn("Cannot queue job {} again: {}", claim.jobId(), stillDown.getClass().getSimpleName());
            }
        }
    }

    private void awaitWakeUp(long nanos) {
        try {
            if (wakeUps.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
                wakeUps.drainPermits();
            }
        } catch (InterruptedException shuttingDown) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean awaitThreads() {
        try {
            return threads.awaitTermination(SHUTDOWN_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
