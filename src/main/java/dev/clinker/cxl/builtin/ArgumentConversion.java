package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is left to do to one argument of one call at run time, before the method's code may have it. */
final class ArgumentConversion {
    static final ArgumentConversion UNUSED = fixed(Parameter.of("", Kinds.ANY), Value.NULL);

    private final String method;
    private final Parameter parameter;
    private final @Nullable Object fixed;
    private final boolean checksKind;
    private final boolean nullCancels;
    private final boolean negativeCancels;
    private final boolean isWhole;

    private ArgumentConversion(String method, Parameter parameter, @Nullable Object fixed, boolean checksKind) {
        this.method = method;
        this.parameter = parameter;
        this.fixed = fixed;
        this.checksKind = checksKind;
        this.nullCancels = fixed == null && !parameter.is(Trait.TAKES_NULL);
        this.negativeCancels = parameter.is(Trait.NOT_NEGATIVE);
        this.isWhole = parameter.is(Trait.WHOLE);
    }

    /** For an argument that is known only record by record. */
    static ArgumentConversion open(String method, Parameter parameter, Type type) {
        return new ArgumentConversion(method, parameter, null, !parameter.kinds().alwaysFits(type));
    }

    static ArgumentConversion fixed(Parameter parameter, Object compiled) {
        return new ArgumentConversion("", parameter, compiled, false);
    }

    static ArgumentConversion omitted(Parameter parameter) {
        return fixed(parameter, Objects.requireNonNull(parameter.fallback()));
    }

    static String describe(String method, Parameter parameter) {
        return parameter.is(Trait.CLOSURE)
                ? "the closure of `" + method + "`"
                : "the argument `" + parameter.name() + "` of `" + method + "`";
    }

    static String misfit(String method, Parameter parameter, String found) {
        String verb = parameter.is(Trait.CLOSURE) ? " must give " : " must be ";
        return describe(method, parameter) + verb + parameter.wants() + ", but found " + found;
    }

    /** Whether the argument is a null that makes the result null, which comes before any other check. */
    boolean isCancelledBy(Value argument) {
        return nullCancels && argument instanceof NullValue;
    }

    /** What the code takes for the argument, or null if the result is null without it. */
    @Nullable
    Object admit(WorkMeter work, Value argument) {
        if (fixed != null) {
            return fixed;
        }
        check(argument);
        if (isWhole) {
            IntValue number = argument instanceof IntValue whole ? whole : toWhole(argument);
            return negativeCancels && number.value() < 0 ? null : number;
        }
        Parameter.Compiler compiler = parameter.compiler();
        return compiler == null ? argument : work.compile(compiler, (StringValue) argument);
    }

    /** The closure, made to pay for each run and to give only what fits. */
    Closure admit(WorkMeter work, Closure closure) {
        return element -> {
            work.charge(1);
            Value result = closure.apply(element);
            check(result);
            return result;
        };
    }

    private void check(Value value) {
        if (checksKind && !(value instanceof NullValue) && !parameter.kinds().contains(value.kind())) {
            throw misfit(value);
        }
    }

    private IntValue toWhole(Value number) {
        IntValue whole = number instanceof FloatValue binary
                ? Rounding.truncate(binary.value())
                : Rounding.truncate((DecimalValue) number);
        if (whole == null || !Values.equal(whole, number)) {
            throw misfit(number);
        }
        return whole;
    }

    private RecordFailure misfit(Value value) {
        return new RecordFailure(misfit(method, parameter, Values.describe(value))).withValue(value);
    }
}
