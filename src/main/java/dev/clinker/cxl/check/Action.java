package dev.clinker.cxl.check;

import dev.clinker.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that has been checked. No two of them set the same slot. */
public sealed interface Action {
    record Define(int slot, Term value) implements Action {}

    /**
     * Sets a slot, for later statements, and a position of the output.
     *
     * @param field what a failure is said to lie in; null if the position has no name
     */
    record Emit(int slot, int position, @Nullable String field, Term value) implements Action {}

    /** @param index into {@link FrameLayout#pipelineVariables()} */
    record WritePipeline(int index, Term value) implements Action {}

    record Filter(Term condition) implements Action {}

    /**
     * @param statement which of the program's {@code distinct} statements it is, from 0
     * @param withCarried whether the record's carried fields are compared as well as the key
     * @param afterOwnVariable whether an earlier statement uses a {@code $pipeline} variable of this transform
     */
    record Distinct(int statement, List<Term> key, boolean withCarried, boolean afterOwnVariable) implements Action {}

    record Trace(String level, Term guard, Term message) implements Action {}

    record Each(Term source, boolean outer, Term.Loop loop, List<Action> body, Span span) implements Action {}
}
