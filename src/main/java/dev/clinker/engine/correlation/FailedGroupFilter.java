package dev.clinker.engine.correlation;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.RowSpooling;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.Category;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.stream.IntStream;

/** Holds back the rows of one input of a node, and then lets in those whose groups have not failed. */
public final class FailedGroupFilter implements Operator {
    private final Operator node;
    private final int gated;
    private final NodeScope scope;
    private final FailedGroups failedGroups;
    private final Schema columns;
    private final Spool held;

    /** An output is the last to take a row, so it can, and must, wait for every failure of the job. */
    private final boolean waitsForJob;

    private FailedGroupFilter(Operator node, int gated, NodeScope scope, FailedGroups failedGroups) {
        this.node = node;
        this.gated = gated;
        this.scope = scope;
        this.failedGroups = failedGroups;
        this.columns = scope.incoming(gated);
        this.held = scope.spill().newSpool();
        this.waitsForJob = scope.node() instanceof OutputNode;
    }

    /** The operator behind the gates that the plan gives its node, which are mostly none. */
    public static Operator before(Operator operator, NodeScope scope, FailedGroups failedGroups) {
        Operator guarded = operator;
        for (int input = 0; input < scope.node().inputs().size(); input++) {
            if (scope.isGated(input)) {
                guarded = new FailedGroupFilter(guarded, input, scope, failedGroups);
            }
        }
        return guarded;
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return input == gated ? new RowSpooling(step, scope.spill(), held) : node.receiver(input, step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        if (input != gated) {
            node.inputComplete(input, feeder);
        } else if (!waitsForJob) {
            try (GroupSet failed = failedGroups.failedUpTo(scope.node().inputs().get(input).node())) {
                open(failed, feeder);
            }
        }
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (waitsForJob) {
            open(failedGroups.settled(), feeder);
        } else {
            node.drain(feeder);
        }
    }

    private void open(GroupSet failed, Feeder feeder) throws IOException {
        int[] marks = switch (scope.node()) {
            case AggregateNode aggregate -> aggregate.marks().ended(columns);
            case CombineNode combine -> combine.gatedGroups(gated);
            default -> HiddenColumns.groups(columns);
        };
        try (held; RowSubset fallen = failed.select(held, marks)) {
            feeder.feed(held.chunks(), step -> new Sifting(step, fallen));
        }
        node.inputComplete(gated, feeder);
    }

    private RecordFailure fall(Row row) {
        if (HiddenColumns.has(HiddenColumns.FILE, columns, row)) {
            return new RecordFailure(Category.DOCUMENT_REJECTED, "its file is rejected as a whole");
        }
        if (!HiddenColumns.has(HiddenColumns.MESSAGE, columns, row)) {
            return new RecordFailure(Category.CORRELATED, "another record of its correlation group failed");
        }
        boolean isKeyed = IntStream.of(HiddenColumns.groups(columns))
                .anyMatch(at -> HiddenColumns.isCorrelation(columns.column(at)) && !(row.get(at) instanceof NullValue));
        return isKeyed
                ? new RecordFailure(Category.CORRELATED,
                        "another record of its correlation group or its message failed")
                : new RecordFailure(Category.DOCUMENT_REJECTED, "its message is rejected as a whole");
    }

    private final class Sifting extends Forwarding {
        private final Step step;
        private final RowSubset fallen;

        Sifting(Step step, RowSubset fallen) {
            super(node.receiver(gated, step));
            this.step = step;
            this.fallen = fallen;
        }

        @Override
        public void accept(Row row) throws IOException {
            if (fallen.holds(row)) {
                step.reject(fall(row), columns, row);
                return;
            }
            try {
                super.accept(row);
            } catch (RecordFailure failure) {
                // A feeder's step takes every row for one of the first input.
                step.reject(failure, columns, row);
            }
        }

        @Override
        public boolean isOrdered() {
            return fallen.isOrdered() || super.isOrdered();
        }
    }
}
