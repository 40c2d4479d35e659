package dev.clinker.engine.cull;

import dev.clinker.cxl.Aggregation;
import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.Failures;
import dev.clinker.engine.group.GroupMemory;
import dev.clinker.engine.group.GroupOrder;
import dev.clinker.engine.group.GroupScan;
import dev.clinker.engine.group.Groups;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.record.BoolValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
            note[note.length - 1] = new IntValue(step.ordinalOf(row));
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

    /** Works out a cull's conditions for each group. */
    private static final class CullScan implements GroupScan {

        static final int GROUP = 0;
        static final int REMOVED = 1;
        static final int FAILURE = 2;
        static final List<Kind> MARKS = List.of(Kind.INT, Kind.BOOL, Kind.ARRAY);

        private final Aggregation conditions;
        private final Aggregation.Groups rules;
        private final GroupMemory memory;
        private final @Nullable SpillSpace overflow;
        private final Value[] keys;
        private @Nullable Accumulators calls;
        private Value firstOrdinal = Value.NULL;

        CullScan(CullNode node, NodeScope scope, Exchange.Work work) {
            this.conditions = node.conditions();
            this.rules = conditions.groups(new StepEnvironment(scope.job(), node.name(), null));
            this.memory = GroupMemory.ofCollected(work.space(), node);
            this.overflow = work.fits() ? null : work.space();
            this.keys = new Value[node.grouping().keys().size()];
        }

        @Override
        public Value[] add(long index, Value[] note, boolean tied) {
            if (calls == null) {
                calls = new Accumulators(conditions.calls(), overflow);
                calls.newGroup();
                firstOrdinal = note[note.length - 1];
                System.arraycopy(note, conditions.argumentCount(), keys, 0, keys.length);
            }
            calls.add(0, note, 0);
            memory.hold(calls.byteSize());
            return NO_MARKS;
        }

        @Override
        public Value[] endGroup() {
            Accumulators finished = Objects.requireNonNull(calls);
            calls = null;
            Value[] marks = {firstOrdinal, Value.NULL, Value.NULL};
            try {
                Value[] verdicts = rules.finish(keys, call -> finished.result(0, call));
                marks[REMOVED] = BoolValue.of(Arrays.asList(verdicts).contains(BoolValue.TRUE));
            } catch (RecordFailure failure) {
                marks[FAILURE] = Failures.pack(failure);
            }
            memory.release();
            return marks;
        }
    }
}
