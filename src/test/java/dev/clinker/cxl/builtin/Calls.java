package dev.clinker.cxl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.List;
import java.util.stream.Stream;

/** Calls methods as the evaluator does, with nothing known at plan time. */
final class Calls {
    static final long DEFAULT_STEPS = 10_000_000;

    private Calls() {}

    static WorkMeter work() {
        return new WorkMeter(DEFAULT_STEPS, 64 << 20, () -> {}, message -> {});
    }

    static Value call(Object receiver, String name, Object... arguments) {
        return callWith(work(), receiver, name, arguments);
    }

    static Value callWith(WorkMeter work, Object receiver, String name, Object... arguments) {
        List<Argument> unknown = Stream.of(arguments).map(argument -> Argument.of(Type.ANY)).toList();
        Call call = Builtins.bind(name, Type.ANY, unknown, refusal -> {}).orElseThrow();
        return call.invoke(work, value(receiver), Stream.of(arguments).map(Calls::value).toArray(Value[]::new));
    }

    /** A string becomes a slice amid other text, so that a method which strays beyond it shows. */
    static Value value(Object plain) {
        return switch (plain) {
            case Value value -> value;
            case String text -> {
                byte[] bytes = ("a" + text + "a").getBytes(UTF_8);
                yield StringValue.slice(bytes, 1, bytes.length - 1);
            }
            case Boolean bool -> BoolValue.of(bool);
            case Number number -> new IntValue(number.longValue());
            case List<?> items -> new ArrayValue(items.stream().map(Calls::value).toList());
            default -> throw new IllegalArgumentException(plain.toString());
        };
    }
}
