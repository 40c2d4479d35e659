package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Kind;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Refuses the divisions of ints whose lost fraction was most likely wanted, as in {@code sold / stock * price}. */
final class DivisionChecker {
    private final Context context;
    private final ExpressionChecker checker;
    /** The slots of the lets and emits that hold a window's total. */
    private final BitSet namedTotals = new BitSet();

    DivisionChecker(Context context, ExpressionChecker checker) {
        this.context = context;
        this.checker = checker;
    }

    void define(Term.Slot slot, Term value) {
        namedTotals.set(slot.index(), isWindowTotal(value));
    }

    /** @param checked the term of {@code chain} */
    void check(Expr.Arithmetic chain, Term.Arithmetic checked) {
        Kind left = kindOf(checked.first());
        Span leftDivision = intDivision(chain.first(), checked.first());
        boolean leftIsTotal = isWindowTotal(checked.first());
        for (int i = 0; i < checked.steps().size(); i++) {
            Term.Step step = checked.steps().get(i);
            Kind right = kindOf(step.operand());
            Span rightDivision = intDivision(chain.steps().get(i).operand(), step.operand());
            boolean divides = step.operator() == Operator.Arithmetic.DIVIDE;
            if (divides || step.operator() == Operator.Arithmetic.MULTIPLY) {
                refuseBeside(leftDivision, right);
                refuseBeside(rightDivision, left);
            }
            boolean truncates = divides && left == Kind.INT && right == Kind.INT;
            leftIsTotal |= isWindowTotal(step.operand());
            if (truncates && leftIsTotal) {
                refuseShare(step.span());
                return;
            }
            leftDivision = truncates ? step.span() : null;
            left = OperatorChecker.numberKind(left, right);
        }
    }

    /** A decimal with an int in its place, such as {@code fee ?? 0}, counts as a decimal. */
    private Kind kindOf(Term term) {
        return context.literals.isDecimal(term) ? Kind.DECIMAL : term.type().kind();
    }

    private void refuseBeside(@Nullable Span division, Kind other) {
        if (division != null && (other == Kind.DECIMAL || other == Kind.FLOAT)) {
            context.error(Code.AMBIGUOUS, division,
                    "this division of ints drops its fraction before the result meets "
                            + Assignability.withArticle(other),
                    "to keep the fraction, convert first, as in `a.to_" + other + "() / b`; to drop it, name the "
                            + "quotient, as in `let whole = a / b`");
        }
    }

    private void refuseShare(Span division) {
        context.error(Code.AMBIGUOUS, division,
                "a `$window` total of ints is an int, so this division drops its fraction",
                "to keep the fraction, convert one side first with `.to_float()` or `.to_decimal()`; to drop it, put "
                        + "`.to_int()` on the total, as in `n / total.to_int()`");
    }

    /** The place of the expression without its brackets and signs, if the last thing it does is to divide ints. */
    private static @Nullable Span intDivision(Expr expr, Term term) {
        Expr bare = expr;
        while (bare instanceof Expr.Group || bare instanceof Expr.Negate) {
            bare = bare instanceof Expr.Group group ? group.inner() : ((Expr.Negate) bare).operand();
        }
        boolean divides = bare instanceof Expr.Arithmetic chain
                && chain.steps().getLast().operator() == Operator.Arithmetic.DIVIDE;
        return divides && term.type().kind() == Kind.INT ? bare.span() : null;
    }

    /** Whether it is an int that is, or is plainly computed from, a window's total. {@code to_int} asks to truncate. */
    private boolean isWindowTotal(Term term) {
        if (term.type().kind() != Kind.INT) {
            return false;
        }
        return switch (term) {
            case Term.Slot slot -> namedTotals.get(slot.index());
            case Term.Negate negate -> isWindowTotal(negate.operand());
            case Term.Coalesce coalesce -> coalesce.operands().stream().anyMatch(this::isWindowTotal);
            case Term.Arithmetic chain -> isWindowTotal(chain.first())
                    || chain.steps().stream().anyMatch(step -> isWindowTotal(step.operand()));
            case Term.Method method -> !method.call().name().equals("to_int") && isWindowTotal(method.receiver());
            default -> checker.functions().isWindowTotal(term);
        };
    }
}
