package dev.clinker.cxl.builtin;

import dev.clinker.record.Arithmetic;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Methods of arrays that take no closure. */
final class ArrayMethods {
    private static final int STEPS_PER_FLOAT_SUMMED = 8;

    static final Family FAMILY = Family.of("Arrays", "No method changes an array: each gives a new one.",
            Builtin.method(Kinds.ARRAY, "length")
                    .returns(Type.INT)
                    .doc("How many elements there are, nulls included.")
                    .example("[7, null].length()", "2")
                    .implementedBy((WorkMeter work, ArrayValue array) -> new IntValue(array.items().size())),
            Builtin.method(Kinds.ARRAY, "join")
                    .parameter(Parameter.string("separator"))
                    .returns(Type.STRING)
                    .doc("The elements as `to_string` spells them, with `separator` between. A null is empty.")
                    .example("['a', null, 3].join('-')", "'a--3'")
                    .implementedBy(ArrayMethods::join),
            Builtin.method(Kinds.ARRAY, "remove")
                    .parameter(Parameter.integer("index"))
                    .returns(Type.ARRAY)
                    .doc("Without the element at `index`, if there is one.")
                    .example("['a', 'b', 'c'].remove(1)", "['a', 'c']")
                    .implementedBy(ArrayMethods::remove),
            Builtin.method(Kinds.ARRAY, "sum")
                    .returns(Type.NUMERIC.orNull())
                    .doc("The total of the elements that are not null, or null if there are none. It is exact until"
                            + " the end, so their order does not matter.")
                    .example("[4, null, 0.5].sum()", "4.5")
                    .implementedBy(ArrayMethods::sum),
            Builtin.method(Kinds.ARRAY, "sort")
                    .returns(Type.ARRAY)
                    .doc("From least to greatest, then the nulls; equal elements keep their order. The record fails if"
                            + " `<` cannot compare two of them.")
                    .example("[10, null, 2.5].sort()", "[2.5, 10, null]")
                    .implementedBy(ArrayMethods::sort),
            Builtin.method(Kinds.ARRAY, "unique")
                    .returns(Type.ARRAY)
                    .doc("Without any element that is `==` to an earlier one.")
                    .example("[1, 'a', 1.0].unique()", "[1, 'a']")
                    .implementedBy(ArrayMethods::unique));

    private ArrayMethods() {}

    private static Value join(WorkMeter work, ArrayValue array, StringValue separator) {
        ByteBuilder out = new ByteBuilder();
        StringValue before = StringValue.EMPTY;
        for (Value item : array.items()) {
            work.appendText(out, before);
            work.appendText(out, item);
            before = separator;
        }
        return work.string(out);
    }

    private static Value remove(WorkMeter work, ArrayValue array, IntValue index) {
        if (index.value() < 0 || index.value() >= array.items().size()) {
            return array;
        }
        List<Value> rest = work.copyOf(array);
        rest.remove((int) index.value());
        return work.array(rest);
    }

    private static Value sum(WorkMeter work, ArrayValue array) {
        BigDecimal total = BigDecimal.ZERO;
        // The first element of the widest kind so far.
        Value widest = Value.NULL;
        for (Value item : array.items()) {
            work.charge(1);
            if (item instanceof NullValue) {
                continue;
            }
            checkSummable(widest, item);
            widest = widest instanceof NullValue || widest instanceof IntValue ? item : widest;
            total = total.add(item instanceof FloatValue number
                    ? new BigDecimal(number.value())
                    : Arithmetic.widenToDecimal(item).toBigDecimal());
            if (widest instanceof FloatValue) {
                work.charge(STEPS_PER_FLOAT_SUMMED + total.unscaledValue().bitLength() / Long.SIZE);
            }
        }
        return widest instanceof NullValue ? widest : asKindOf(widest, total);
    }

    private static void checkSummable(Value earlier, Value item) {
        if (!item.kind().isNumber()) {
            throw new RecordFailure("`sum` needs numbers, but found " + Values.describe(item)).withValue(item);
        }
        if (!Values.canEqual(earlier.kind(), item.kind())) {
            throw new RecordFailure("`sum` cannot add " + Values.describe(item) + " to " + Values.describe(earlier)
                    + "; convert one with `to_decimal()` or `to_float()`").withValue(item);
        }
    }

    private static Value asKindOf(Value widest, BigDecimal total) {
        if (widest instanceof FloatValue) {
            return new FloatValue(Arithmetic.finite(total.doubleValue()));
        }
        if (widest instanceof DecimalValue) {
            return Decimals.fit(total);
        }
        if (total.unscaledValue().bitLength() >= Long.SIZE) {
            throw new RecordFailure("int overflow: the sum `" + total + "` does not fit in 64 bits");
        }
        return new IntValue(total.longValue());
    }

    private static Value sort(WorkMeter work, ArrayValue array) {
        List<Value> items = work.copyOf(array);
        items.removeIf(NullValue.class::isInstance);
        checkOrdered(items);
        items.sort((left, right) -> {
            work.charge(1);
            return work.compare(left, right);
        });
        while (items.size() < array.items().size()) {
            items.add(Value.NULL);
        }
        return work.array(items);
    }

    /** A sort need not compare every pair: an int may keep a decimal and a float apart. */
    private static void checkOrdered(List<Value> items) {
        Value widest = Value.NULL;
        for (Value item : items) {
            if (!(widest instanceof NullValue) && !Values.haveOrder(widest, item)) {
                throw Values.incomparable(widest, item);
            }
            widest = widest instanceof NullValue || widest instanceof IntValue ? item : widest;
        }
    }

    private static Value unique(WorkMeter work, ArrayValue array) {
        work.chargeFor(array);
        Set<Key> seen = new HashSet<>();
        List<Value> firsts = new ArrayList<>();
        for (Value item : array.items()) {
            if (seen.add(new Key(item))) {
                work.checkItems(firsts.size());
                firsts.add(item);
            }
        }
        return work.array(firsts);
    }

    private record Key(Value value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Values.equal(value, key.value);
        }

        @Override
        public int hashCode() {
            return Long.hashCode(Values.hash(value));
        }
    }
}
