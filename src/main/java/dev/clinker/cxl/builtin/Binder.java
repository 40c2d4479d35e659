package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.diagnostic.Code;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks one call against the methods of its name. */
final class Binder {
    private final Type receiver;
    private final List<Argument> arguments;
    private final Consumer<CallError> refusals;
    private boolean refused;

    Binder(Type receiver, List<Argument> arguments, Consumer<CallError> refusals) {
        this.receiver = receiver;
        this.arguments = arguments;
        this.refusals = refusals;
    }

    /** Namesakes that only their receivers tell apart have the same parameters and the same result. */
    Optional<Call> bind(List<Builtin> namesakes) {
        List<Builtin> fitting = namesakes.stream().filter(method -> method.receiver().mayFit(receiver)).toList();
        if (fitting.isEmpty()) {
            refuse(Code.TYPE_MISMATCH, CallError.WHOLE_CALL,
                    Call.receiverMisfit(namesakes, "`" + receiver.kind() + "`"), conversion(namesakes.getFirst()));
            return Optional.empty();
        }
        boolean passesClosure = arguments.stream().anyMatch(Argument::isClosure);
        List<Builtin> alike = fitting.stream().filter(method -> method.has(Trait.CLOSURE) == passesClosure).toList();
        List<Builtin> candidates = alike.isEmpty() ? fitting : alike;
        Builtin method = candidates.getFirst();
        if (arguments.size() < method.fewestArguments() || arguments.size() > method.mostArguments()) {
            refuse(Code.WRONG_ARGUMENTS, CallError.WHOLE_CALL, wrongCount(method), usage(method));
            return Optional.empty();
        }
        List<ArgumentConversion> slots = slots(method);
        return refused ? Optional.empty() : Optional.of(new Call(candidates, receiver, slots, resultType(method)));
    }

    private @Nullable String conversion(Builtin method) {
        boolean fromText = receiver.kind() == Kind.STRING;
        if (method.receiver().mayFit(Type.STRING)) {
            return "convert it first, with `.to_string()`";
        }
        if (method.name().equals("sum")) {
            return "for the total of a group, write `sum(value)` in an `aggregate` node";
        }
        if (fromText && method.receiver().mayFit(Type.DECIMAL)) {
            return "convert it first, with `.to_int()`, `.to_decimal()` or `.to_float()`";
        }
        return fromText && method.receiver().mayFit(Type.DATE_TIME)
                ? "convert it first, with `.to_date()` or `.to_datetime()`"
                : null;
    }

    private List<ArgumentConversion> slots(Builtin method) {
        List<ArgumentConversion> slots = new ArrayList<>();
        for (int position = 0; position < arguments.size(); position++) {
            boolean fits = checkForm(method, position) && checkType(method, position);
            slots.add(fits ? slot(method, position) : ArgumentConversion.UNUSED);
        }
        for (int position = arguments.size(); position < method.parameters().size(); position++) {
            slots.add(ArgumentConversion.omitted(method.parameter(position)));
        }
        return slots;
    }

    private boolean checkForm(Builtin method, int position) {
        Parameter parameter = method.parameter(position);
        Argument argument = arguments.get(position);
        if (argument.isClosure() != parameter.is(Trait.CLOSURE)) {
            String problem = argument.isClosure() ? "takes no closure here" : "takes a closure, such as `it => it > 0`";
            refuse(Code.WRONG_ARGUMENTS, position, "`" + method.name() + "` " + problem, usage(method));
            return false;
        }
        if (parameter.is(Trait.LITERAL) && !(argument.constant() instanceof StringValue)) {
            refuse(Code.WRONG_ARGUMENTS, position,
                    ArgumentConversion.describe(method.name(), parameter) + " must be a string literal", null);
            return false;
        }
        return true;
    }

    private boolean checkType(Builtin method, int position) {
        Parameter parameter = method.parameter(position);
        Type type = arguments.get(position).type();
        if (!parameter.kinds().mayFit(type)) {
            refuse(Code.TYPE_MISMATCH, position,
                    ArgumentConversion.misfit(method.name(), parameter, "`" + type.kind() + "`"), null);
            return false;
        }
        if (parameter.is(Trait.COMPARED) && !Values.canEqual(receiver.kind(), type.kind())) {
            boolean bothNumbers = receiver.kind().isNumber() && type.kind().isNumber();
            refuse(Code.TYPE_MISMATCH, position,
                    "`" + method.name() + "` cannot compare `" + receiver.kind() + "` with `" + type.kind() + "`",
                    bothNumbers ? "convert one with `to_decimal()` or `to_float()`" : null);
            return false;
        }
        return true;
    }

    private ArgumentConversion slot(Builtin method, int position) {
        Parameter parameter = method.parameter(position);
        Argument argument = arguments.get(position);
        Parameter.Compiler compiler = parameter.compiler();
        if (compiler != null && argument.constant() instanceof StringValue text) {
            if (parameter.is(Trait.DATE_PATTERN) && !text.toString().contains("%")) {
                refuse(Code.WRONG_ARGUMENTS, position,
                        "this date pattern has no `%` specifier, so all of it is literal text",
                        "write the year, month, day and time as in `%Y-%m-%d %H:%M:%S`");
            }
            try {
                return ArgumentConversion.fixed(parameter, compiler.compile(text));
            } catch (RecordFailure failure) {
                if (!parameter.is(Trait.FAILS_LATE)) {
                    refuse(Code.WRONG_ARGUMENTS, position, failure.message(), null);
                }
            }
        }
        return ArgumentConversion.open(method.name(), parameter, argument.type());
    }

    private Type resultType(Builtin method) {
        boolean mayBeNull = receiver.nullable() && !method.seesNull();
        boolean followsMistake = receiver.kind() == Kind.ERROR;
        List<Type> types = new ArrayList<>();
        for (int position = 0; position < arguments.size(); position++) {
            Parameter parameter = method.parameter(position);
            Argument argument = arguments.get(position);
            mayBeNull |= mayCancel(parameter, argument);
            followsMistake |= argument.type().kind() == Kind.ERROR;
            types.add(parameter.kinds().narrow(argument.type()));
        }
        if (followsMistake) {
            return Type.ERROR;
        }
        Type type = method.typing().of(method.receiver().narrow(receiver), types);
        return mayBeNull ? type.orNull() : type;
    }

    private static boolean mayCancel(Parameter parameter, Argument argument) {
        if (parameter.is(Trait.NOT_NEGATIVE)) {
            return !(argument.constant() instanceof IntValue number && number.value() >= 0);
        }
        return argument.type().nullable() && !parameter.is(Trait.TAKES_NULL) && !parameter.is(Trait.CLOSURE);
    }

    private String wrongCount(Builtin method) {
        int fewest = method.fewestArguments();
        int most = method.mostArguments();
        String count = fewest == most ? "" + most : fewest + " or " + (method.has(Trait.VARIADIC) ? "more" : most);
        return "`" + method.name() + "` takes " + count + (count.equals("1") ? " argument" : " arguments")
                + ", but is given " + arguments.size();
    }

    private static String usage(Builtin method) {
        return "call it as `" + method.signature() + "`";
    }

    private void refuse(Code code, int position, String message, @Nullable String help) {
        refused = true;
        refusals.accept(new CallError(code, position, message, help));
    }
}
