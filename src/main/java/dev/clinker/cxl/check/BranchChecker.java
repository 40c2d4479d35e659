package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constructs that give one of several values, unconverted. */
final class BranchChecker {
    private final Context context;
    private final ExpressionChecker checker;

    BranchChecker(Context context, ExpressionChecker checker) {
        this.context = context;
        this.checker = checker;
    }

    Term choice(Expr.If choice) {
        List<Term.Branch> branches = new ArrayList<>();
        for (Expr.Arm arm : choice.arms()) {
            branches.add(new Term.Branch(checker.guard(arm.test()), checker.check(arm.result())));
        }
        Expr last = choice.otherwise();
        Term otherwise = last == null ? Term.Constant.of(Value.NULL) : checker.check(last);
        return settled(new Term.Choice(branches, otherwise, common(branches, otherwise)), branches, otherwise);
    }

    /** Arms after the first {@code _} are checked, though they can never be taken. */
    Term match(Expr.Match match) {
        Term subject = match.subject() == null ? null : checker.check(match.subject());
        List<Term.Branch> branches = new ArrayList<>();
        Term otherwise = null;
        for (Expr.Arm arm : match.arms()) {
            Term test = arm.test() == null ? null : test(subject, arm.test());
            Term result = checker.check(arm.result());
            if (otherwise == null && test != null) {
                branches.add(new Term.Branch(test, result));
            } else if (otherwise == null) {
                otherwise = result;
            }
        }
        if (otherwise == null) {
            return context.error(Code.MISSING_ARM, match.span(), "this `match` has no `_` arm",
                    "add `_ => …` for whatever no other arm takes");
        }
        Type type = common(branches, otherwise);
        Term whole = subject == null
                ? new Term.Choice(branches, otherwise, type)
                : new Term.Match(subject, branches, otherwise, type, match.span());
        return settled(whole, branches, otherwise);
    }

    Term coalesce(Expr.Coalesce coalesce) {
        List<Term> written = new ArrayList<>();
        for (Expr expr : coalesce.operands()) {
            written.add(checker.check(expr));
        }
        List<Term> operands = context.literals.among(written);
        for (int i = 1; i < operands.size(); i++) {
            checkReach(coalesce.operands().get(i - 1), operands.get(i - 1), operands.get(i),
                    coalesce.operands().get(i));
        }
        Kind kind = operands.stream().map(Term::type).reduce(Type.NULL, Type::or).kind();
        return new Term.Coalesce(operands, new Type(kind, operands.stream().allMatch(term -> term.type().nullable())));
    }

    /** {@code ??} binds loosest, so it stands in for all that is left of it, where one operand was likely meant. */
    private void checkReach(Expr left, Term checkedLeft, Term fallback, Expr right) {
        Span span = left.span().through(right.span());
        if (left instanceof Expr.Arithmetic && checkedLeft instanceof Term.Arithmetic sum) {
            Term.Step last = sum.steps().getLast();
            boolean adds = last.operator() == Operator.Arithmetic.ADD
                    || last.operator() == Operator.Arithmetic.SUBTRACT;
            if (adds && last.operand().type().nullable() && !sum.first().type().nullable()) {
                context.error(Code.AMBIGUOUS, span, "if the last operand of `" + last.operator()
                        + "` is null, `??` replaces the whole result, and the rest of it is lost",
                        "add brackets: `a %1$s (b ?? 0)` for the operand alone, or `(a %1$s b) ?? 0` for the whole"
                                .formatted(last.operator()));
            }
        } else if (left instanceof Expr.Comparison comparison
                && !Assignability.mayBe(fallback.type().kind(), Kind.BOOL)) {
            context.error(Code.AMBIGUOUS, span, "`??` applies to the whole comparison here, not to its last operand",
                    "add brackets, as in `a " + comparison.relation() + " (b ?? 0)`");
        }
    }

    /** If any branch is a decimal, the literals in the others are too. */
    private Term settled(Term whole, List<Term.Branch> branches, Term otherwise) {
        boolean anyDecimal = ExactLiterals.results(branches, otherwise).anyMatch(context.literals::isDecimal);
        return anyDecimal ? context.literals.exact(whole) : whole;
    }

    private Term test(@Nullable Term subject, Expr test) {
        if (subject == null) {
            return checker.condition(test);
        }
        Term pattern = context.literals.beside(subject, checker.check(test));
        Kind wanted = subject.type().kind();
        Kind found = pattern.type().kind();
        return Values.canEqual(wanted, found)
                ? pattern
                : context.error(Code.TYPE_MISMATCH, test.span(),
                        "`match` cannot compare " + wanted + " with " + found, OperatorChecker.help(wanted, found));
    }

    static Type common(List<Term.Branch> branches, Term otherwise) {
        return branches.stream().map(branch -> branch.result().type()).reduce(otherwise.type(), Type::or);
    }
}
