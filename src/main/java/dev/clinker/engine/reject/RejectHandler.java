package dev.clinker.engine.reject;

import dev.clinker.engine.correlation.FailedGroups;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.Rejects;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.engine.output.Downloads;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.spill.SpillSpace;
import java.io.Closeable;
import java.io.IOException;

/**
 * Applies a pipeline's {@code error_handling} to its failed records. Those of the sources are published as they come,
 * since sources are read one at a time and no record can have failed before; all others follow at the end.
 */
public final class RejectHandler implements Rejects, Closeable {
    private final JobScope job;
    private final ErrorHandling rules;
    private final FailedGroups failedGroups;
    private final Pending pending;
    private final RejectLog log;
    private final RejectFiles files;
    private final RejectRates rates;
    private boolean closed;

    public RejectHandler(JobScope job, FailedGroups failedGroups, Downloads downloads, SpillSpace space) {
        this.job = job;
        this.rules = job.plan().settings().errorHandling();
        this.failedGroups = failedGroups;
        this.pending = new Pending(job.nodes(), space);
        this.log = new RejectLog(downloads.charged(job.context().rejects()));
        this.files = new RejectFiles(job, downloads, space);
        this.rates = new RejectRates(job);
    }

    @Override
    public boolean failJob() {
        return rules.strategy() == ErrorHandling.Strategy.FAIL_FAST;
    }

    @Override
    public void add(Reject reject) {
        Entry entry = Entry.of(reject, job.node(reject.node().name()));
        if (reject.node() instanceof SourceNode) {
            publish(entry);
        } else {
            pending.add(entry, reject.mark(HiddenColumns.IDENTITY));
        }
        if (entry.category().isTrigger()) {
            failedGroups.fail(reject);
        }
    }

    /** After the last stage. Fails the job if too many records were rejected, and else writes the reject files. */
    public void finish() throws IOException {
        close();
        // The share of rejects among a preview's few records says nothing of the whole.
        if (job.probe().isEmpty()) {
            rates.check();
        }
        files.write();
    }

    /** Completes the log, which a job that failed has too. */
    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try {
            publishPending();
        } finally {
            warnIfUnlisted();
        }
    }

    private void publishPending() throws IOException {
        try {
            pending.drain(this::publish);
        } finally {
            log.flush();
        }
    }

    /** Sorting the rejects takes time and disk, and the job may have been stopped for want of either. */
    private void warnIfUnlisted() {
        long counted = job.nodes().stream().mapToLong(node -> node.tally().counts().rejected()).sum();
        if (counted > log.written()) {
            job.warnings().add(new JobWarning("the job ended early, so only %s of its %s rejects are listed"
                    .formatted(log.written(), counted), null, null));
        }
    }

    private void publish(Entry entry) {
        log.add(entry);
        rates.count(entry);
        files.add(entry);
    }
}
