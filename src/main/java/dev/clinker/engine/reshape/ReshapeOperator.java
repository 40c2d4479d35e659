package dev.clinker.engine.reshape;

import dev.clinker.cxl.Expression;
import dev.clinker.cxl.eval.Environment;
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
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
            return groups.receiver(step, row -> new Value[]{new IntValue(step.ordinalOf(row)), Value.NULL});
        }
        Rules trial = new Rules(node, new StepEnvironment(scope.job(), node.name(), step) {
            @Override
            public void trace(Supplier<String> entry) {}
        });
        return groups.receiver(step, row -> new Value[]{new IntValue(step.ordinalOf(row)), conflictOf(row, trial)});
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

    /** Applies a reshape's rules to one row after another. Belongs to one thread. */
    static final class Rules {

        private final List<Running> rules;

        /**
         * What the rules make of one row.
         *
         * @param own the row itself, changed or not
         * @param added in the order of the rules
         */
        record Outcome(Row own, List<Added> added) {}

        /** @param rule its number, from 0 */
        record Added(int rule, Row row) {}

        private record Running(ReshapeNode.Rule rule, Expression.Runner when, List<Setter> changes,
                List<Setter> overrides) {}

        private record Setter(ReshapeNode.Assignment assignment, Expression.Runner value) {

            void set(Value[] values, Row arrived) {
                try {
                    values[assignment.position()] = value.evaluate(arrived);
                } catch (RecordFailure failure) {
                    throw failure.inField(assignment.column());
                }
            }
        }

        Rules(ReshapeNode node, Environment environment) {
            this.rules = node.rules().stream()
                    .map(rule -> new Running(rule, rule.when().runner(environment),
                            setters(rule.changes(), environment),
                            setters(rule.addition() == null ? List.of() : rule.addition().overrides(), environment)))
                    .toList();
        }

        /** Whether some column is set by more than one rule. */
        static boolean canConflict(ReshapeNode node) {
            Set<Integer> set = new HashSet<>();
            return node.rules().stream()
                    .flatMap(rule -> rule.changes().stream())
                    .anyMatch(change -> !set.add(change.position()));
        }

        /** @throws RecordFailure if an expression fails, or else if two rules set one column */
        Outcome apply(Row row) {
            List<Running> triggered = new ArrayList<>();
            List<Added> added = new ArrayList<>();
            Value[] values = row.values().clone();
            for (int number = 0; number < rules.size(); number++) {
                Running running = rules.get(number);
                if (running.when.test(row)) {
                    triggered.add(running);
                    setAll(running.changes, values, row);
                    ReshapeNode.Addition addition = running.rule.addition();
                    if (addition != null) {
                        Value[] made = setAll(running.overrides, row.values().clone(), row);
                        Carried carried = addition.copies() ? row.carried() : Carried.NONE;
                        added.add(new Added(number, new Row(made, carried, row.origin())));
                    }
                }
            }
            if (triggered.size() > 1) {
                checkForConflict(triggered, row);
            }
            return new Outcome(row.withValues(values), added);
        }

        private static Value[] setAll(List<Setter> setters, Value[] values, Row arrived) {
            for (Setter setter : setters) {
                setter.set(values, arrived);
            }
            return values;
        }

        private static void checkForConflict(List<Running> triggered, Row row) {
            @Nullable
            String[] setBy = new String[row.values().length];
            for (Running running : triggered) {
                for (ReshapeNode.Assignment change : running.rule.changes()) {
                    String earlier = setBy[change.position()];
                    if (earlier != null) {
                        throw new RecordFailure(Category.MUTATION_CONFLICT,
                                "the rules `%s` and `%s` both set `%s` of %s; let only one `when` be true for it"
                                        .formatted(earlier, running.rule.name(), change.column(),
                                                Failures.describe(row.origin())))
                                .inField(change.column())
                                .at(change.value().span());
                    }
                    setBy[change.position()] = running.rule.name();
                }
            }
        }

        private static List<Setter> setters(List<ReshapeNode.Assignment> assignments, Environment environment) {
            return assignments.stream().map(each -> new Setter(each, each.value().runner(environment))).toList();
        }
    }
}
