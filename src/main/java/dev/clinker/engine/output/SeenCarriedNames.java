package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CarriedFields;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Carried;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.MemoryBudget;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The names of the carried fields that have reached an output, as far as its header or its warnings need them. */
final class SeenCarriedNames {
    /** A name's share of the set here, and later of the header's schema and each layout. */
    private static final int BYTES_OF_A_NAME = 400;
    /** Enough to suggest from. Keys that are really data can be endless. */
    private static final int KEPT_IN_ANY_CASE = 1000;

    private final OutputNode node;
    private final NodeScope scope;
    private final CarriedFields rules;
    private final MemoryBudget.Reservation memory;
    private final Set<String> seen = new LinkedHashSet<>();
    private final Set<String> usedExclusions = new HashSet<>();

    SeenCarriedNames(OutputNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.rules = node.fields().carried();
        this.memory = scope.spill().memory().open("the names of the fields that reach `" + node.name() + "`");
    }

    /** The same receiver, with the names of its rows' carried fields noted on the way in. */
    Receiver noting(Step step, Receiver receiver) {
        if (node.carriers().sources().isEmpty()) {
            return receiver;
        }
        CarriedLayouts<int[]> noted = new CarriedLayouts<>(names -> {
            step.inOrder(() -> names.forEach(this::note), 0);
            return IntStream.range(0, names.size()).filter(i -> rules.excludesWithin(names.get(i))).toArray();
        });
        return new Forwarding.OfBatches(step, receiver) {
            @Override
            public void accept(Batch batch) throws IOException {
                if (batch.isMadeOfRows() || !(batch.carried() instanceof CarriedColumns.Uniform carried)
                        || noted.of(carried.names()).length > 0) {
                    step.forEachRow(batch, row -> check(batch.carried().get(row)));
                }
                super.accept(batch);
            }

            @Override
            public void accept(Row row) throws IOException {
                check(row.carried());
                super.accept(row);
            }

            private void check(Carried fields) {
                for (int position : noted.of(fields)) {
                    if (holdsFields(fields.values()[position])) {
                        step.inOrder(() -> refuseWhole(fields.names().get(position)), 0);
                    }
                }
            }
        };
    }

    /** Those that are written, in first-seen order. Complete only for an output whose header they widen. */
    List<String> written() {
        return seen.stream().filter(rules::writes).toList();
    }

    /** As {@link Operator#summary}. */
    Value summary() {
        return new ArrayValue(List.of(asArray(seen), asArray(usedExclusions)));
    }

    void absorb(Value summary) {
        List<Value> parts = ((ArrayValue) summary).items();
        ((ArrayValue) parts.getFirst()).items().forEach(name -> note(name.toString()));
        ((ArrayValue) parts.getLast()).items().forEach(name -> usedExclusions.add(name.toString()));
    }

    private static Value asArray(Set<String> names) {
        return new ArrayValue(names.stream().<Value>map(StringValue::of).toList());
    }

    /** Once all rows have come, and only if there were any. */
    void checkExpected() {
        for (CarriedFields.Expected expected : rules.expected()) {
            if (!expected.isMet(seen, usedExclusions)) {
                Optional<String> slip = rules.slip(expected, seen);
                if (slip.isPresent()) {
                    throw JobFailure.ruleBroken(node, slip.get());
                }
                scope.warn(expected.warning(seen));
            }
        }
    }

    private static boolean holdsFields(Value value) {
        if (value instanceof ArrayValue array) {
            return array.items().stream().anyMatch(SeenCarriedNames::holdsFields);
        }
        return value instanceof MapValue map && !map.entries().isEmpty();
    }

    private void refuseWhole(String name) {
        throw JobFailure.ruleBroken(node, ("`exclude` cannot take a part out of the array in the field `%s`; exclude "
                + "`%1$s` as a whole, or make records of it with `split_to_rows`").formatted(name));
    }

    private void note(String name) {
        Optional<String> refusal = rules.refusal(name);
        if (refusal.isPresent()) {
            throw JobFailure.ruleBroken(node, refusal.get());
        }
        usedExclusions.addAll(rules.exclusions().covering(name));
        if (seen.size() < KEPT_IN_ANY_CASE || rules.withheld().contains(name)) {
            seen.add(name);
        } else if (node.widensHeader() && rules.writes(name) && seen.add(name)) {
            memory.reserve(BYTES_OF_A_NAME + 2L * name.length());
        }
    }
}
