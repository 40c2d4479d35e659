package dev.clinker.service.job.run;

import dev.clinker.engine.Execution;
import dev.clinker.engine.job.OutputFile;
import dev.clinker.service.job.store.JobResult;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** One run of a job on this server, as other threads see it. */
public final class Attempt {
    private final String jobId;
    private final String id;
    private final Execution execution;
    private final AttemptFiles files;
    private final CountDownLatch over = new CountDownLatch(1);

    Attempt(String jobId, String id, Execution execution, AttemptFiles files) {
        this.jobId = jobId;
        this.id = id;
        this.execution = execution;
        this.files = files;
    }

    String jobId() {
        return jobId;
    }

    public String id() {
        return id;
    }

    /** The counts so far. An error shows only once it is the job's. */
    public JobResult progress() {
        return JobResult.of(execution.report()).withoutError();
    }

    public Optional<GrowingFile> find(Predicate<OutputFile> wanted) {
        return files.find(wanted);
    }

    /** True once nothing more will be written, and the job's row says how the attempt ended. */
    public boolean awaitEnd(Duration longest) throws InterruptedException {
        return over.await(longest.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Asks the engine to stop, and leaves the job's row as it is. */
    public void stop() {
        execution.cancel();
    }

    void end() {
        over.countDown();
    }
}
