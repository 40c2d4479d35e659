package dev.clinker.engine.route;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Vector;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.record.Row;
import java.util.Arrays;

/** Puts each input's columns in the merge's order. The stages already bring the inputs one after another. */
public final class MergeOperator implements Operator {
    private final MergeNode node;

    public MergeOperator(MergeNode node) {
        this.node = node;
    }

    @Override
    public Receiver receiver(int input, Step step) {
        MergeNode.Branch branch = node.branches().get(input);
        if (branch.aligned()) {
            return BatchReceiver.passingOn(step, 0);
        }
        int[] positions = branch.positions().stream().mapToInt(Integer::intValue).toArray();
        return new BatchReceiver() {
            @Override
            public void accept(Batch batch) {
                Vector[] columns = new Vector[positions.length];
                Arrays.setAll(columns, i -> positions[i] < 0 ? Vector.NULLS : batch.column(positions[i]));
                step.emit(batch.withColumns(columns));
            }

            @Override
            public void accept(Row row) {
                accept(step.asBatch(row));
            }
        };
    }
}
