package dev.clinker.engine.distinct;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;

/** Answers {@code distinct} statements from the verdicts that stand at the end of each row, one for each. */
public class DistinctEnvironment extends StepEnvironment {
    private final int judged;
    private Value[] row = {};
    private Batch batch = Batch.of(0);

    /** @param judged how many statements have their verdicts */
    DistinctEnvironment(NodeScope scope, Step step, int judged) {
        super(scope.job(), scope.node().name(), step);
        this.judged = judged;
    }

    /** Before the program runs on a row. */
    public final void turnTo(Row next) {
        if (judged > 0) {
            row = next.values();
        }
    }

    /** Before it runs on a batch. */
    public final void turnTo(Batch next) {
        if (judged > 0) {
            batch = next;
        }
    }

    @Override
    public boolean firstSeen(int statement, Value[] key) {
        return row[row.length - judged + statement] instanceof BoolValue;
    }

    @Override
    public Selection firstSeen(int statement, Vector[] key, Selection rows) {
        return rows.where(batch.column(batch.width() - judged + statement));
    }
}
