package dev.clinker.plan.graph;

import dev.clinker.cxl.Expression;
import dev.clinker.cxl.check.Reads;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.EditPlan;
import dev.clinker.record.Column;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An output that writes the message of each row, changed by its rules. Its columns are the {@link EditPlan#MESSAGE}
 * and, for a preview to show, that message's {@link #TEXT} and each path that a rule sets.
 *
 * @param width how many columns the rows have that its CXL was checked for
 * @param feeders the nodes that its look-ups are lowered to, in order; the last is the output's input
 */
public record Editing(EditPlan format, List<Rule> rules, int width, boolean rejectText, List<PlanNode> feeders)
        implements
            OutputKind {

    public static final String TEXT = "message";

    public Editing {
        rules = List.copyOf(rules);
        feeders = List.copyOf(feeders);
    }

    /**
     * @param record as it is written
     * @param when over the row
     * @param action what it does, for explain
     */
    public record Rule(Spanned<String> record, @Nullable Expression when, List<Assignment> set, @Nullable Lookup lookup,
            String action) {}

    /** @param value over the row's columns, then {@code it}, then the columns of the rule's look-up */
    public record Assignment(Spanned<String> path, Expression value) {}

    /**
     * @param name of the node that it looks in
     * @param keys how many items it matches
     * @param width how many columns that node has
     * @param read the positions of those that the rule reads
     * @param matches the hidden column that brings them; see {@link LookupNode}
     */
    public record Lookup(String name, CombineNode.OnMiss onMiss, int keys, int width, List<Integer> read,
            Column matches) {}

    @Override
    public Stream<Reads> reads() {
        return rules.stream()
                .flatMap(rule -> Stream.concat(Stream.ofNullable(rule.when()),
                        rule.set().stream().map(Assignment::value)))
                .map(Expression::reads);
    }

    /** Those that its rules set, each once. */
    public List<String> paths() {
        return rules.stream().flatMap(rule -> rule.set().stream()).map(each -> each.path().value()).distinct().toList();
    }
}
