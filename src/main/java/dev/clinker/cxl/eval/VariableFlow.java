package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Layout;
import dev.clinker.cxl.check.Term;
import dev.clinker.diagnostic.Span;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Follows the values of {@code $vars} through the terms of one text, in the order in which they are generated. */
final class VariableFlow {
    private final boolean readsVariables;
    private final Set<Integer> derivedInputs;
    private final BitSet dependent = new BitSet();
    private final BitSet defined = new BitSet();
    private Set<Span> innocent = newPlaces();
    /** How many terms have read something dependent. One that adds none, with its operands, owes them nothing. */
    private int reads;
    private int readsBeforeWhole;

    VariableFlow(Layout layout) {
        layout.jobValues().forEach(value -> define(value.slot(), value.fact() == Layout.Fact.VARIABLE));
        this.readsVariables = !layout.vars().isEmpty();
        this.derivedInputs = layout.derivedInputs();
    }

    int reads() {
        return reads;
    }

    void define(int slot, boolean dependsOnVariable) {
        defined.set(slot);
        dependent.set(slot, dependsOnVariable);
    }

    /** @param readsBefore {@link #reads()} before the term's operands were generated */
    void generated(Term term, int readsBefore) {
        if (!readsVariables) {
            return;
        }
        if (mayReadVariable(term)) {
            reads++;
        } else if (reads == readsBefore && term instanceof Term.Method call) {
            innocent.add(call.span());
        }
    }

    /** Ends an expression that is no operand of another. */
    Evaluator finish(Evaluator whole) {
        if (reads == readsBeforeWhole) {
            return whole;
        }
        Evaluator guarded = new Confidential(whole, innocent);
        innocent = newPlaces();
        readsBeforeWhole = reads;
        return guarded;
    }

    private boolean mayReadVariable(Term term) {
        if (term instanceof Term.Slot slot) {
            // Any other slot is an element, of an array that came earlier in this expression.
            return defined.get(slot.index()) ? dependent.get(slot.index()) : reads > readsBeforeWhole;
        }
        if (term instanceof Term.Input input) {
            return derivedInputs.contains(input.position());
        }
        return term instanceof Term.CallResult || term instanceof Term.PipelineVariable;
    }

    private static Set<Span> newPlaces() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
