package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.record.Document;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.spill.Partitions;
import dev.clinker.spill.SpillSpace;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What a job lends to the operator of one node. */
public final class NodeScope {
    private final JobScope job;
    private final PlanNode node;
    private final int number;
    private final SpillSpace spill;
    private final Tally tally;
    private final int identityAt;
    private @Nullable Document frame;

    NodeScope(JobScope job, PlanNode node, int number, SpillSpace spill) {
        this.job = job;
        this.node = node;
        this.number = number;
        this.spill = spill;
        this.tally = new Tally(node.name(), spill);
        this.identityAt = node.schema().indexOfHidden(HiddenColumns.IDENTITY);
    }

    public JobScope job() {
        return job;
    }

    public PlanNode node() {
        return node;
    }

    /** The node's place in the plan's order, from 0. */
    public int number() {
        return number;
    }

    /** What goes to disk through this counts as the node's. */
    public SpillSpace spill() {
        return spill;
    }

    /** How many partitions each of its exchanges may have. */
    public int partitions() {
        return Partitions.countFor(spill, job.ports());
    }

    public Tally tally() {
        return tally;
    }

    /** The columns of the rows that arrive by an input. */
    public Schema incoming(int input) {
        return job.plan().schema(node.inputs().get(input));
    }

    /** Whether the rows of an input wait until it is known which of their groups have failed. */
    public boolean isGated(int input) {
        return job.plan().stages().isGated(new Inlet(node.name(), input));
    }

    /** A row that this node made, told apart from the one that it was made of. Any thread may ask. */
    public Row asNewRecord(Row row) {
        return identityAt < 0 ? row : row.with(identityAt, job.newIdentity());
    }

    /** As {@link #asNewRecord}, for each row. */
    Batch asNewRecords(Batch batch) {
        if (identityAt < 0) {
            return batch;
        }
        Vector[] columns = batch.columns();
        columns[identityAt] = Vector.of(Kind.INT, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            columns[identityAt].set(row, job.newIdentity());
        }
        return batch.withColumns(columns);
    }

    /** Says, by position, whether anything reads a column of an input. One that nothing reads may be null. */
    public IntPredicate liveInput(int input) {
        return job.probe().isPresent() ? position -> true : job.plan().liveColumns().ofInput(node, input);
    }

    /** The same for a column of the node's own rows. */
    public IntPredicate liveOutput() {
        return job.probe().isPresent() ? position -> true : job.plan().liveColumns().ofOutput(node);
    }

    /** Says, on the job's thread, that all the node's rows make this one frame, which exists even if there are none. */
    public void announceFrame(Document only) {
        frame = only;
    }

    /** What this node has {@linkplain #announceFrame announced}. */
    public Optional<Document> frame() {
        return Optional.ofNullable(frame);
    }

    /** What the node at an input has {@linkplain #announceFrame announced}. */
    public Optional<Document> incomingFrame(int input) {
        return job.node(node.inputs().get(input).node()).frame();
    }

    /** For the CXL that runs at a step of this node. */
    public StepEnvironment environment(Step step) {
        return new StepEnvironment(job, node.name(), step);
    }

    /** For a reader or writer of this node. */
    public Resources resources(Warnings warnings) {
        JobLimits limits = job.context().limits();
        return new Resources(limits.recordSize(), limits.expandedSize(), spill, warnings, job.control()::checkpoint,
                spill.workers().pool());
    }

    public Warnings warningsAbout(String file) {
        return job.warnings().about(node.name(), file);
    }

    /** Adds a warning that names this node. */
    public void warn(String message) {
        job.warnings().add(new JobWarning("`" + node.name() + "`: " + message, node.name(), null));
    }
}
