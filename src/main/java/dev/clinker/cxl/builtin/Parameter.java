package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a {@link Builtin}. Unless a trait says otherwise, a null argument makes the call's result null.
 *
 * @param kinds for a closure, what its body may give
 * @param compiler turns the argument's text into what the method's code takes
 * @param fallback what the code takes when the argument is left out; null if it cannot be
 */
record Parameter(String name, Kinds kinds, Set<Trait> traits, @Nullable Compiler compiler, @Nullable Object fallback) {

    enum Trait {
        /** A literal without any specifier is refused: it is likely in the style of {@code yyyy-MM-dd}. */
        DATE_PATTERN,
        /** Takes a whole number of any kind, which the code gets as an int. */
        WHOLE,
        /** A negative argument makes the result null. */
        NOT_NEGATIVE,
        /** The code is given a null argument. */
        TAKES_NULL,
        /** Is compared with the receiver, so that their types must meet. */
        COMPARED,
        /** Must be written in the program. */
        LITERAL,
        /** A literal that does not compile fails the records that reach it, and not the plan. */
        FAILS_LATE,
        /** Stands for one or more arguments, which the code gets as a {@code Value[]}. */
        VARIADIC,
        CLOSURE
    }

    /** Runs once for a constant argument, and otherwise behind a cache. */
    @FunctionalInterface
    interface Compiler {

        /**
         * Gives an immutable object.
         *
         * @throws dev.clinker.record.RecordFailure for text that is not valid
         */
        Object compile(StringValue text);
    }

    /** What a compiler gives if compiling can take far longer than reading the text. */
    interface Costly {
        long steps();
    }

    static Parameter of(String name, Kinds kinds) {
        return new Parameter(name, kinds, Set.of(), null, null);
    }

    static Parameter string(String name) {
        return of(name, Kinds.STRING);
    }

    static Parameter integer(String name) {
        return of(name, Kinds.NUMBER).with(Trait.WHOLE);
    }

    /** A position, count or width. */
    static Parameter count(String name) {
        return integer(name).with(Trait.NOT_NEGATIVE);
    }

    static Parameter compiled(String name, Compiler compiler) {
        return new Parameter(name, Kinds.STRING, Set.of(), compiler, null);
    }

    static Parameter closure(String name, Kinds gives) {
        return of(name, gives).with(Trait.CLOSURE);
    }

    Parameter with(Trait trait) {
        Set<Trait> all = EnumSet.of(trait);
        all.addAll(traits);
        return new Parameter(name, kinds, all, compiler, fallback);
    }

    /** @param whenOmitted a {@link Value}, or an object such as the compiler gives */
    Parameter optional(Object whenOmitted) {
        return new Parameter(name, kinds, traits, compiler, whenOmitted);
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** What it takes, in words. */
    String wants() {
        return is(Trait.WHOLE) ? "an int" : kinds.withArticle();
    }

    /** As a signature shows it. */
    @Override
    public String toString() {
        if (is(Trait.CLOSURE)) {
            return "it => " + name;
        }
        String typed = name + ": " + (is(Trait.WHOLE) ? "int" : kinds);
        if (is(Trait.VARIADIC)) {
            return typed + ", …";
        }
        return fallback == null ? typed : "[" + typed + "]";
    }
}
