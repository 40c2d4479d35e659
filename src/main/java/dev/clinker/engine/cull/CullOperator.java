package dev.clinker.engine.cull;

import dev.clinker.cxl.Aggregation;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.Failures;
import dev.clinker.engine.group.GroupOrder;
import dev.clinker.engine.group.Groups;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.record.BoolValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import java.io.IOException;
import java.util.List;

/** Keeps every row until its group has been judged. */
public final class CullOperator implements Operator {

    private final CullNode node;
    private final NodeScope scope;
    private final Groups groups;
    private final ArgumentCheck check;

    public CullOperator(CullNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.groups = new Groups(scope, node.grouping().inInputOrder(), CullScan.MARKS);
        this.check = new ArgumentCheck(node.conditions().calls());
    }

    /** A row's note is the arguments of the calls, then its keys, and last its ordinal. */
    @Override
    public Receiver receiver(int input, Step step) {
        Aggregation.Records records = node.conditions().records(scope.environment(step));
        List<KeyColumn> keys = node.grouping().keys();
        int arguments = node.conditions().argumentCount();
        Value[] note = new Value[arguments + keys.size() + 1];
        return groups.receiver(step, row -> {
            records.accept(row, note);
            check.check(note);
            for (int i = 0; i < keys.size(); i++) {
                note[arguments + i] = row.get(keys.get(i).position());
            }
            note[note.length - 1] = new IntValue(step.nextOrdinal());
            return note;
        });
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        Answers marks = groups.scan((work, found) -> new CullScan(node, scope, work));
        new GroupOrder(scope, node.grouping()).emit(groups, marks, step -> this::place, feeder);
    }

    private void place(Row marked, GroupOrder.Shelf shelf) {
        groups.check(marked);
        Failures.throwIfAny(groups.markOf(marked, CullScan.FAILURE));
        boolean removed = groups.markOf(marked, CullScan.REMOVED) instanceof BoolValue verdict && verdict.value();
        Row row = groups.unmarked(marked);
        shelf.put(removed ? CullNode.REMOVED : CullNode.KEPT, groups.markOf(marked, CullScan.GROUP), 0, row, row);
    }
}
