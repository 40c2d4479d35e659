package dev.clinker.engine.cull;

import dev.clinker.cxl.Aggregation;
import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.Failures;
import dev.clinker.engine.group.GroupMemory;
import dev.clinker.engine.group.GroupScan;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.SpillSpace;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out a cull's conditions for each group. */
final class CullScan implements GroupScan {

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
