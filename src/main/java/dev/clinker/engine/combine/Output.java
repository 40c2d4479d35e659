package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.Program;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the {@link RowBuilder}s of one node share. The count of rows belongs to the job's thread. */
final class Output {
    private final CombineNode node;
    private final Schema driverSchema;
    private final HiddenColumn[] followers;
    private final MemoryBudget memory;
    private final long largestCollection;
    private final LongRows longRows;
    private final @Nullable Agreement agreement;
    private final Unmatched unmatched;
    private long rows;

    Output(CombineNode node, NodeScope scope) {
        this.node = node;
        this.driverSchema = scope.incoming(node.driver());
        this.followers = node.followers().stream().map(follower -> new HiddenColumn(follower, node))
                .toArray(HiddenColumn[]::new);
        this.memory = scope.spill().memory();
        this.largestCollection = Math.max(memory.limit(), scope.job().context().limits().recordSize());
        this.unmatched = new Unmatched(node, scope);
        this.longRows = scope.job().longRows();
        this.agreement = node.rules().match() == CombineNode.Match.ONE ? new Agreement(node) : null;
    }

    /** Null unless all matches of a driver record must give the same result. */
    @Nullable
    Agreement agreement() {
        return agreement;
    }

    Unmatched unmatched() {
        return unmatched;
    }

    CombineNode node() {
        return node;
    }

    Schema driverSchema() {
        return driverSchema;
    }

    /** The most memory that one collected array may hold. */
    long largestCollection() {
        return largestCollection;
    }

    LimitExceeded collectionTooLarge() {
        return memory.exceeded(("the matches that `match: collect` puts in one array take more than %s bytes; "
                + "`match: all` needs no such room").formatted(largestCollection));
    }

    LongRows longRows() {
        return longRows;
    }

    /** A row's own values, and then the hidden ones that it takes from the joined row. */
    Value[] withFollowers(Value[] own, Row joined) {
        if (followers.length == 0) {
            return own;
        }
        Value[] values = Arrays.copyOf(own, own.length + followers.length);
        for (int i = 0; i < followers.length; i++) {
            values[own.length + i] = followers[i].valueIn(joined);
        }
        return values;
    }

    /** The same for a batch, if the node {@link #suitsBatches()}. */
    Vector[] withFollowers(Vector[] own, Batch joined) {
        Vector[] columns = Arrays.copyOf(own, own.length + followers.length);
        for (int i = 0; i < followers.length; i++) {
            columns[own.length + i] = joined.column(followers[i].onlyPosition().orElseThrow());
        }
        return columns;
    }

    /** Whether a {@link BatchProbe} can join its everyday records. */
    boolean suitsBatches() {
        Program program = node.program();
        return program != null && program.hasLoops() && node.rules().maxOutputRows().isEmpty()
                && node.steps().stream().flatMap(JoinStep::expressions).allMatch(Expression::hasLoops)
                && Stream.of(followers).allMatch(follower -> follower.onlyPosition().isPresent());
    }

    /** For the last columns of a row, in order. */
    List<HiddenColumn> followers() {
        return List.of(followers);
    }

    /** Fails the job if the rows of this driver record take the node past its {@code max_output_rows}. */
    void count(long added, Origin driver) {
        long most = node.rules().maxOutputRows().orElse(Long.MAX_VALUE);
        rows += added;
        if (rows > most) {
            throw JobFailure.ruleBroken(node, "this record takes the rows past `max_output_rows` (%s)".formatted(most))
                    .at(driver);
        }
    }

    /** Fails the job if the last joined row is padded and that is not allowed. */
    void checkMiss(Matches matches) {
        if (node.rules().onMiss() == CombineNode.OnMiss.ERROR && matches.missingStep() != Matches.NONE_MISSING) {
            String missing = node.qualifier(node.steps().get(matches.missingStep()).input());
            throw JobFailure.ruleBroken(node, "no record of `%s` matches, and `on_miss` is `error`".formatted(missing))
                    .at(matches.driver().origin());
        }
    }
}
