package dev.clinker.cxl.eval;

import dev.clinker.diagnostic.Span;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * A whole expression that may handle the value of a {@code $vars} member. In a job that was sent such a value, it keeps
 * values out of its failures and traces. Masking the value's text would not do: a part or a hash of it says as much.
 *
 * @param innocent the places of those of its calls whose operands owe nothing to a variable, held by identity
 */
record RedactingEvaluator(Evaluator whole, Set<Span> innocent) implements Evaluator {
    static final String WITHHELD = "withheld, since it could show a value sent in `vars`";

    @Override
    public Value compute(EvaluationFrame frame) {
        frame.withholding = frame.holdsSentVariable;
        try {
            return frame.evaluate(whole);
        } catch (RecordFailure failure) {
            throw frame.holdsSentVariable && !innocent.contains(failure.span()) ? withoutValues(failure) : failure;
        } finally {
            frame.withholding = false;
        }
    }

    /** A message gives values between back-quotes or as digits, so its first words are safe. */
    private static RecordFailure withoutValues(RecordFailure failure) {
        String message = failure.message();
        int cut = StringUtils.indexOfAny(message, "`'\"0123456789");
        if (cut >= 0) {
            message = (cut == 0 ? "the expression failed " : message.substring(0, cut)) + "…; the rest is " + WITHHELD;
        }
        RecordFailure bare = new RecordFailure(failure.category(), message);
        Span span = failure.span();
        return span == null ? bare : bare.at(span);
    }
}
