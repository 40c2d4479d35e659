package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Term;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.math.BigDecimal;

/** Closures that check what the static types left open. */
public final class Guards {
    private static final BigDecimal FARTHEST = BigDecimal.valueOf(Long.MAX_VALUE / 2);

    private Guards() {}

    static Evaluator fit(Term.Fit fit, TermCompiler terms) {
        Evaluator operand = terms.generate(fit.operand());
        return frame -> fit(fit, frame.evaluate(operand));
    }

    public static Value fit(Term.Fit fit, Value value) {
        Kind wanted = fit.type().kind();
        Kind found = value.kind();
        if (found == wanted || found == Kind.NULL || (wanted == Kind.NUMERIC && found.isNumber())) {
            return value;
        }
        if (found == Kind.INT && wanted == Kind.FLOAT) {
            return new FloatValue(Arithmetic.widenToFloat(value));
        }
        if (found == Kind.INT && wanted == Kind.DECIMAL) {
            return Arithmetic.widenToDecimal(value);
        }
        throw new RecordFailure(fit.role() + ", but found " + Values.describe(value)).at(fit.span()).withValue(value);
    }

    /** The result is capped beyond any partition's size, so that adding a place to it cannot overflow. */
    static Evaluator distance(Evaluator operand, Span span) {
        return frame -> {
            Value value = frame.evaluate(operand);
            if (value instanceof NullValue) {
                return value;
            }
            BigDecimal number = value instanceof FloatValue binary
                    ? new BigDecimal(binary.value())
                    : Arithmetic.widenToDecimal(value).toBigDecimal();
            if (number.signum() < 0 || number.stripTrailingZeros().scale() > 0) {
                throw new RecordFailure("the distance of a record must be a whole number from 0, but found "
                        + Values.describe(value)).at(span).withValue(value);
            }
            return new IntValue(number.min(FARTHEST).longValue());
        };
    }
}
