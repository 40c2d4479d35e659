package dev.clinker.engine.combine;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Partitioner;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.KeyHash;
import java.util.function.UnaryOperator;

/** Partitions either side of one step of a join, by the operands of its equalities. */
public final class JoinKeys implements Partitioner {
    private final Operands operands;
    private final UnaryOperator<Batch> asRead;

    private JoinKeys(Operands operands, UnaryOperator<Batch> asRead) {
        this.operands = operands;
        this.asRead = asRead;
    }

    /** @param input the driver, or the one that the step joins */
    public static Partitioner of(NodeScope scope, int input, int joinStep, Step step, KeyHash hasher) {
        CombineNode node = (CombineNode) scope.node();
        JoinStep join = node.steps().get(joinStep);
        Environment silent = StepEnvironment.silent(scope, step);
        return input == node.driver()
                ? new JoinKeys(new Operands(join, join.probing(), silent, hasher),
                        drivers -> BatchProbe.unjoined(node, drivers))
                : new JoinKeys(new Operands(join, join.screening(), silent, hasher), UnaryOperator.identity());
    }

    @Override
    public long[] hashes(Batch incoming) {
        Batch batch = asRead.apply(incoming);
        Deferred deferred = new Deferred(batch.size());
        Operands.OfBatch given = operands.read(batch, Selection.all(batch.size()), deferred);
        long[] hashes = new long[batch.size()];
        for (int row = 0; row < hashes.length; row++) {
            if (deferred.contains(row)) {
                hashes[row] = hashOf(batch.row(row));
            } else {
                int index = given.indexOf(row);
                hashes[row] = index < 0 ? ANYWHERE : Partitioner.of(given.keys().hashes()[index]);
            }
        }
        return hashes;
    }

    private long hashOf(Row row) {
        try {
            return operands.read(row) ? Partitioner.of(operands.hash()) : ANYWHERE;
        } catch (RecordFailure metAgainByTheJoin) {
            return ANYWHERE;
        }
    }
}
