package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.util.BitSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the {@link Checker} gives. */
public final class CheckedScript {
    private CheckedScript() {}

    /** An expression over one record. */
    public record Formula(Term term, FrameLayout layout, Reads reads, Span span) {}

    /**
     * The record that some statements build.
     *
     * @param inherited how many of its first columns start as the input's, or as a group's keys
     * @param initial what each column after those holds until it is emitted
     * @param lineage works out a column's inputs when asked, since those of all columns can be their number squared
     * @param computed the columns that may hold a value which no input column had
     * @param complete false if a syntax error may have hidden a column
     */
    public record Output(
            Schema schema,
            int inherited,
            List<Value> initial,
            List<String> emitted,
            Function<String, List<String>> lineage,
            Set<String> computed,
            boolean complete) {}

    /**
     * A program over one record.
     *
     * @param derived the columns, those of scoped variables too, that it may compute from {@code $vars}
     */
    public record Statements(
            List<Action> actions,
            Output output,
            List<WindowSite> windowCalls,
            List<Action.Define> definitions,
            FrameLayout layout,
            Reads reads,
            Set<String> derived) {}

    /**
     * A {@code $window} call, with what it takes from an input record.
     *
     * @param needs the slots whose definitions must run before the two terms
     */
    public record WindowSite(WindowCall call, Term value, Term distance, BitSet needs) {}

    /**
     * A program over groups.
     *
     * @param arguments of all calls, one call after another
     * @param keyPositions where each group key is in the input
     */
    public record Grouped(
            List<Action> forRecord,
            List<Term> arguments,
            List<AggregateCall> calls,
            List<Integer> keyPositions,
            List<Action> forGroup,
            Output output,
            FrameLayout layout,
            Reads reads) {}

    /**
     * One of the parts of a check's condition that its top-level {@code and}s join. The last column of its output says
     * whether it holds; those before it are the two sides of a comparison.
     *
     * @param inputs by call, the input that it reads
     * @param relation null unless it is a comparison
     * @param fromVars by side, whether it may be computed from {@code $vars}
     */
    public record Clause(Grouped grouped, List<Integer> inputs, Operator.@Nullable Relation relation,
            List<Boolean> fromVars) {}

    /**
     * An expression of an output's {@code set}.
     *
     * @param arguments of all calls, one call after another
     * @param plain by their spelling, what it reads of a row outside any call
     */
    public record InBlock(
            Formula formula,
            List<AggregateCall> calls,
            List<Term> arguments,
            SequencedMap<String, Term> plain,
            Set<BlockVariable> variables,
            boolean readsRows) {}

    /** One of the parts of a {@code where} that its top-level {@code and}s join. */
    public record Conjunct(Part whole, @Nullable Sides sides) {}

    /** The two sides of a comparison that have no input in common. */
    public record Sides(Operator.Relation relation, Part left, Part right, boolean nullsMatch) {}

    /** @param inputs the numbers of the inputs that it reads, ascending */
    public record Part(Formula formula, List<Integer> inputs) {}
}
