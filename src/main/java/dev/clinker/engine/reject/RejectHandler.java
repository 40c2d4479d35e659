package dev.clinker.engine.reject;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.engine.correlation.FailedGroups;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.Rejects;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.engine.output.Downloads;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.ErrorHandling.RejectRules;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Applies a pipeline's {@code error_handling} to its failed records. Those of the sources are published as they come,
 * since sources are read one at a time and no record can have failed before; all others follow at the end.
 */
public final class RejectHandler implements Rejects, Closeable {
    public static final List<Kind> SENT_KINDS = List.of(Kind.INT, Kind.INT, Kind.STRING, Kind.STRING, Kind.ANY,
            Kind.STRING, Kind.INT);

    private final JobScope job;
    private final List<NodeScope> nodes;
    private final ErrorHandling rules;
    private final FailedGroups failedGroups;
    private final PendingRejects pending;
    private final RejectLog log;
    private final RejectFiles files;
    private final RejectRates rates;
    private boolean closed;

    public RejectHandler(JobScope job, FailedGroups failedGroups, Downloads downloads, SpillSpace space) {
        this.job = job;
        this.rules = job.plan().settings().errorHandling();
        this.failedGroups = failedGroups;
        this.nodes = job.nodes();
        this.pending = new PendingRejects(nodes, space);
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
        RejectEntry entry = RejectEntry.of(reject, job.node(reject.node().name()));
        if (reject.node() instanceof SourceNode) {
            publish(entry);
        } else {
            pending.add(entry, reject.mark(HiddenColumns.IDENTITY));
        }
        if (entry.category().isTrigger()) {
            failedGroups.fail(reject);
        }
    }

    /** A reject as a cluster's task sends it to the server: a row of {@link #SENT_KINDS}. */
    public static Row toSend(Reject reject, JobScope job) {
        return RejectEntry.of(reject, job.node(reject.node().name())).toRow();
    }

    /** Takes what {@link #toSend} has made, in input order. Its record is in no group. */
    public void addSent(Row sent) {
        RejectEntry entry = RejectEntry.fromRow(sent, nodes);
        if (entry.node().node() instanceof SourceNode) {
            publish(entry);
        } else {
            pending.add(entry, Value.NULL);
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

    private void publish(RejectEntry entry) {
        log.add(entry);
        rates.count(entry);
        files.add(entry);
    }

    /**
     * Keeps rejects until the job ends, and then gives them node by node, each node's in input order. How the rejects
     * of different nodes interleave while it runs depends on the memory limit.
     *
     * <p>A record of a group is given once: for its first failure in the plan's order, or else for the first node that
     * withheld it. At the other nodes it then counts as dropped.
     */
    private static final class PendingRejects {
        private final List<NodeScope> nodes;
        private final SortWriter byNode;
        private final SortWriter byRecord;
        private final ByteBuilder key = new ByteBuilder();
        private long arrivals;

        PendingRejects(List<NodeScope> nodes, SpillSpace space) {
            this.nodes = nodes;
            this.byNode = new SortWriter(space);
            this.byRecord = new SortWriter(space);
        }

        /** @param identity the record's {@link HiddenColumns#IDENTITY}, or null */
        void add(RejectEntry entry, Value identity) {
            key.setLength(0);
            if (identity instanceof IntValue record) {
                KeyEncoder.appendLong(key, record.value());
                key.append(entry.category().isTrigger() ? 0 : 1);
            }
            SortWriter target = key.length() == 0 ? byNode : byRecord;
            KeyEncoder.appendLong(key, entry.node().number());
            KeyEncoder.appendLong(key, arrivals++);
            target.add(key, entry.toRow());
        }

        /** Only once. */
        void drain(Consumer<RejectEntry> target) {
            keepOnePerRecord();
            SortCursor inOrder = byNode.sorted();
            for (Row row = inOrder.next(); row != null; row = inOrder.next()) {
                target.accept(RejectEntry.fromRow(row, nodes));
            }
        }

        private void keepOnePerRecord() {
            SortCursor sorted = byRecord.sorted();
            long previous = -1;
            while (sorted.advance()) {
                long record = KeyEncoder.readLong(sorted.bytes(), sorted.keyStart());
                int nodeAt = sorted.keyEnd() - 2 * Long.BYTES;
                if (record == previous) {
                    nodes.get((int) KeyEncoder.readLong(sorted.bytes(), nodeAt)).tally().add(0, 0, 1, -1);
                } else {
                    key.setLength(0);
                    byNode.add(key.append(sorted.bytes(), nodeAt, sorted.keyEnd()), sorted.row());
                }
                previous = record;
            }
        }
    }

    /** Judges the share of rejects on the whole job's counts, so that where the bad records lie does not matter. */
    private static final class RejectRates {
        private final JobScope job;
        private final Map<String, Long> bySource = new HashMap<>();
        private long all;
        private long unconverted;

        RejectRates(JobScope job) {
            this.job = job;
        }

        void count(RejectEntry reject) {
            all++;
            bySource.merge(reject.source(), 1L, Long::sum);
            if (reject.node().node() instanceof SourceNode && reject.category() == Category.TYPE_COERCION_FAILURE) {
                unconverted++;
            }
        }

        void check() {
            ErrorHandling rules = job.plan().settings().errorHandling();
            long read = job.plan().sources().stream().mapToLong(source -> readBy(source.name())).sum();
            Spanned<BigDecimal> threshold = rules.typeErrorThreshold();
            if (threshold != null && compareShare(unconverted, read, threshold) > 0) {
                throw tripped("%s of %s records have a value that does not convert, which is more than"
                        .formatted(unconverted, read), "type_error_threshold", threshold);
            }
            rules.perSource().forEach((source, own) -> checkRate(
                    bySource.getOrDefault(source, 0L), readBy(source), own, "dlq.per_source." + source + ".max_rate"));
            checkRate(all, read, rules.rejects(), "dlq.max_rate");
        }

        private long readBy(String source) {
            return job.node(source).tally().counts().in();
        }

        private static void checkRate(long rejected, long read, RejectRules rules, String key) {
            Spanned<BigDecimal> rate = rules.maxRate();
            if (rate != null && rejected > 0 && read >= rules.minRecords() && compareShare(rejected, read, rate) >= 0) {
                throw tripped("%s of %s records were rejected, which reaches".formatted(rejected, read), key, rate);
            }
        }

        private static int compareShare(long part, long whole, Spanned<BigDecimal> share) {
            return BigDecimal.valueOf(part).compareTo(share.value().multiply(BigDecimal.valueOf(whole)));
        }

        private static JobFailure tripped(String what, String key, Spanned<BigDecimal> limit) {
            return new JobFailure(JobError.RULE_BROKEN, "%s `%s` (%s)".formatted(what, key, limit.value()))
                    .at(limit.span());
        }
    }
}
