package dev.clinker.cxl.eval;

import dev.clinker.cxl.builtin.WorkMeter;
import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;

/** Closures that compare. The static types pick a short way; whatever that does not expect takes the general one. */
public final class Comparisons {
    /** Comparing with a longer constant is charged by its length. */
    private static final int MAX_FREE_BYTES = 64;

    private Comparisons() {}

    static Evaluator of(Term.Comparison comparison, TermCompiler terms) {
        Evaluator left = terms.generate(comparison.left());
        Evaluator right = terms.generate(comparison.right());
        Operator.Relation relation = comparison.relation();
        Kind leftKind = comparison.left().type().kind();
        Kind rightKind = comparison.right().type().kind();
        Span span = comparison.span();
        if (leftKind == Kind.INT && rightKind == Kind.INT) {
            return ints(relation, left, right, span);
        }
        if (leftKind == Kind.DECIMAL || rightKind == Kind.DECIMAL) {
            return decimals(relation, Chains.asDecimal(left), Chains.asDecimal(right), span);
        }
        if (!relation.orders() && right instanceof Evaluator.Constant(StringValue text)
                && text.byteLength() <= MAX_FREE_BYTES) {
            boolean wanted = relation == Operator.Relation.EQUAL;
            return frame -> BoolValue.of(text.equals(frame.evaluate(left)) == wanted);
        }
        return frame -> general(frame, relation, frame.evaluate(left), frame.evaluate(right), span);
    }

    static Evaluator keysMatch(Term.KeysMatch keys, TermCompiler terms) {
        Evaluator left = terms.generate(keys.left());
        Evaluator right = terms.generate(keys.right());
        Span span = keys.span();
        return frame -> {
            Value first = frame.evaluate(left);
            Value second = frame.evaluate(right);
            return BoolValue.of(!(first instanceof NullValue) && equal(frame, first, second, span));
        };
    }

    static boolean equal(EvaluationFrame frame, Value left, Value right, Span span) {
        try {
            return frame.work.equal(left, right);
        } catch (RecordFailure failure) {
            throw failure.at(span).withValue(left);
        }
    }

    private static Evaluator ints(Operator.Relation relation, Evaluator left, Evaluator right, Span span) {
        return frame -> {
            Value first = frame.evaluate(left);
            Value second = frame.evaluate(right);
            return first instanceof IntValue one && second instanceof IntValue other
                    ? BoolValue.of(relation.holds(Long.compare(one.value(), other.value())))
                    : general(frame, relation, first, second, span);
        };
    }

    private static Evaluator decimals(Operator.Relation relation, Evaluator left, Evaluator right, Span span) {
        return frame -> {
            Value first = frame.evaluate(left);
            Value second = frame.evaluate(right);
            return first instanceof DecimalValue one && second instanceof DecimalValue other
                    ? BoolValue.of(relation.holds(Decimals.compare(one, other)))
                    : general(frame, relation, first, second, span);
        };
    }

    /** One relation, between any values. A failure comes without a place. */
    public static Value apply(WorkMeter work, Operator.Relation relation, Value left, Value right) {
        if (!relation.orders()) {
            return BoolValue.of(work.equal(left, right) == (relation == Operator.Relation.EQUAL));
        }
        if (left instanceof NullValue || right instanceof NullValue) {
            return Value.NULL;
        }
        return BoolValue.of(relation.holds(work.compare(left, right)));
    }

    private static Value general(EvaluationFrame frame, Operator.Relation relation, Value left, Value right,
            Span span) {
        try {
            return apply(frame.work, relation, left, right);
        } catch (RecordFailure failure) {
            throw failure.at(span).withValue(left);
        }
    }
}
