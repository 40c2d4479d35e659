package dev.clinker.format.convert;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.JsonValues;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.List;

/** A value as a file holds it, for a reader that must keep it before it knows the column. A number keeps its digits. */
public sealed interface RawValue {
    /** The value in an {@code any} column or an undeclared field. */
    default Value untyped() {
        return switch (this) {
            case Plain(Value value) -> value;
            case Digits(StringValue digits) -> JsonValues.number(digits);
            case Items(List<RawValue> items) -> new ArrayValue(items.stream().map(RawValue::untyped).toList());
        };
    }

    /** Text, null, a bool, a map, or a value that its file has typed. */
    record Plain(Value value) implements RawValue {
        public static final Plain NULL = new Plain(Value.NULL);
    }

    /** A number as JSON writes one. */
    record Digits(StringValue digits) implements RawValue {}

    /** An array, or the occurrences of a repeated field. */
    record Items(List<RawValue> items) implements RawValue {}
}
