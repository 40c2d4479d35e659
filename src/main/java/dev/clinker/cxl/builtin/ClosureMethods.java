package dev.clinker.cxl.builtin;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;

/** Methods that run a closure on the elements of an array. */
final class ClosureMethods {
    private static final Parameter CONDITION = Parameter.closure("condition", Kinds.BOOL);
    private static final Parameter RESULT = Parameter.closure("result", Kinds.ANY);

    static final Family FAMILY = Family.of("Arrays, with a closure",
            "The closure runs on each element in turn, which it calls `it`. A condition that gives null is not met.",
            Builtin.method(Kinds.ARRAY, "filter")
                    .parameter(CONDITION)
                    .returns(Type.ARRAY)
                    .doc("The elements that meet the condition.")
                    .example("[5, null, 20].filter(it => it > 9)", "[20]")
                    .implementedBy(ClosureMethods::filter),
            Builtin.method(Kinds.ARRAY, "map")
                    .parameter(RESULT)
                    .returns(Type.ARRAY)
                    .doc("The result for each element.")
                    .example("[5, 20].map(it => it * 2)", "[10, 40]")
                    .implementedBy(ClosureMethods::map),
            Builtin.method(Kinds.ARRAY, "flat_map")
                    .parameter(RESULT)
                    .returns(Type.ARRAY)
                    .doc("As `map`, but a result that is an array gives its elements, and a null gives none.")
                    .example("['a b', 'c'].flat_map(it => it.split(' '))", "['a', 'b', 'c']")
                    .implementedBy(ClosureMethods::flatMap),
            Builtin.method(Kinds.ARRAY, "find")
                    .parameter(CONDITION)
                    .returns(Type.ANY)
                    .doc("The first element that meets the condition, or null. Later ones are not looked at.")
                    .example("[5, 20, 30].find(it => it > 9)", "20")
                    .implementedBy(ClosureMethods::find),
            Builtin.method(Kinds.ARRAY, "any")
                    .parameter(CONDITION)
                    .returns(Type.BOOL)
                    .doc("Whether some element meets the condition. Later ones are not looked at.")
                    .example("[5, 20].any(it => it < 0)", "false")
                    .implementedBy(ClosureMethods::any));

    private ClosureMethods() {}

    private static Value filter(WorkMeter work, ArrayValue array, Closure condition) {
        List<Value> kept = new ArrayList<>();
        for (Value item : array.items()) {
            if (meets(item, condition)) {
                kept.add(item);
            }
        }
        return work.array(kept);
    }

    private static Value map(WorkMeter work, ArrayValue array, Closure closure) {
        List<Value> results = work.copyOf(array);
        results.replaceAll(closure::apply);
        return work.array(results);
    }

    private static Value flatMap(WorkMeter work, ArrayValue array, Closure closure) {
        List<Value> results = new ArrayList<>();
        for (Value item : array.items()) {
            Value result = closure.apply(item);
            if (result instanceof ArrayValue several) {
                work.checkItems((long) results.size() + several.items().size());
                results.addAll(several.items());
            } else if (!(result instanceof NullValue)) {
                work.checkItems(results.size());
                results.add(result);
            }
        }
        return work.array(results);
    }

    private static Value find(WorkMeter work, ArrayValue array, Closure condition) {
        int index = firstThatMeets(array, condition);
        return index < 0 ? Value.NULL : array.items().get(index);
    }

    private static Value any(WorkMeter work, ArrayValue array, Closure condition) {
        return BoolValue.of(firstThatMeets(array, condition) >= 0);
    }

    private static int firstThatMeets(ArrayValue array, Closure condition) {
        for (int i = 0; i < array.items().size(); i++) {
            if (meets(array.items().get(i), condition)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean meets(Value item, Closure condition) {
        return condition.apply(item) instanceof BoolValue bool && bool.value();
    }
}
