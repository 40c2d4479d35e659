package dev.clinker.cxl.eval;

import dev.clinker.cxl.builtin.WorkMeter;
import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.Decimals;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;

/** Closures for arithmetic and string {@code +}. A chain of any length is one loop, and so needs no stack. */
public final class Chains {
    private Chains() {}

    private record Link(Operator.Arithmetic operator, Evaluator operand, Span span) {

        /** The offending value is the right one, unless that is a constant or the left one is no number. */
        RecordFailure blame(RecordFailure failure, Value left, Value right) {
            boolean blamesLeft = operand instanceof Evaluator.Constant || !left.kind().isNumber();
            return failure.at(span).withValue(blamesLeft ? left : right);
        }
    }

    static Evaluator of(Term.Arithmetic chain, TermCompiler terms) {
        Evaluator first = terms.generate(chain.first());
        boolean decimal = chain.first().type().kind() == Kind.DECIMAL;
        Link[] links = new Link[chain.steps().size()];
        for (int i = 0; i < links.length; i++) {
            Term.Step step = chain.steps().get(i);
            Evaluator operand = terms.generate(step.operand());
            links[i] = new Link(step.operator(), decimal ? asDecimal(operand) : operand, step.span());
        }
        return chain.type().kind() == Kind.INT ? ints(first, links) : values(first, links);
    }

    static Evaluator negate(Evaluator operand, Span span) {
        return frame -> {
            Value value = frame.evaluate(operand);
            try {
                return Arithmetic.negate(value);
            } catch (RecordFailure failure) {
                throw failure.at(span).withValue(value);
            }
        };
    }

    /** For an operand that meets a decimal: an int constant is widened now, rather than for each record. */
    static Evaluator asDecimal(Evaluator operand) {
        return operand instanceof Evaluator.Constant(IntValue whole)
                ? new Evaluator.Constant(Decimals.of(whole.value()))
                : operand;
    }

    /** Only the last result is boxed. After a null the remaining operands are still evaluated, since they may fail. */
    private static Evaluator ints(Evaluator first, Link[] links) {
        return frame -> {
            Value start = frame.evaluate(first);
            boolean known = start instanceof IntValue;
            long result = start instanceof IntValue number ? number.value() : 0;
            for (Link link : links) {
                if (frame.evaluate(link.operand()) instanceof IntValue operand && known) {
                    result = apply(link, result, operand.value());
                } else {
                    known = false;
                }
            }
            return known ? new IntValue(result) : Value.NULL;
        };
    }

    private static Evaluator values(Evaluator first, Link[] links) {
        return frame -> {
            Value result = frame.evaluate(first);
            for (Link link : links) {
                result = apply(frame, link, result, frame.evaluate(link.operand()));
            }
            return result;
        };
    }

    private static long apply(Link link, long left, long right) {
        try {
            return switch (link.operator()) {
                case ADD -> Arithmetic.addInts(left, right);
                case SUBTRACT -> Arithmetic.subtractInts(left, right);
                case MULTIPLY -> Arithmetic.multiplyInts(left, right);
                case DIVIDE -> Arithmetic.divideInts(left, right);
                case REMAINDER -> Arithmetic.remainderInts(left, right);
            };
        } catch (RecordFailure failure) {
            throw link.blame(failure, new IntValue(left), new IntValue(right));
        }
    }

    /** One operator, on any values. A failure comes without a place. */
    public static Value apply(WorkMeter work, Operator.Arithmetic operator, Value left, Value right) {
        return switch (operator) {
            case ADD -> left instanceof StringValue first && right instanceof StringValue second
                    ? work.join(first, second)
                    : Arithmetic.add(left, right);
            case SUBTRACT -> Arithmetic.subtract(left, right);
            case MULTIPLY -> Arithmetic.multiply(left, right);
            case DIVIDE -> Arithmetic.divide(left, right);
            case REMAINDER -> Arithmetic.remainder(left, right);
        };
    }

    private static Value apply(EvaluationFrame frame, Link link, Value left, Value right) {
        try {
            return apply(frame.work, link.operator(), left, right);
        } catch (RecordFailure failure) {
            throw link.blame(failure, left, right);
        }
    }
}
