package dev.clinker.engine.correlation;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.RowSpooling;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.List;

/**
 * Carries groups through an aggregate. One row may sum records of any number of groups, as when sources were merged or
 * keys are null. So the row is made a group of its own, named after its {@code group_by} values, and
 * {@link FailedGroups} learns what it sums.
 */
public final class Linking implements Operator {
    private final Operator aggregate;
    private final List<Integer> groupBy;
    private final NodeScope scope;
    private final int[] marks;
    private final Spool links;

    private Linking(Operator aggregate, AggregateNode node, NodeScope scope, FailedGroups failedGroups) {
        Schema incoming = scope.incoming(0);
        this.aggregate = aggregate;
        this.groupBy = node.keys();
        this.scope = scope;
        this.marks = node.marks().kept().stream()
                .filter(position -> HiddenColumns.isCorrelation(incoming.column(position)))
                .mapToInt(Integer::intValue)
                .toArray();
        this.links = failedGroups.newLinks(scope);
    }

    /** The same operator, unless its rows can fall with a group. */
    public static Operator around(Operator aggregate, AggregateNode node, NodeScope scope, FailedGroups failedGroups) {
        return node.marks().linked() ? new Linking(aggregate, node, scope, failedGroups) : aggregate;
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return new Regrouping(step, aggregate.receiver(input, step));
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        aggregate.inputComplete(input, feeder);
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        aggregate.drain(feeder);
    }

    private final class Regrouping extends Forwarding {
        private final Step step;
        private final RowSpooling noted;
        private final GroupIds ids = new GroupIds();

        Regrouping(Step step, Receiver next) {
            super(next);
            this.step = step;
            this.noted = new RowSpooling(step, scope.spill(), links);
        }

        /** A record that fails here is rejected with its own groups, and one that is filtered out links nothing. */
        @Override
        public void accept(Row row) throws IOException {
            Value[] values = row.values().clone();
            for (int mark : marks) {
                values[mark] = ids.ofRow(scope.number(), mark, row.values(), groupBy);
            }
            long droppedBefore = step.dropped();
            super.accept(row.withValues(values));
            if (step.dropped() == droppedBefore) {
                for (int mark : marks) {
                    noted.accept(FailedGroups.link(row.get(mark), values[mark]));
                }
            }
        }

        @Override
        public void commit() throws IOException {
            super.commit();
            noted.commit();
        }
    }
}
