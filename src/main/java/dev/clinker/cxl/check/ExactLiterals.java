package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * A literal with a point, such as {@code 1.19}, is a float, except that beside a decimal it is one too. Beside an
 * {@code any} it keeps the digits that a double lacks, as the JSON number that it may be compared with does.
 */
final class ExactLiterals {
    private final IdentityHashMap<Term, DecimalValue> digits = new IdentityHashMap<>();
    /** The slots for which {@link #isDecimal} holds. */
    private final BitSet decimalSlots = new BitSet();

    Term literal(Expr.Literal literal) {
        Term term = Term.Constant.of(literal.value());
        if (literal.value() instanceof FloatValue) {
            StringValue text = StringValue.of(literal.text());
            DecimalValue exact = NumberText.parseDecimal(text.bytes(), text.start(), text.end());
            if (exact != null) {
                digits.put(term, exact);
            }
        }
        return term;
    }

    void define(Term.Slot slot, Term value) {
        decimalSlots.set(slot.index(), isDecimal(value));
    }

    /** The term as it is meant beside {@code other}. */
    Term beside(Term other, Term term) {
        if (other.type().kind() == Kind.ANY) {
            return withFinerDigits(term);
        }
        return isDecimal(other) ? exact(term) : term;
    }

    /** Alternatives, such as the branches of an {@code if}, as each is meant beside the others. */
    List<Term> among(List<Term> terms) {
        return terms.stream().anyMatch(this::isDecimal) ? terms.stream().map(this::exact).toList() : terms;
    }

    /** As a decimal if it is such a literal, with any sign, or a choice among those. Otherwise as it is. */
    Term exact(Term term) {
        Kind kind = term.type().kind();
        if (kind != Kind.FLOAT && kind != Kind.NUMERIC) {
            return term;
        }
        return switch (term) {
            case Term.Negate negate -> {
                Term operand = exact(negate.operand());
                yield new Term.Negate(operand, operand.type(), negate.span());
            }
            case Term.Choice choice -> {
                List<Term.Branch> branches = exact(choice.branches());
                Term otherwise = exact(choice.otherwise());
                yield new Term.Choice(branches, otherwise, BranchChecker.common(branches, otherwise));
            }
            case Term.Match match -> {
                List<Term.Branch> branches = exact(match.branches());
                Term otherwise = exact(match.otherwise());
                yield new Term.Match(match.subject(), branches, otherwise, BranchChecker.common(branches, otherwise),
                        match.span());
            }
            default -> digits.containsKey(term) ? Term.Constant.of(digits.get(term)) : term;
        };
    }

    List<Term.Branch> exact(List<Term.Branch> branches) {
        return branches.stream().map(branch -> new Term.Branch(branch.test(), exact(branch.result()))).toList();
    }

    /** Whether it gives a decimal, or else an int in its place, as {@code fee ?? 0} does. */
    boolean isDecimal(Term term) {
        if (term.type().kind() != Kind.NUMERIC) {
            return term.type().kind() == Kind.DECIMAL;
        }
        return switch (term) {
            case Term.Slot slot -> decimalSlots.get(slot.index());
            case Term.Negate negate -> isDecimal(negate.operand());
            case Term.Coalesce coalesce -> noFloat(coalesce.operands().stream());
            case Term.Choice choice -> noFloat(results(choice.branches(), choice.otherwise()));
            case Term.Match match -> noFloat(results(match.branches(), match.otherwise()));
            case Term.Arithmetic chain ->
                noFloat(Stream.concat(Stream.of(chain.first()), chain.steps().stream().map(Term.Step::operand)));
            // The only methods that give either kind choose among their operands, or keep the receiver's kind.
            case Term.Method call -> noFloat(Stream.concat(Stream.of(call.receiver()), call.arguments().stream()));
            default -> false;
        };
    }

    static Stream<Term> results(List<Term.Branch> branches, Term otherwise) {
        return Stream.concat(branches.stream().map(Term.Branch::result), Stream.of(otherwise));
    }

    private Term withFinerDigits(Term term) {
        DecimalValue written = digits.get(term instanceof Term.Negate negate ? negate.operand() : term);
        if (written == null) {
            return term;
        }
        BigDecimal signed = term instanceof Term.Negate ? written.toBigDecimal().negate() : written.toBigDecimal();
        FloatValue number = new FloatValue(signed.doubleValue(), signed.toPlainString());
        return number.finerDigits() == null ? term : Term.Constant.of(number);
    }

    private boolean noFloat(Stream<Term> parts) {
        return parts.allMatch(part -> switch (part.type().kind()) {
            case INT, NULL, STRING -> true;
            default -> isDecimal(part);
        });
    }
}
