package dev.clinker.plan.graph;

import dev.clinker.cxl.Expression;
import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Kind;
import java.util.List;
import java.util.stream.Stream;

/**
 * How one more input is joined to the rows made so far. Its lookups find candidates, and its tests decide on each.
 *
 * @param lookups the equalities, and then the bounds, of which the first is the one to sort the input by
 * @param screening over a record of the input as it arrives, in written order
 * @param probing over the joined row so far, in written order
 * @param tests over a joined row that holds a candidate
 * @param kept the positions in the input's schema that are needed once a record has passed the screening
 */
public record JoinStep(
        int input,
        List<Lookup> lookups,
        List<Part> screening,
        List<Part> probing,
        List<Expression> tests,
        List<Integer> kept) {

    public JoinStep {
        lookups = List.copyOf(lookups);
        screening = List.copyOf(screening);
        probing = List.copyOf(probing);
        tests = List.copyOf(tests);
        kept = List.copyOf(kept);
    }

    /**
     * A term that an index answers.
     *
     * @param relation with the input's operand on its left
     * @param kind covers both operands
     * @param open whether only the data tells if the operands can be compared
     */
    public record Lookup(Relation relation, Kind kind, boolean open, boolean nullsMatch, Span span) {}

    /** @param lookup the number of the lookup that an {@link Role#OPERAND} serves, and otherwise -1 */
    public record Part(Role role, Expression expression, int lookup) {}

    /** What a {@link Part} is evaluated for. */
    public enum Role {
        /** One side of a lookup. */
        OPERAND,
        /** One side of any other comparison between inputs, since a failure in it is this record's. */
        CHECK,
        /** A condition without which nothing matches. */
        GUARD,
        /** Likewise, but a failure is left for the tests to meet again, which makes it a driver record's. */
        FILTER
    }

    public int equalityCount() {
        return (int) lookups.stream().filter(lookup -> lookup.relation() == Relation.EQUAL).count();
    }

    /** Of the lookups that are bounds. */
    public List<Relation> bounds() {
        return lookups.stream().map(Lookup::relation).filter(Relation::orders).toList();
    }

    Stream<Expression> probes() {
        return probing.stream().map(Part::expression);
    }

    public Stream<Expression> expressions() {
        Stream<Part> parts = Stream.concat(screening.stream(), probing.stream());
        return Stream.concat(parts.map(Part::expression), tests.stream());
    }
}
