package dev.clinker.cxl.builtin;

import dev.clinker.cxl.builtin.Parameter.Trait;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;

/** Methods of every value. */
final class AnyMethods {
    static final Family FAMILY = Family.of("Any value", "These go by the value at hand, whatever its column's type.",
            Builtin.method(Kinds.ANY, "is_null").seesNull()
                    .returns(Type.BOOL)
                    .doc("Whether the value is null.")
                    .example("null.is_null()", "true")
                    .implementedBy((WorkMeter work, Value value) -> BoolValue.of(value instanceof NullValue)),
            Builtin.method(Kinds.ANY, "is_empty").seesNull()
                    .returns(Type.BOOL)
                    .doc("Whether the value is null, `''` or `[]`. A map is never empty in this sense.")
                    .example("''.is_empty()", "true")
                    .example("' '.is_empty()", "false")
                    .implementedBy((WorkMeter work, Value value) -> BoolValue.of(isEmpty(value))),
            Builtin.method(Kinds.ANY, "type_of").seesNull()
                    .returns(Type.STRING)
                    .doc("The name of the value's type, or `'null'`. A date_time gives `datetime`.")
                    .example("[1, 2.5][1].type_of()", "'float'")
                    .implementedBy((WorkMeter work, Value value) -> typeOf(value)),
            Builtin.method(Kinds.ANY, "catch").seesNull()
                    .parameter(Parameter.of("fallback", Kinds.ANY).with(Trait.TAKES_NULL))
                    .returns("the type of either", (self, arguments) -> eitherType(self, arguments.getFirst()))
                    .doc("`fallback` in place of null. Unlike `??` it always evaluates `fallback`. It stops no error.")
                    .example("'n/a'.try_int().catch(0)", "0")
                    .implementedBy(
                            (WorkMeter work, Value value, Value other) -> value instanceof NullValue ? other : value),
            Builtin.method(Kinds.ANY, "null_if")
                    .parameter(Parameter.of("marker", Kinds.ANY).with(Trait.TAKES_NULL).with(Trait.COMPARED))
                    .returns("the receiver's type, or null", (self, arguments) -> self.orNull())
                    .doc("Null in place of a value that is `== marker`. A null `marker` changes nothing.")
                    .example("'N/A'.null_if('N/A')", "null")
                    .implementedBy(AnyMethods::nullIf),
            Builtin.method(Kinds.ANY, "is_in")
                    .parameter(Parameter.of("choices", Kinds.ARRAY))
                    .returns(Type.BOOL)
                    .doc("Whether the value is `==` to one of `choices`. Those written in place must suit its type.")
                    .example("'NO'.is_in(['DK', 'NO', 'SE'])", "true")
                    .implementedBy(AnyMethods::isIn),
            Builtin.method(Kinds.ANY, "debug").seesNull()
                    .parameter(Parameter.string("label").optional(StringValue.EMPTY))
                    .returnsReceiversType()
                    .doc("The value itself, which also goes to the job's warnings under `label`, even if it is null.")
                    .example("(6 * 7).debug('total')", "42")
                    .implementedBy(AnyMethods::debug));

    private AnyMethods() {}

    private static boolean isEmpty(Value value) {
        return value instanceof NullValue
                || (value instanceof StringValue text && text.isEmpty())
                || (value instanceof ArrayValue array && array.items().isEmpty());
    }

    private static Value typeOf(Value value) {
        return StringValue.of(value instanceof DateTimeValue ? "datetime" : value.kind().toString());
    }

    private static Type eitherType(Type receiver, Type fallback) {
        Kind kind = receiver.or(fallback).kind();
        return new Type(kind, receiver.nullable() && fallback.nullable());
    }

    private static Value nullIf(WorkMeter work, Value value, Value marker) {
        return work.equal(value, marker) ? Value.NULL : value;
    }

    private static Value isIn(WorkMeter work, Value value, ArrayValue choices) {
        for (Value choice : choices.items()) {
            work.charge(1);
            if (work.equal(value, choice)) {
                return BoolValue.TRUE;
            }
        }
        return BoolValue.FALSE;
    }

    private static Value debug(WorkMeter work, Value value, StringValue label) {
        work.debug(() -> (label.isEmpty() ? "" : work.excerpt(label) + ": ") + work.excerpt(value));
        return value;
    }
}
