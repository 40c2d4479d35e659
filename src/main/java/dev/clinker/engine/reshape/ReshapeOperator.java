package dev.clinker.engine.reshape;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.Failures;
import dev.clinker.engine.group.GroupOrder;
import dev.clinker.engine.group.GroupScan;
import dev.clinker.engine.group.Groups;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** Keeps every row until it is known when its group was first seen, and whether the group has a conflict. */
public final class ReshapeOperator implements Operator {

    private static final int GROUP = 0;
    private static final int CONFLICT = 1;
    private static final List<Kind> MARKS = List.of(Kind.INT, Kind.ARRAY);

    private final ReshapeNode node;
    private final NodeScope scope;
    private final Groups groups;

    /** Where a failure ends the job, a conflict is left to be found at the row that has it. */
    private final boolean conflictsSpread;

    public ReshapeOperator(ReshapeNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.groups = new Groups(scope, node.grouping().inInputOrder(), MARKS);
        this.conflictsSpread = Rules.canConflict(node)
                && scope.job().plan().settings().errorHandling().strategy() == ErrorHandling.Strategy.CONTINUE;
    }

    /** A row's note is its ordinal, and its conflict or null. */
    @Override
    public Receiver receiver(int input, Step step) {
        if (!conflictsSpread) {
            return groups.receiver(step, row -> new Value[]{new IntValue(step.nextOrdinal()), Value.NULL});
        }
        Rules trial = new Rules(node, new StepEnvironment(scope.job(), node.name(), step) {
            @Override
            public void trace(Supplier<String> entry) {}
        });
        return groups.receiver(step, row -> new Value[]{new IntValue(step.nextOrdinal()), conflictOf(row, trial)});
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        Answers marks = groups.scan((work, found) -> new FirstOfEach());
        new GroupOrder(scope, node.grouping()).emit(groups, marks, this::placer, feeder);
    }

    private GroupOrder.Placer placer(Step step) {
        Rules rules = new Rules(node, scope.environment(step));
        LongRows longRows = scope.job().longRows();
        return (marked, shelf) -> {
            groups.check(marked);
            Row row = groups.unmarked(marked);
            Rules.Outcome outcome = rules.apply(row);
            Failures.throwIfAny(groups.markOf(marked, CONFLICT));
            Value group = groups.markOf(marked, GROUP);
            longRows.check(outcome.own().values());
            shelf.put(0, group, 0, row, outcome.own());
            for (Rules.Added added : outcome.added()) {
                longRows.check(added.row().values());
                shelf.put(0, group, 1 + added.rule(), row, scope.asNewRecord(added.row()));
            }
        };
    }

    private static Value conflictOf(Row row, Rules trial) {
        try {
            trial.apply(row);
            return Value.NULL;
        } catch (RecordFailure failure) {
            return failure.category() == Category.MUTATION_CONFLICT ? Failures.pack(failure) : Value.NULL;
        }
    }

    /** Finds each group's first row and first conflict. */
    private static final class FirstOfEach implements GroupScan {

        private Value first = Value.NULL;
        private Value conflict = Value.NULL;

        @Override
        public Value[] add(long index, Value[] note, boolean tied) {
            if (first instanceof NullValue) {
                first = note[GROUP];
            }
            if (conflict instanceof NullValue) {
                conflict = note[CONFLICT];
            }
            return NO_MARKS;
        }

        @Override
        public Value[] endGroup() {
            Value[] marks = {first, conflict};
            first = Value.NULL;
            conflict = Value.NULL;
            return marks;
        }
    }
}
