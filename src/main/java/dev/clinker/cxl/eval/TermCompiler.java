package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.FrameLayout;
import dev.clinker.cxl.check.Term;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Value;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes the closures of the expressions of one text, folding whatever reads nothing but constants. */
final class TermCompiler {
    private final Generator generator;
    private final int offset;
    private final Map<Integer, Evaluator> constantSlots = new HashMap<>();
    private final BitSet slotsRead = new BitSet();

    /** How many closures have been made that are not constants. A term that adds none has only constant operands. */
    private int varying;
    private final VariableFlow flow;
    private int depth;

    TermCompiler(Generator generator, int offset, FrameLayout layout) {
        this.generator = generator;
        this.offset = offset;
        this.flow = new VariableFlow(layout);
    }

    /** For the value of a slot. Those who read the slot later get the value itself, if it is a constant. */
    Evaluator define(int slot, Term value) {
        Evaluator evaluator = generateFor(slot, value);
        if (evaluator instanceof Evaluator.Constant) {
            constantSlots.put(slot, evaluator);
        }
        return evaluator;
    }

    /** For a term whose value, or each of whose elements, a slot will hold. */
    Evaluator generateFor(int slot, Term term) {
        Evaluator evaluator = generate(term);
        flow.define(slot, evaluator instanceof RedactingEvaluator);
        return evaluator;
    }

    /** Whether any term generated so far reads the slot. */
    boolean reads(int slot) {
        return slotsRead.get(slot);
    }

    Evaluator[] generate(List<Term> terms) {
        Evaluator[] evaluators = new Evaluator[terms.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = generate(terms.get(i));
        }
        return evaluators;
    }

    Evaluator generate(Term term) {
        int before = varying;
        int readsBefore = flow.reads();
        depth++;
        Evaluator evaluator = build(term);
        depth--;
        flow.generated(term, readsBefore);
        if (varying == before && !(evaluator instanceof Evaluator.Constant)) {
            evaluator = generator.folder().fold(evaluator);
        }
        if (evaluator instanceof Evaluator.Constant(Value value)) {
            generator.noteFolded(term, value);
        } else {
            varying++;
        }
        return depth == 0 ? flow.finish(evaluator) : evaluator;
    }

    private Evaluator build(Term term) {
        return switch (term) {
            case Term.Constant constant -> new Evaluator.Constant(constant.value());
            case Term.Input input -> needsFrame(new Evaluator.Input(input.position() - offset));
            case Term.Slot slot -> slot(slot.index());
            case Term.PipelineVariable variable -> needsFrame(ContextReads.pipelineVariable(variable.index()));
            case Term.Source source -> ofOrigin(ContextReads.source(source.fact()));
            case Term.DocumentField field -> ofOrigin(ContextReads.documentField(field.section(), field.field()));
            case Term.CallResult result -> needsFrame(ContextReads.callResult(result.call(), result.span()));
            case Term.Method method -> Calls.method(method, this);
            case Term.MethodWithClosure method -> needsFrame(Calls.withClosure(method, this));
            case Term.Invocation call -> Calls.invocation(call, generator.function(call.function()), this);
            case Term.Index index -> Containers.index(index, this);
            case Term.ArrayOf array -> Containers.array(array, this);
            case Term.MapOf map -> Containers.map(map, this);
            case Term.Comprehension comprehension -> needsFrame(Containers.comprehension(comprehension, this));
            case Term.Choice choice -> Logic.choice(choice, this);
            case Term.Match match -> Logic.match(match, this);
            case Term.And and -> Logic.connective(generate(and.operands()), BoolValue.FALSE);
            case Term.Or or -> Logic.connective(generate(or.operands()), BoolValue.TRUE);
            case Term.Not not -> Logic.not(generate(not.operand()));
            case Term.Coalesce coalesce -> Logic.coalesce(generate(coalesce.operands()));
            case Term.Arithmetic chain -> Chains.of(chain, this);
            case Term.Negate negate -> Chains.negate(generate(negate.operand()), negate.span());
            case Term.Comparison comparison -> Comparisons.of(comparison, this);
            case Term.KeysMatch keys -> Comparisons.keysMatch(keys, this);
            case Term.Fit fit -> Guards.fit(fit, this);
            case Term.Distance distance -> Guards.distance(generate(distance.operand()), distance.span());
        };
    }

    private Evaluator slot(int index) {
        slotsRead.set(index);
        Evaluator constant = constantSlots.get(index);
        return constant != null ? constant : needsFrame(new Evaluator.Slot(index));
    }

    private Evaluator ofOrigin(Function<Origin, Value> read) {
        return needsFrame(frame -> read.apply(frame.origin));
    }

    private Evaluator needsFrame(Evaluator evaluator) {
        varying++;
        return evaluator;
    }

    /** Follows the values of {@code $vars} through the terms of one text, in the order in which they are generated. */
    private static final class VariableFlow {
        private final boolean readsVariables;
        private final Set<Integer> derivedInputs;
        private final BitSet dependent = new BitSet();
        private final BitSet defined = new BitSet();
        private Set<Span> innocent = newPlaces();
        /** How many terms have read something dependent. One that adds none, with its operands, owes them nothing. */
        private int reads;
        private int readsBeforeWhole;

        VariableFlow(FrameLayout layout) {
            layout.jobValues().forEach(value -> define(value.slot(), value.fact() == FrameLayout.Fact.VARIABLE));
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
            Evaluator guarded = new RedactingEvaluator(whole, innocent);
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
}
