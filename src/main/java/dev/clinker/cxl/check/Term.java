package dev.clinker.cxl.check;

import dev.clinker.cxl.builtin.Call;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.diagnostic.Span;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.List;

/**
 * An expression that has been checked. Every name has become a position, and wherever a static type leaves open whether
 * a condition, array or number is one, a {@link Fit} says so. Its depth is bounded.
 */
public sealed interface Term {
    Type type();

    record Constant(Value value, Type type) implements Term {
        static final Constant ERROR = new Constant(Value.NULL, Type.ERROR);

        static Constant of(Value value) {
            return new Constant(value, Type.of(value.kind()));
        }
    }

    /** A column of the input row. */
    record Input(int position, Type type) implements Term {}

    /** A {@code let}, an earlier {@code emit}, a binding, a parameter or a {@link FrameLayout.JobValue}. */
    record Slot(int index, Type type) implements Term {}

    /** @param index into {@link FrameLayout#pipelineVariables()} */
    record PipelineVariable(int index, Type type) implements Term {}

    record Source(Fact fact, Type type) implements Term {
        /** What {@code $source} says of where a row was read. */
        public enum Fact {
            NAME,
            FILE,
            ROW
        }
    }

    record DocumentField(String section, String field, Type type) implements Term {}

    /** What an aggregate or window call gave, which the node works out. */
    record CallResult(int call, Type type, Span span) implements Term {}

    record Method(Call call, Term receiver, List<Term> arguments, Type type, Span span) implements Term {}

    record MethodWithClosure(Call call, Term receiver, Loop loop, Term body, Type type, Span span) implements Term {}

    /** A module's function or constant. */
    record Invocation(FunctionBody function, List<Term> arguments, Type type, Span span) implements Term {}

    record Index(Term target, Term index, Type type, Span span) implements Term {}

    record ArrayOf(List<Term> items, Type type, Span span) implements Term {}

    record MapOf(List<Entry> entries, Type type, Span span) implements Term {}

    record Comprehension(Term source, Loop loop, Term guard, Term item, Type type, Span span) implements Term {}

    /** The result of the first branch whose test is true. */
    record Choice(List<Branch> branches, Term otherwise, Type type) implements Term {}

    /** The result of the first branch whose test equals the subject. */
    record Match(Term subject, List<Branch> branches, Term otherwise, Type type, Span span) implements Term {}

    record Arithmetic(Term first, List<Step> steps, Type type) implements Term {}

    record Negate(Term operand, Type type, Span span) implements Term {}

    record Comparison(Operator.Relation relation, Term left, Term right, Type type, Span span) implements Term {}

    /** The {@code ==} of a join, under which a null equals nothing. */
    record KeysMatch(Term left, Term right, Type type, Span span) implements Term {}

    record And(List<Term> operands, Type type) implements Term {}

    record Or(List<Term> operands, Type type) implements Term {}

    record Not(Term operand, Type type) implements Term {}

    record Coalesce(List<Term> operands, Type type) implements Term {}

    /**
     * The operand, if it is null or of this type's kind. An int is converted to a float or a decimal.
     *
     * @param role what needs that kind, as the start of a sentence
     */
    record Fit(Term operand, String role, Type type, Span span) implements Term {}

    /** A number that must be whole and not negative, as an int. */
    record Distance(Term operand, Type type, Span span) implements Term {}

    /** @param keySpan of the key, for one that turns out not to be allowed */
    record Entry(Term key, Term value, Span keySpan) {}

    record Branch(Term test, Term result) {}

    record Step(Operator.Arithmetic operator, Term operand, Span span) {}

    /**
     * @param slot holds the element at hand
     * @param weight the steps that one turn is charged
     */
    record Loop(int slot, int weight) {}
}
