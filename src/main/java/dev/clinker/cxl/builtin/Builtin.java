package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One method: its signature, its entry in the manual and its code.
 *
 * @param seesNull whether the code is given a null receiver; otherwise the result is then null
 * @param returns the result's type in the manual's words
 * @param doc in Markdown
 */
record Builtin(
        Kinds receiver,
        String name,
        boolean seesNull,
        List<Parameter> parameters,
        String returns,
        Typing typing,
        String doc,
        List<Example> examples,
        Implementation body,
        @Nullable MethodFastPath flatBody) {

    /** Gives the type of what the code returns. The nulls that a call gives without running it are added to that. */
    @FunctionalInterface
    interface Typing {
        Type of(Type receiver, List<Type> arguments);
    }

    /** Two CXL expressions with the very same value. */
    record Example(String expression, String result) {}

    static Declaration method(Kinds receiver, String name) {
        return new Declaration(receiver, name);
    }

    /** The parameter that takes the argument at {@code position}. */
    Parameter parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    int fewestArguments() {
        return (int) parameters.stream().filter(parameter -> parameter.fallback() == null).count();
    }

    int mostArguments() {
        return has(Trait.VARIADIC) ? Integer.MAX_VALUE : parameters.size();
    }

    boolean has(Trait trait) {
        return parameters.stream().anyMatch(parameter -> parameter.is(trait));
    }

    String signature() {
        return parameters.stream().map(Parameter::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }

    /**
     * Collects a declaration, which ends with its code. The code names the classes of its receiver and arguments, which
     * must be those that the declared kinds and compilers give: running the examples shows that they are.
     */
    static final class Declaration {
        private final Kinds receiver;
        private final String name;
        private final List<Parameter> parameters = new ArrayList<>();
        private final List<Example> examples = new ArrayList<>();
        private boolean seesNull;
        private String returns = Type.ANY.toString();
        private Typing typing = (self, arguments) -> Type.ANY;
        private String doc = "";
        private @Nullable MethodFastPath flatBody;

        private Declaration(Kinds receiver, String name) {
            this.receiver = receiver;
            this.name = name;
        }

        Declaration seesNull() {
            seesNull = true;
            return this;
        }

        /** At most two. */
        Declaration parameter(Parameter parameter) {
            parameters.add(parameter);
            return this;
        }

        Declaration returns(Type type) {
            return returns(type.toString(), (self, arguments) -> type);
        }

        Declaration returnsReceiversType() {
            return returns("the receiver's type", (self, arguments) -> self);
        }

        Declaration returns(String inWords, Typing rule) {
            returns = inWords;
            typing = rule;
            return this;
        }

        Declaration doc(String markdown) {
            doc = markdown;
            return this;
        }

        Declaration example(String expression, String result) {
            examples.add(new Example(expression, result));
            return this;
        }

        Declaration onVectors(MethodFastPath shortWay) {
            flatBody = shortWay;
            return this;
        }

        @SuppressWarnings("unchecked")
        <R> Builtin implementedBy(Implementation.OfReceiver<R> code) {
            return build(new Implementation.Nullary((Implementation.OfReceiver<Object>) code));
        }

        @SuppressWarnings("unchecked")
        <R, A> Builtin implementedBy(Implementation.OfOne<R, A> code) {
            return build(new Implementation.Unary((Implementation.OfOne<Object, Object>) code));
        }

        @SuppressWarnings("unchecked")
        <R, A, B> Builtin implementedBy(Implementation.OfTwo<R, A, B> code) {
            return build(new Implementation.Binary((Implementation.OfTwo<Object, Object, Object>) code));
        }

        private Builtin build(Implementation body) {
            return new Builtin(receiver, name, seesNull, List.copyOf(parameters), returns, typing, doc,
                    List.copyOf(examples), body, flatBody);
        }
    }
}
