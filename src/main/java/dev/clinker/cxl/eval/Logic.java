package dev.clinker.cxl.eval;

import dev.clinker.cxl.check.Term;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.BoolValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Value;

/** Closures that decide which of their operands to evaluate. A bool is one of two shared objects, and costs nothing. */
final class Logic {
    private Logic() {}

    /** {@code and} or {@code or}: the first operand that is {@code decisive} settles it. */
    static Evaluator connective(Evaluator[] operands, BoolValue decisive) {
        Value undecided = BoolValue.of(!decisive.value());
        return frame -> {
            Value result = undecided;
            for (Evaluator operand : operands) {
                if (!(frame.evaluate(operand) instanceof BoolValue bool)) {
                    result = Value.NULL;
                } else if (bool == decisive) {
                    return decisive;
                }
            }
            return result;
        };
    }

    static Evaluator not(Evaluator operand) {
        return frame -> frame.evaluate(operand) instanceof BoolValue bool ? BoolValue.of(!bool.value()) : Value.NULL;
    }

    static Evaluator coalesce(Evaluator[] operands) {
        return frame -> {
            for (Evaluator operand : operands) {
                Value value = frame.evaluate(operand);
                if (!(value instanceof NullValue)) {
                    return value;
                }
            }
            return Value.NULL;
        };
    }

    static Evaluator choice(Term.Choice choice, TermCompiler terms) {
        Evaluator[] tests = terms.generate(choice.branches().stream().map(Term.Branch::test).toList());
        Evaluator[] results = terms.generate(choice.branches().stream().map(Term.Branch::result).toList());
        Evaluator otherwise = terms.generate(choice.otherwise());
        return frame -> {
            for (int i = 0; i < tests.length; i++) {
                if (frame.holds(tests[i])) {
                    return frame.evaluate(results[i]);
                }
            }
            return frame.evaluate(otherwise);
        };
    }

    static Evaluator match(Term.Match match, TermCompiler terms) {
        Evaluator subject = terms.generate(match.subject());
        Evaluator[] patterns = terms.generate(match.branches().stream().map(Term.Branch::test).toList());
        Evaluator[] results = terms.generate(match.branches().stream().map(Term.Branch::result).toList());
        Evaluator otherwise = terms.generate(match.otherwise());
        Span span = match.span();
        return frame -> {
            Value value = frame.evaluate(subject);
            for (int i = 0; i < patterns.length; i++) {
                if (Comparisons.equal(frame, value, frame.evaluate(patterns[i]), span)) {
                    return frame.evaluate(results[i]);
                }
            }
            return frame.evaluate(otherwise);
        };
    }
}
