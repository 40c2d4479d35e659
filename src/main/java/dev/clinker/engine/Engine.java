package dev.clinker.engine;

import dev.clinker.engine.cluster.TaskRun;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.engine.preview.Preview;
import dev.clinker.engine.preview.Sampling;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.spill.SpillSpace;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The pool of workers that all jobs share. Each job also needs a thread of its own, to call {@link Execution#run}. */
public final class Engine implements AutoCloseable {
    private final ThreadPoolExecutor pool;
    private final SpillSpace.Workers workers;
    private final MemoryPool memory;

    /** With no memory to lend. */
    public Engine(int threads) {
        this(threads, 0);
    }

    /** @param memoryOfAllJobs what the jobs that may run at once have together; those that do may borrow the rest */
    public Engine(int threads, long memoryOfAllJobs) {
        this.pool = new ThreadPoolExecutor(threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
                Thread.ofPlatform().name("clinker-worker-", 1).daemon().factory());
        this.workers = new SpillSpace.Workers(this::execute, threads);
        this.memory = new MemoryPool(memoryOfAllJobs);
    }

    /** Reads and writes nothing yet. */
    public Execution prepare(BoundPlan plan, JobContext context) {
        return new Execution(plan, context, Optional.empty(), workers, memory);
    }

    /**
     * One task of a job that runs on a cluster, for a machine that has no engine of its own.
     *
     * @param scratch a directory of the task's own
     */
    public static TaskRun task(BoundPlan plan, String jobId, Instant startedAt, JobLimits limits, Path scratch,
            TaskRun.Given given) {
        JobContext context = new JobContext(jobId, startedAt, limits, scratch, file -> {
            throw new IllegalStateException("only the server makes a job's files");
        }, OutputStream.nullOutputStream());
        return new Execution(plan, context, Optional.empty(), SpillSpace.Workers.NONE, new MemoryPool(0))
                .asTask(given);
    }

    /**
     * Runs the plan on this thread, on the first records of its sources. Of its files, only the starts are kept.
     *
     * @throws dev.clinker.record.LimitExceeded if the plan has too many columns for that size
     */
    public Preview preview(BoundPlan plan, Preview.Size size, JobLimits limits, Path scratch) {
        Sampling sampling = new Sampling(plan.plan(), size);
        JobContext context = new JobContext(UUID.randomUUID().toString(), Instant.now(), limits, scratch,
                sampling::create, sampling.rejects());
        return sampling.result(new Execution(plan, context, Optional.of(sampling), workers, new MemoryPool(0)).run());
    }

    /** Waits for the chunks in flight. Cancel the running jobs first. */
    @Override
    public void close() {
        pool.close();
    }

    /**
     * A job's own thread runs the tasks that no worker has begun. While a slow job holds the workers, those would pile
     * up in the queue with all that they have made.
     */
    void execute(Runnable task) {
        pool.getQueue().removeIf(waiting -> waiting instanceof Future<?> result && result.isDone());
        pool.execute(task);
    }
}
