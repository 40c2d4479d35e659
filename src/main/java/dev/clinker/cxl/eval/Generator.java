package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Action;
import dev.clinker.cxl.check.Checked;
import dev.clinker.cxl.check.FunctionBody;
import dev.clinker.cxl.check.Layout;
import dev.clinker.cxl.check.Term;
import dev.clinker.record.Value;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the closures of one compile, which share its allowance for folding and its compiled functions. */
public final class Generator {
    private final Folder folder = new Folder();
    private final IdentityHashMap<FunctionBody, Evaluator> functions = new IdentityHashMap<>();
    private final IdentityHashMap<Term, Value> folded = new IdentityHashMap<>();

    /**
     * @param offset the position that the first value of the rows to come has in the row that the term was checked for
     */
    public Evaluator expression(Checked.Formula checked, int offset) {
        return new Terms(this, offset, checked.layout()).generate(checked.term());
    }

    public Routine routine(List<Action> actions, Checked.Output output, Layout layout) {
        return new Routine(actions, output, new Effects(new Terms(this, 0, layout)));
    }

    public CallArguments aggregateArguments(Checked.Grouped checked) {
        Terms terms = new Terms(this, 0, checked.layout());
        Effect[] before = new Effects(terms).generate(checked.forRecord());
        return new CallArguments(before, terms.generate(checked.arguments()));
    }

    public List<WindowArgument> windowArguments(Checked.Statements checked) {
        BitSet needed = new BitSet();
        checked.windowCalls().forEach(site -> needed.or(site.needs()));
        Terms terms = new Terms(this, 0, checked.layout());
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

    Folder folder() {
        return folder;
    }

    Evaluator function(FunctionBody body) {
        Evaluator compiled = functions.get(body);
        if (compiled == null) {
            compiled = new Terms(this, 0, Layout.CLOSED).generate(body.result());
            functions.put(body, compiled);
        }
        return compiled;
    }
}
