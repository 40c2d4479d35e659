package dev.clinker.cxl.eval;

import dev.clinker.cxl.builtin.WorkMeter;
import dev.clinker.cxl.check.Action;
import dev.clinker.cxl.check.CheckedScript;
import dev.clinker.cxl.check.FrameLayout;
import dev.clinker.cxl.check.FunctionBody;
import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.eval.StatementCompiler.Effect;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the closures of one compile, which share its allowance for folding and its compiled functions. */
public final class Generator {
    private final ConstantFolder folder = new ConstantFolder();
    private final IdentityHashMap<FunctionBody, Evaluator> functions = new IdentityHashMap<>();
    private final IdentityHashMap<Term, Value> folded = new IdentityHashMap<>();

    /**
     * @param offset the position that the first value of the rows to come has in the row that the term was checked for
     */
    public Evaluator expression(CheckedScript.Formula checked, int offset) {
        return new TermCompiler(this, offset, checked.layout()).generate(checked.term());
    }

    public Routine routine(List<Action> actions, CheckedScript.Output output, FrameLayout layout) {
        return new Routine(actions, output, new StatementCompiler(new TermCompiler(this, 0, layout)));
    }

    public CallArguments aggregateArguments(CheckedScript.Grouped checked) {
        TermCompiler terms = new TermCompiler(this, 0, checked.layout());
        Effect[] before = new StatementCompiler(terms).generate(checked.forRecord());
        return new CallArguments(before, terms.generate(checked.arguments()));
    }

    public List<WindowArgument> windowArguments(CheckedScript.Statements checked) {
        BitSet needed = new BitSet();
        checked.windowCalls().forEach(site -> needed.or(site.needs()));
        TermCompiler terms = new TermCompiler(this, 0, checked.layout());
        Evaluator[] definitions = new Evaluator[needed.length()];
        for (Action.Define definition : checked.definitions()) {
            if (needed.get(definition.slot())) {
                definitions[definition.slot()] = terms.define(definition.slot(), definition.value());
            }
        }
        return checked.windowCalls().stream()
                .map(site -> new WindowArgument(definitions, site.needs(), terms.generate(site.value()),
                        terms.generate(site.distance())))
                .toList();
    }

    /** The value that a term was folded to when its closure was made, if it was. */
    public @Nullable Value constantOf(Term term) {
        return folded.get(term);
    }

    void noteFolded(Term term, Value value) {
        folded.put(term, value);
    }

    ConstantFolder folder() {
        return folder;
    }

    Evaluator function(FunctionBody body) {
        Evaluator compiled = functions.get(body);
        if (compiled == null) {
            compiled = new TermCompiler(this, 0, FrameLayout.CLOSED).generate(body.result());
            functions.put(body, compiled);
        }
        return compiled;
    }

    /**
     * Computes constant expressions once, at plan time, within one allowance of work and memory for a whole compile.
     */
    static final class ConstantFolder {
        /** Steps are charged for bytes made too, so this also holds the folded strings to 8 MiB. */
        private static final long MAX_STEPS = 1_000_000;

        /** Work that ends in a failure may go uncharged. */
        private static final int MAX_FAILURES = 200;

        private int failuresLeft = MAX_FAILURES;
        private boolean traced;
        private final EvaluationFrame frame = new EvaluationFrame(
                new WorkMeter(MAX_STEPS, 0, () -> {}, entry -> traced = true));

        /** The evaluator's value; or itself if it fails or traces, which it must do each time that it is reached. */
        Evaluator fold(Evaluator constant) {
            if (failuresLeft == 0) {
                return constant;
            }
            traced = false;
            try {
                Value value = constant.compute(frame);
                return traced ? constant : new Evaluator.Constant(value);
            } catch (RecordFailure failure) {
                failuresLeft--;
            } catch (LimitExceeded spent) {
                failuresLeft = 0;
            }
            return constant;
        }
    }
}
