package dev.clinker.cxl.syntax;

import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression as written. A run of operators of one strength, or of {@code else if}, is one flat node. */
public sealed interface Expr {
    Span span();

    /** The parts that its top-level {@code and}s join, without their brackets. */
    default Stream<Expr> conjuncts() {
        return switch (this) {
            case Group group -> group.inner().conjuncts();
            case And and -> and.operands().stream().flatMap(Expr::conjuncts);
            default -> Stream.of(this);
        };
    }

    /** Stands for an expression whose mistake is already reported. */
    record Broken(Span span) implements Expr {}

    /** @param text for a float, its digits as written */
    record Literal(Value value, String text, Span span) implements Expr {}

    record Name(String name, Span span) implements Expr {
        /** The name of the keyword {@code it}. Nobody can write it, so it clashes with no column called so. */
        public static final String IT = "";
    }

    record Now(Span span) implements Expr {}

    record Group(Expr inner, Span span) implements Expr {}

    /** {@code $namespace.member}, for any namespace but {@code $window}. */
    record Variable(Namespace namespace, String member, Span span) implements Expr {
        @Override
        public String toString() {
            return namespace + "." + member;
        }
    }

    /** {@code name(…)} or {@code $window.name(…)}; {@code star} is for {@code count(*)}. */
    record Call(boolean window, Spanned<String> name, boolean star, List<Expr> arguments, Span span) implements Expr {}

    /** {@code receiver.name(…)}, which may also be a module's function. */
    record MethodCall(Expr receiver, Spanned<String> name, List<Expr> arguments, Span span) implements Expr {}

    /** {@code target.name}, without parentheses. */
    record Member(Expr target, Name member, Span span) implements Expr {}

    record Index(Expr target, Expr index, Span span) implements Expr {}

    record Closure(Expr body, Span span) implements Expr {}

    record ArrayLiteral(List<Expr> items, Span span) implements Expr {}

    record MapLiteral(List<Entry> entries, Span span) implements Expr {}

    record Comprehension(Expr item, String binding, Expr source, @Nullable Expr guard, Span span) implements Expr {}

    /** Every arm has a test. */
    record If(List<Arm> arms, @Nullable Expr otherwise, Span span) implements Expr {}

    record Match(@Nullable Expr subject, List<Arm> arms, Span span) implements Expr {}

    record Arithmetic(Expr first, List<Step> steps, Span span) implements Expr {}

    record Comparison(Operator.Relation relation, Expr left, Expr right, Span span) implements Expr {}

    record And(List<Expr> operands, Span span) implements Expr {}

    record Or(List<Expr> operands, Span span) implements Expr {}

    record Coalesce(List<Expr> operands, Span span) implements Expr {}

    record Not(Expr operand, Span span) implements Expr {}

    record Negate(Expr operand, Span span) implements Expr {}

    /** A key that is not computed is a string literal. */
    record Entry(Expr key, Expr value) {}

    /** @param test a condition or a pattern; null for {@code _} */
    record Arm(@Nullable Expr test, Expr result) {}

    /** @param span from the start of the chain through this operand */
    record Step(Operator.Arithmetic operator, Expr operand, Span span) {}
}
