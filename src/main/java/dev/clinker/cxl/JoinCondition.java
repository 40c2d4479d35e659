package dev.clinker.cxl;

import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.JoinInputs;
import dev.clinker.cxl.eval.Generator;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code where} of a combine. Records match when every term is true. Inputs are named by their numbers in
 * {@link JoinInputs}, which also describes a joined row.
 *
 * @param terms the parts that its top-level {@code and}s join, as written
 * @param joinOrder the driver, and then each time the first input that a term links to one before it; last, any
 *        single rows that none links
 */
public record JoinCondition(List<JoinTerm> terms, List<Integer> joinOrder) {
    /**
     * @param condition over a joined row, of which it reads only its {@code inputs}
     * @param inputs ascending. Reading {@code $source}, {@code $doc} or {@code $record} is reading the driver.
     * @param alone the same over a row of its input as that arrives; null unless it has just one
     * @param link present if the term can be answered from an index
     */
    public record JoinTerm(
            Expression condition,
            List<Integer> inputs,
            @Nullable Expression alone,
            @Nullable Link link) {}

    /**
     * An {@code ==}, {@code <}, {@code <=}, {@code >} or {@code >=} whose sides read different inputs.
     *
     * @param nullsMatch whether two null sides match. That is so only for an {@code ==} with several inputs on a side.
     */
    public record Link(Operator.Relation relation, Side left, Side right, boolean nullsMatch) {}

    /**
     * @param inputs ascending, and never empty
     * @param joined over a joined row, of which it reads only its {@code inputs}
     * @param alone the same over a row of its input as that arrives; null if it has several
     */
    public record Side(List<Integer> inputs, Expression joined, @Nullable Expression alone) {}

    static JoinCondition of(List<CheckedScript.Conjunct> conjuncts, JoinInputs inputs, List<Integer> singleRows,
            Generator generator) {
        List<JoinTerm> terms = new ArrayList<>();
        for (CheckedScript.Conjunct conjunct : conjuncts) {
            CheckedScript.Sides sides = conjunct.sides();
            Link link = sides == null
                    ? null
                    : new Link(sides.relation(), side(sides.left(), inputs, generator),
                            side(sides.right(), inputs, generator), sides.nullsMatch());
            Side whole = side(conjunct.whole(), inputs, generator);
            terms.add(new JoinTerm(whole.joined(), whole.inputs(), whole.alone(), link));
        }
        return new JoinCondition(List.copyOf(terms),
                Stream.concat(order(terms, inputs).stream(), singleRows.stream()).distinct().toList());
    }

    void checkLinks(JoinInputs inputs, Span span, Diagnostics diagnostics) {
        Set<Integer> linked = Set.copyOf(joinOrder);
        List<String> unlinked = IntStream.range(0, inputs.inputs().size())
                .filter(input -> !linked.contains(input))
                .mapToObj(input -> inputs.inputs().get(input).qualifier())
                .toList();
        if (!unlinked.isEmpty()) {
            String driver = inputs.inputs().get(inputs.driver()).qualifier();
            diagnostics.error(Code.INVALID_VALUE, span,
                    "no term of `where` links " + Suggestions.list(unlinked) + " to `" + driver + "`")
                    .help("every record would match every other; add a term such as `" + driver + ".id == "
                            + unlinked.getFirst() + ".id`. Only an aggregate with `group_by: []` needs none");
        }
    }

    private static Side side(CheckedScript.Part part, JoinInputs inputs, Generator generator) {
        Expression alone = part.inputs().size() == 1
                ? new Expression(part.formula(), inputs.offset(part.inputs().getFirst()), generator)
                : null;
        return new Side(part.inputs(), new Expression(part.formula(), 0, generator), alone);
    }

    private static List<Integer> order(List<JoinTerm> terms, JoinInputs inputs) {
        List<Integer> order = new ArrayList<>();
        List<JoinTerm> unused = new ArrayList<>(terms);
        Set<Integer> reached = new HashSet<>(Set.of(inputs.driver()));
        SortedSet<Integer> waiting = new TreeSet<>(reached);
        while (!waiting.isEmpty()) {
            Integer next = waiting.removeFirst();
            order.add(next);
            Predicate<JoinTerm> readsNext = term -> term.inputs().contains(next);
            for (JoinTerm term : unused.stream().filter(readsNext).toList()) {
                for (Integer input : term.inputs()) {
                    if (reached.add(input)) {
                        waiting.add(input);
                    }
                }
            }
            unused.removeIf(readsNext);
        }
        return List.copyOf(order);
    }
}
