package dev.clinker.plan.graph;

import dev.clinker.cxl.Clause;
import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.check.Reads;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Kind;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges rules about whole streams. It gives no rows.
 *
 * @param joined the inputs as the CXL of its rules sees them
 */
public record CheckNode(String name, Span span, List<Port> inputs, JoinInputs joined, List<Rule> rules)
        implements
            PlanNode {

    public CheckNode {
        inputs = List.copyOf(inputs);
        rules = List.copyOf(rules);
    }

    /** @param failsJob whether it does so when it is broken, or only warns */
    public record Rule(String name, boolean failsJob, Test test) {}

    /** What a rule asks. */
    public sealed interface Test {}

    /** No two records have the same key. Nulls are equal. */
    public record Unique(Key key) implements Test {}

    /** Each key of {@code values} that holds no null is a key of {@code in}. */
    public record Known(Key values, Key in) implements Test {}

    /** All of some conditions over totals are true. */
    public record Holds(List<Clause> clauses) implements Test {}

    /** Some columns of one input. */
    public record Key(int input, List<KeyColumn> columns) {}

    @Override
    public String type() {
        return "check";
    }

    @Override
    public Schema schema() {
        return Schema.of();
    }

    @Override
    public List<String> ports() {
        return List.of();
    }

    @Override
    public Stream<Reads> reads() {
        return rules.stream()
                .flatMap(rule -> rule.test() instanceof Holds holds ? holds.clauses().stream() : Stream.empty())
                .map(Clause::reads);
    }

    /**
     * One of the keys that a rule reads.
     *
     * @param kinds as which its columns are compared
     * @param judged whether its records can break the rule, or are only looked in
     */
    public record KeyUse(int rule, Key key, List<Kind> kinds, boolean judged) {}

    /** In the order of the rules. */
    public List<KeyUse> keyUses() {
        List<KeyUse> uses = new ArrayList<>();
        for (int rule = 0; rule < rules.size(); rule++) {
            if (rules.get(rule).test() instanceof Unique(Key key)) {
                uses.add(new KeyUse(rule, key, commonKinds(key, key), true));
            } else if (rules.get(rule).test() instanceof Known(Key values, Key in)) {
                uses.add(new KeyUse(rule, values, commonKinds(values, in), true));
                uses.add(new KeyUse(rule, in, commonKinds(values, in), false));
            }
        }
        return uses;
    }

    public static List<Kind> commonKinds(Key one, Key other) {
        return IntStream.range(0, one.columns().size())
                .mapToObj(i -> one.columns().get(i).kind() == other.columns().get(i).kind()
                        ? one.columns().get(i).kind()
                        : Kind.ANY)
                .toList();
    }

    public String qualifier(int input) {
        return joined.inputs().get(input).qualifier();
    }

    /** Where an input has the columns that are in a rule's key. */
    public IntStream keyPositions(int input) {
        return keyUses().stream().map(KeyUse::key)
                .filter(key -> key.input() == input)
                .flatMap(key -> key.columns().stream())
                .mapToInt(KeyColumn::position);
    }
}
