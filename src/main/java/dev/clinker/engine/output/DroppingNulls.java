package dev.clinker.engine.output;

import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import java.io.IOException;

/** Leaves out the rows that are null where an output's order says {@code null_order: drop}. */
public final class DroppingNulls extends Forwarding {
    private final Step step;
    private final int[] neverNull;

    private DroppingNulls(Receiver next, Step step, int[] neverNull) {
        super(next);
        this.step = step;
        this.neverNull = neverNull;
    }

    /** The same receiver, if the order drops nothing. */
    public static Receiver before(Receiver next, OutputNode node, Step step) {
        int[] neverNull = node.order().stream()
                .filter(field -> field.nulls() == SortField.Nulls.DROP)
                .mapToInt(field -> field.column().position())
                .toArray();
        return neverNull.length == 0 ? next : new DroppingNulls(next, step, neverNull);
    }

    @Override
    public void accept(Row row) throws IOException {
        for (int position : neverNull) {
            if (row.get(position) instanceof NullValue) {
                step.drop();
                return;
            }
        }
        super.accept(row);
    }
}
