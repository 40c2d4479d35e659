package dev.clinker.engine.edit;

import dev.clinker.cxl.Expression;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.format.EditPlan;
import dev.clinker.plan.graph.Editing;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Runs an output's rules on the message of one row after another. Belongs to one chunk. */
final class RuleRunner {

    private final Editing editing;
    private final EditPlan.Editor editor;
    private final int messageAt;
    private final Run[] runs;
    private final BiConsumer<String, Value> assigned;
    private Row row = Row.of();

    /** @param assigned hears of each path that is set, with its value */
    RuleRunner(Editing editing, NodeScope scope, Step step, BiConsumer<String, Value> assigned) {
        Schema incoming = scope.incoming(0);
        Environment environment = scope.environment(step);
        this.editing = editing;
        this.editor = editing.format().editor();
        this.messageAt = incoming.indexOfHidden(EditPlan.MESSAGE.name());
        this.runs = editing.rules().stream().map(rule -> new Run(rule, incoming, environment)).toArray(Run[]::new);
        this.assigned = assigned;
    }

    EditPlan.Editor editor() {
        return editor;
    }

    int messageAt() {
        return messageAt;
    }

    void open(Row next) {
        row = next;
        editor.open(next.get(messageAt));
    }

    /** Whether it matched a segment. */
    boolean apply(int rule) {
        return editor.apply(rule, runs[rule].start());
    }

    /** The keys that a rule would look up in the message as it now is, each once. */
    Set<List<Value>> keysOf(int rule) {
        Run run = runs[rule].start();
        Set<List<Value>> keys = new LinkedHashSet<>();
        editor.apply(rule, new EditPlan.Evaluation() {
            @Override
            public boolean applies() {
                return run.applies();
            }

            @Override
            public boolean turnTo(List<Value> key) {
                keys.add(key);
                return false;
            }

            @Override
            public Value valueOf(int path, Value item) {
                throw new IllegalStateException("every segment is left alone");
            }
        });
        return keys;
    }

    /** One rule's expressions. */
    private final class Run implements EditPlan.Evaluation {

        private final Editing.Rule rule;
        private final Expression.@Nullable Runner when;
        private final Expression.Runner[] values;
        private final int matchesAt;
        /** The row, {@code it}, and the columns of a match. */
        private final Value[] scope;

        private @Nullable Boolean applies;
        private @Nullable Map<List<Value>, List<List<Value>>> matchesByKey;
        private List<List<Value>> matches = List.of();

        Run(Editing.Rule rule, Schema incoming, Environment environment) {
            Editing.Lookup lookup = rule.lookup();
            this.rule = rule;
            this.when = rule.when() == null ? null : rule.when().runner(environment);
            this.values = rule.set().stream().map(each -> each.value().runner(environment))
                    .toArray(Expression.Runner[]::new);
            this.matchesAt = lookup == null ? -1 : incoming.indexOfHidden(lookup.matches().name());
            this.scope = new Value[editing.width() + 1 + (lookup == null ? 0 : lookup.width())];
            Arrays.fill(scope, Value.NULL);
        }

        Run start() {
            System.arraycopy(row.values(), 0, scope, 0, editing.width());
            applies = null;
            matchesByKey = null;
            return this;
        }

        @Override
        public boolean applies() {
            if (applies == null) {
                applies = when == null || when.test(row);
            }
            return applies;
        }

        @Override
        public boolean turnTo(List<Value> key) {
            Editing.Lookup lookup = rule.lookup();
            if (lookup == null) {
                return true;
            }
            matches = matchesByKey(lookup).getOrDefault(key, List.of());
            if (!matches.isEmpty()) {
                return true;
            }
            return switch (lookup.onMiss()) {
                case SKIP -> false;
                case NULL_FIELDS -> {
                    matches = List.of(Collections.nCopies(lookup.read().size(), Value.NULL));
                    yield true;
                }
                case ERROR -> throw new RecordFailure(Category.UNWRITABLE_RECORD,
                        "no record of `%s` matches, and `on_miss` is `error`".formatted(lookup.name()))
                        .at(rule.record().span());
            };
        }

        @Override
        public Value valueOf(int path, Value item) {
            scope[editing.width()] = item;
            Editing.Lookup lookup = rule.lookup();
            Value value = lookup == null ? evaluate(path) : agreedValue(path, lookup);
            assigned.accept(rule.set().get(path).path().value(), value);
            return value;
        }

        private Value evaluate(int path) {
            return values[path].evaluate(new Row(scope, Carried.NONE, row.origin()));
        }

        /** As under a combine's {@code match: one}. */
        private Value agreedValue(int path, Editing.Lookup lookup) {
            Value agreed = null;
            for (List<Value> match : matches) {
                for (int column = 0; column < match.size(); column++) {
                    scope[editing.width() + 1 + lookup.read().get(column)] = match.get(column);
                }
                Value value = evaluate(path);
                if (agreed != null && !agreed.equals(value) && !Values.equal(agreed, value)) {
                    throw new RecordFailure(Category.UNWRITABLE_RECORD, ("two records of `%s` match, and they give "
                            + "different values; match more columns in `on`, or leave one record for each key")
                            .formatted(lookup.name()));
                }
                agreed = agreed == null ? value : agreed;
            }
            return Objects.requireNonNull(agreed);
        }

        private Map<List<Value>, List<List<Value>>> matchesByKey(Editing.Lookup lookup) {
            if (matchesByKey == null) {
                matchesByKey = new HashMap<>();
                for (Value match : ((ArrayValue) row.get(matchesAt)).items()) {
                    List<Value> parts = ((ArrayValue) match).items();
                    matchesByKey.computeIfAbsent(parts.subList(0, lookup.keys()), unused -> new ArrayList<>())
                            .add(parts.subList(lookup.keys(), parts.size()));
                }
            }
            return matchesByKey;
        }
    }
}
