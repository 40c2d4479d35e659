package dev.clinker.engine.build;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.Failures;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.engine.output.DroppingNulls;
import dev.clinker.format.BadFile;
import dev.clinker.format.MessageWriter;
import dev.clinker.format.MessageWriter.Start;
import dev.clinker.format.Warnings;
import dev.clinker.plan.graph.Building;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.Category;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps an output's rows, then makes messages of them and rejects the rows of those that fail. */
final class Messages {
    private static final List<Start> STARTS = List.of(Start.values());

    private final OutputNode node;
    private final NodeScope scope;
    private final BlockOrder order;
    private final SortKeys sortKeys;
    /** Null without a {@code sort_order}. */
    private final @Nullable ExternalSort sort;
    /** Each row is followed by its failure. */
    private final Spool failed;
    private final int width;

    /** Where messages go. */
    @FunctionalInterface
    interface Destination {
        /** @throws RecordFailure if the message fails, having left no trace */
        void take(BlockRows rows, Start start) throws IOException;
    }

    Messages(OutputNode node, Building building, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.order = new BlockOrder(node, building, scope);
        this.sortKeys = new SortKeys(node, node.order());
        this.sort = node.order().isEmpty() ? null : scope.spill().newSort();
        this.failed = scope.spill().newSpool();
        this.width = scope.incoming(0).size();
    }

    static MessageWriter writer(Building building, NodeScope scope, Warnings warnings) {
        DateTimeValue jobStart = new StepEnvironment(scope.job(), scope.node().name(), null).startTime();
        return building.format().writer(scope.resources(warnings), jobStart);
    }

    Receiver receiver(Step step) {
        Receiver keeping = sort == null
                ? order.receiver(step)
                : new Sorting(step, scope.spill(), sort, sortKeys.at(step)::append);
        return DroppingNulls.before(keeping, node, step);
    }

    /** Once all rows have come. */
    void deliver(Destination destination, MessageAssembler assembler, Feeder feeder) throws IOException {
        if (sort != null) {
            feeder.feed(sort.chunks(), order::receiver);
        }
        try (failed; OrderedRows sorted = order.sorted(feeder)) {
            cutIntoMessages(sorted, destination, assembler);
            feeder.feed(failed.chunks(), step -> row -> Failures.throwIfAny(row.get(width)));
        }
    }

    private void cutIntoMessages(OrderedRows sorted, Destination destination, MessageAssembler assembler)
            throws IOException {
        BlockRows rows = new BlockRows(scope.spill());
        // What a failed message would have started falls to the next one.
        int tier = 0;
        Row next = sorted.next();
        while (next != null) {
            tier = Math.min(tier, OrderedRows.tierOpenedBy(next));
            do {
                rows.add(next);
                next = sorted.next();
            } while (next != null && OrderedRows.tierOpenedBy(next) > BlockOrder.MESSAGE);
            try {
                destination.take(rows, STARTS.get(tier));
                tier = BlockOrder.MESSAGE;
            } catch (RecordFailure failure) {
                reject(rows, failure.as(Category.UNWRITABLE_RECORD), assembler.culprit());
            } catch (BadFile | LimitExceeded fault) {
                throw JobFailure.in(node, fault).at(assembler.culprit().origin());
            }
            rows.clear();
        }
    }

    private void reject(BlockRows rows, RecordFailure failure, Row culprit) {
        if (scope.job().plan().settings().errorHandling().strategy() == ErrorHandling.Strategy.FAIL_FAST) {
            throw JobFailure.of(new Reject(node, failure, scope.incoming(0), culprit.cutTo(width)));
        }
        Value own = Failures.pack(failure);
        Value shared = Failures.pack(new RecordFailure(Category.UNWRITABLE_RECORD,
                "its message fails at " + Failures.describe(culprit.origin()) + ": " + failure.message()));
        rows.forEach(row -> failed.add(row.with(width, row.origin().equals(culprit.origin()) ? own : shared)));
    }
}
