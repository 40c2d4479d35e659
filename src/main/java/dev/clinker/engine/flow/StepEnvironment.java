package dev.clinker.engine.flow;

import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Value;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The job as the CXL at one step sees it. A node whose program has a {@code distinct} adds the memory for it. */
public class StepEnvironment implements Environment {
    private final JobScope job;
    private final String node;
    private final @Nullable Step step;
    private long traces;

    /** @param step null for CXL that the job's thread runs outside any step */
    public StepEnvironment(JobScope job, String node, @Nullable Step step) {
        this.job = job;
        this.node = node;
        this.step = step;
    }

    /** For CXL that runs ahead of time, and whose traces are written when it runs again. */
    public static StepEnvironment silent(NodeScope scope, @Nullable Step step) {
        return new StepEnvironment(scope.job(), scope.node().name(), step) {
            @Override
            public void trace(Supplier<String> entry) {}
        };
    }

    @Override
    public Value variable(String name) {
        return Objects.requireNonNull(job.bound().variables().get(name));
    }

    @Override
    public boolean wasSent(String name) {
        return job.bound().wasSent(name);
    }

    @Override
    public AtomicReference<Value> pipelineVariable(ScopedVariable variable) {
        return job.pipelineVariable(variable);
    }

    @Override
    public String jobId() {
        return job.context().id();
    }

    @Override
    public String pipelineName() {
        return job.plan().name();
    }

    @Override
    public DateTimeValue startTime() {
        Instant start = job.context().startedAt();
        return new DateTimeValue(start.getEpochSecond(), start.getNano());
    }

    @Override
    public long stepLimit() {
        return job.context().limits().recordSteps();
    }

    @Override
    public long recordSize() {
        return job.context().limits().recordSize();
    }

    @Override
    public void holdMade(long change) {
        if (step != null) {
            step.holdMade(change);
        }
    }

    @Override
    public void checkpoint() {
        job.control().checkpoint();
    }

    @Override
    public void trace(Supplier<String> entry) {
        // Entries arrive in order, so once this step alone has filled the job's list the rest are only counted.
        String text = ++traces <= JobWarnings.MAX_TRACES ? entry.get() : "";
        if (step == null) {
            job.warnings().addTrace(node, text);
        } else {
            step.inOrder(() -> job.warnings().addTrace(node, text), 2L * text.length());
        }
    }

    @Override
    public boolean firstSeen(int statement, Value[] key) {
        throw new IllegalStateException("the plan allows no `distinct` here");
    }
}
