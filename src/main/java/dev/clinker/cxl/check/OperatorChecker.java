package dev.clinker.cxl.check;

import dev.clinker.cxl.syntax.Expr;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Code;
import dev.clinker.record.Kind;
import dev.clinker.record.Type;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Arithmetic, comparisons and logic. */
final class OperatorChecker {
    private final Context context;
    private final ExpressionChecker checker;

    OperatorChecker(Context context, ExpressionChecker checker) {
        this.context = context;
        this.checker = checker;
    }

    Term arithmetic(Expr.Arithmetic chain) {
        List<Term> operands = new ArrayList<>(List.of(checker.check(chain.first())));
        chain.steps().forEach(step -> operands.add(checker.check(step.operand())));
        Term first = context.literals.beside(operands.get(1), operands.getFirst());
        Type type = first.type();
        boolean afterDecimal = context.literals.isDecimal(first);
        List<Term.Step> steps = new ArrayList<>();
        for (Expr.Step step : chain.steps()) {
            Term written = operands.get(steps.size() + 1);
            Term operand = afterDecimal ? context.literals.exact(written) : written;
            afterDecimal |= context.literals.isDecimal(operand);
            Kind kind = apply(step, type.kind(), operand.type().kind());
            type = new Type(kind, type.nullable() || operand.type().nullable());
            steps.add(new Term.Step(step.operator(), operand, step.span()));
        }
        if (type.kind() == Kind.ERROR) {
            return Term.Constant.ERROR;
        }
        Term.Arithmetic checked = new Term.Arithmetic(first, steps, type);
        checker.divisions().check(chain, checked);
        return checked;
    }

    Term negate(Expr.Negate negate) {
        Term operand = checker.check(negate.operand(), Kind.NUMERIC, "the operand of `-`");
        return new Term.Negate(operand, operand.type(), negate.span());
    }

    Term comparison(Expr.Comparison comparison) {
        Term left = checker.check(comparison.left());
        Term right = checker.check(comparison.right());
        return compare(comparison, context.literals.beside(right, left), context.literals.beside(left, right));
    }

    Term compare(Expr.Comparison comparison, Term left, Term right) {
        Operator.Relation relation = comparison.relation();
        Kind first = left.type().kind();
        Kind second = right.type().kind();
        if (!Assignability.isWrong(left) && !Assignability.isWrong(right)
                && !(relation.orders() ? Values.canOrder(first, second) : Values.canEqual(first, second))) {
            return context.error(Code.TYPE_MISMATCH, comparison.span(),
                    "`" + relation + "` cannot compare " + first + " with " + second, help(first, second));
        }
        Type type = new Type(Kind.BOOL, relation.orders() && Assignability.anyNullable(List.of(left, right)));
        return new Term.Comparison(relation, left, right, type, comparison.span());
    }

    Term and(Expr.And and) {
        List<Term> operands = bools(and.operands(), "an operand of `and`");
        return new Term.And(operands, new Type(Kind.BOOL, Assignability.anyNullable(operands)));
    }

    Term or(Expr.Or or) {
        List<Term> operands = bools(or.operands(), "an operand of `or`");
        return new Term.Or(operands, new Type(Kind.BOOL, Assignability.anyNullable(operands)));
    }

    Term not(Expr.Not not) {
        Term operand = checker.check(not.operand(), Kind.BOOL, "the operand of `not`");
        return new Term.Not(operand, new Type(Kind.BOOL, operand.type().nullable()));
    }

    /** How to make two kinds meet that do not. */
    static @Nullable String help(Kind left, Kind right) {
        Set<Kind> kinds = EnumSet.of(left, right);
        if (kinds.equals(EnumSet.of(Kind.DECIMAL, Kind.FLOAT))) {
            return Assignability.DECIMAL_MEETS_FLOAT
                    + "; a literal such as `1.19` is exact only right beside a decimal";
        }
        if (kinds.equals(EnumSet.of(Kind.DATE, Kind.DATE_TIME))) {
            return "convert one side with `.to_date()` or `.to_datetime()`";
        }
        if (kinds.equals(EnumSet.of(Kind.DATE, Kind.INT))) {
            return "write a date as `#2031-07-09#`";
        }
        if (!kinds.contains(Kind.STRING)) {
            return null;
        }
        if (kinds.contains(Kind.DATE)) {
            return "write a date as `#2031-07-09#`, or convert the string with `.to_date()`";
        }
        if (kinds.contains(Kind.DATE_TIME)) {
            return "convert the string with `.to_datetime()`";
        }
        return left.isNumber() || right.isNumber()
                ? "convert one side, with `.to_string()`, `.to_int()` or `.to_decimal()`"
                : null;
    }

    private List<Term> bools(List<Expr> operands, String role) {
        List<Term> terms = new ArrayList<>();
        for (Expr operand : operands) {
            terms.add(checker.check(operand, Kind.BOOL, role));
        }
        return terms;
    }

    private Kind apply(Expr.Step step, Kind left, Kind right) {
        if (left == Kind.ERROR || right == Kind.ERROR) {
            return Kind.ERROR;
        }
        boolean mayJoin = step.operator() == Operator.Arithmetic.ADD
                && Assignability.mayBe(left, Kind.STRING) && Assignability.mayBe(right, Kind.STRING);
        boolean mayCompute = Assignability.mayBe(left, Kind.NUMERIC) && Assignability.mayBe(right, Kind.NUMERIC)
                && Values.canEqual(left, right);
        if (!mayJoin && !mayCompute) {
            boolean dates = left == Kind.DATE || left == Kind.DATE_TIME;
            context.error(Code.TYPE_MISMATCH, step.span(),
                    "cannot apply `" + step.operator() + "` to " + left + " and " + right,
                    dates ? "dates have methods instead, such as `add_days` and `diff_days`" : help(left, right));
            return Kind.ERROR;
        }
        if (left == Kind.NULL || right == Kind.NULL) {
            return Kind.NULL;
        }
        if (mayJoin) {
            return mayCompute ? Kind.ANY : Kind.STRING;
        }
        return numberKind(left, right);
    }

    /** What arithmetic gives, if it works at all: a float or a decimal draws the other side to its own kind. */
    static Kind numberKind(Kind left, Kind right) {
        if (left == Kind.FLOAT || left == Kind.DECIMAL) {
            return left;
        }
        if (right == Kind.FLOAT || right == Kind.DECIMAL) {
            return right;
        }
        return left == Kind.INT && right == Kind.INT ? Kind.INT : Kind.NUMERIC;
    }
}
