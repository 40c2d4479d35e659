package dev.clinker.engine.build;

import dev.clinker.cxl.BlockExpression;
import dev.clinker.cxl.check.AggregateFunction;
import dev.clinker.cxl.check.BlockVariable;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.GroupMemory;
import dev.clinker.format.OutputBlocks;
import dev.clinker.plan.graph.Building;
import dev.clinker.record.BoolValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.record.Values;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates the expressions of one level, for one block after another. */
final class BlockValues {
    /** These keep no values, so many blocks can share one state, which spares making it. */
    private static final Set<AggregateFunction> SMALL = EnumSet.of(AggregateFunction.COUNT, AggregateFunction.SUM);
    private static final int GROUPS_OF_A_SMALL_STATE = 256;

    private final Slot[] slots;
    private final Slot[] overAllRows;
    private final Value[] values;
    /** The positions of those that are not constants. */
    private final int[] varying;
    private final GroupMemory collected;

    /** @param variables gives those of the block at hand */
    BlockValues(List<Building.Assignment> assignments, Function<BlockVariable, Value> variables, NodeScope scope) {
        Environment environment = new StepEnvironment(scope.job(), scope.node().name(), null);
        this.slots = assignments.stream().map(each -> new Slot(each, environment, variables)).toArray(Slot[]::new);
        this.overAllRows = Stream.of(slots).filter(Slot::looksAtAllRows).toArray(Slot[]::new);
        this.values = Stream.of(slots).map(slot -> Objects.requireNonNullElse(slot.expression.constant(), Value.NULL))
                .toArray(Value[]::new);
        this.varying = IntStream.range(0, slots.length).filter(i -> slots[i].expression.constant() == null).toArray();
        this.collected = GroupMemory.ofCollected(scope.spill(), scope.node());
    }

    /** Starts a block of several rows, each of which must be {@linkplain #add added} before it is evaluated. */
    void start(Row first) {
        collected.release();
        for (Slot slot : overAllRows) {
            slot.start(first);
        }
    }

    /** @throws RecordFailure if an argument fails, or a plain column has a second value */
    void add(Row row) {
        long bytes = 0;
        for (Slot slot : overAllRows) {
            bytes += slot.add(row);
        }
        collected.hold(bytes);
    }

    /**
     * In an array that the next block reuses.
     *
     * @param row any of the block's
     * @param countingLines if so, whatever reads {@code $file.lines} is not evaluated, and counts as not empty
     */
    Value[] evaluate(Row row, boolean countingLines) {
        for (int i : varying) {
            Row.store(values, i, countingLines && slots[i].readsLines ? BoolValue.TRUE : slots[i].evaluate(row));
        }
        return values;
    }

    /** One expression with its state. */
    private static final class Slot {
        private final OutputBlocks.Item item;
        private final BlockExpression expression;
        private final BlockExpression.Runner runner;
        private final ArgumentCheck argumentCheck;
        private final boolean readsLines;
        private final boolean collects;
        /** What the block's first row has for each plain read. */
        private final Value[] firstValues;
        private final int groupsOfAState;
        private @Nullable Accumulators calls;
        private int group;

        Slot(Building.Assignment assignment, Environment environment, Function<BlockVariable, Value> variables) {
            this.item = assignment.item();
            this.expression = assignment.expression();
            this.runner = expression.runner(environment);
            this.argumentCheck = new ArgumentCheck(expression.calls());
            this.readsLines = expression.variables().contains(BlockVariable.LINES);
            this.collects = expression.calls().stream().anyMatch(call -> call.function() == AggregateFunction.COLLECT);
            this.groupsOfAState = expression.calls().stream().allMatch(call -> SMALL.contains(call.function()))
                    ? GROUPS_OF_A_SMALL_STATE
                    : 1;
            this.firstValues = new Value[expression.plainReads().size()];
            runner.supply(call -> call < 0 ? variables.apply(BlockVariable.ofCall(call)) : result(call));
        }

        boolean looksAtAllRows() {
            return firstValues.length > 0 || !expression.calls().isEmpty();
        }

        void start(Row first) {
            for (int read = 0; read < firstValues.length; read++) {
                firstValues[read] = runner.plainRead(read, first);
            }
            if (!expression.calls().isEmpty()) {
                if (calls == null || group + 1 == groupsOfAState) {
                    calls = new Accumulators(expression.calls());
                }
                group = calls.newGroup();
            }
        }

        /** Gives the size of what it has collected. */
        long add(Row row) {
            for (int read = 0; read < firstValues.length; read++) {
                Value value = runner.plainRead(read, row);
                if (!value.equals(firstValues[read]) && !areEqual(value, firstValues[read])) {
                    throw secondValue(read, value);
                }
            }
            if (calls == null) {
                return 0;
            }
            try {
                Value[] arguments = runner.arguments(row);
                argumentCheck.check(arguments);
                calls.add(group, arguments, 0);
            } catch (RecordFailure failure) {
                throw named(failure);
            }
            return collects ? calls.byteSize() : 0;
        }

        Value evaluate(Row row) {
            try {
                return runner.evaluate(row);
            } catch (RecordFailure failure) {
                throw named(failure);
            }
        }

        private Value result(int call) {
            return Objects.requireNonNull(calls).result(group, call);
        }

        private static boolean areEqual(Value left, Value right) {
            return Values.canEqual(left.kind(), right.kind()) && Values.equal(left, right);
        }

        private RecordFailure secondValue(int read, Value second) {
            String name = expression.plainReads().get(read);
            return item.unwritable(("`%s` is both %s and %s in the rows of one block; add it to `group_by`, or pick "
                    + "one value, as with `min(%1$s)`").formatted(name, shown(firstValues[read]), shown(second)));
        }

        private static String shown(Value value) {
            return value instanceof NullValue ? "null" : ValueText.quote(value);
        }

        private RecordFailure named(RecordFailure failure) {
            return item.unwritable(failure.message());
        }
    }
}
