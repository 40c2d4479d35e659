package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Type;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Checks the {@code where} of a combine, term by term. */
final class JoinChecker {
    private final JoinInputs join;
    private final Supplier<Context> contexts;

    /** The number of the input that each position of a joined row belongs to. */
    private final int[] inputAt;

    /** @param contexts gives a new one for each term, since each runs by itself */
    JoinChecker(JoinInputs join, Supplier<Context> contexts) {
        this.join = join;
        this.contexts = contexts;
        this.inputAt = IntStream.range(0, join.inputs().size())
                .flatMap(input -> IntStream.range(0, join.inputs().get(input).schema().size()).map(column -> input))
                .toArray();
    }

    List<CheckedScript.Conjunct> where(Expr where) {
        return where.conjuncts()
                .map(term -> term instanceof Expr.Comparison comparison ? comparison(comparison) : condition(term))
                .toList();
    }

    private CheckedScript.Conjunct condition(Expr condition) {
        Context context = contexts.get();
        TracedTerm whole = context.trace(() -> new ExpressionChecker(context, 0).condition(condition));
        return new CheckedScript.Conjunct(part(context, whole, condition.span()), null);
    }

    private CheckedScript.Conjunct comparison(Expr.Comparison comparison) {
        Context context = contexts.get();
        ExpressionChecker checker = new ExpressionChecker(context, 0);
        TracedTerm one = context.trace(() -> checker.check(comparison.left()));
        TracedTerm other = context.trace(() -> checker.check(comparison.right()));
        TracedTerm first = new TracedTerm(context.literals.beside(other.term(), one.term()), one.uses());
        TracedTerm second = new TracedTerm(context.literals.beside(one.term(), other.term()), other.uses());
        CheckedScript.Part left = part(context, first, comparison.left().span());
        CheckedScript.Part right = part(context, second, comparison.right().span());
        Operator.Relation relation = comparison.relation();
        boolean hasSides = relation != Operator.Relation.NOT_EQUAL && !left.inputs().isEmpty()
                && !right.inputs().isEmpty() && Collections.disjoint(left.inputs(), right.inputs());
        boolean equality = hasSides && relation == Operator.Relation.EQUAL;
        boolean ofKeys = equality && left.inputs().size() == 1 && right.inputs().size() == 1;

        Term term = checker.operators().compare(comparison, first.term(), second.term());
        if (ofKeys) {
            term = new Term.KeysMatch(first.term(), second.term(), Type.BOOL, comparison.span());
        }
        ValueDependencies uses = new ValueDependencies();
        uses.add(first.uses());
        uses.add(second.uses());
        return new CheckedScript.Conjunct(part(context, new TracedTerm(term, uses), comparison.span()),
                hasSides ? new CheckedScript.Sides(relation, left, right, equality && !ofKeys) : null);
    }

    private CheckedScript.Part part(Context context, TracedTerm traced, Span span) {
        SortedSet<Integer> inputs = new TreeSet<>();
        traced.uses().columns.stream().forEach(position -> inputs.add(inputAt[position]));
        if (traced.uses().recordVariable != null) {
            inputs.add(join.driver());
        }
        Reads all = context.storage.reads(context.columns);
        Reads reads = new Reads(context.columns.names(traced.uses().columns), all.variables(), all.sections(),
                all.sourceRow());
        return new CheckedScript.Part(new CheckedScript.Formula(traced.term(), context.storage.layout(), reads, span),
                List.copyOf(inputs));
    }
}
