package dev.clinker.cxl.eval;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.Carried;
import dev.clinker.record.NullValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The carried fields of the record at hand, for {@code distinct} to compare. Their order in the file does
 * not count, and a field that is null is the same as one that is absent.
 */
public final class CarriedKey {
    private Carried carried = Carried.NONE;
    /** The names that {@link #fields} were sorted from. */
    private List<String> names = List.of();
    private List<Field> fields = List.of();

    private record Field(StringValue name, int position) {}

    void turnTo(Carried next) {
        carried = next;
    }

    /** The key, followed by {@link #of} the record at hand. */
    Value[] after(Value[] key) {
        return ArrayUtils.add(key, of(carried));
    }

    /** An array of each name and its value, in the order of the names; null if there are none. */
    @SuppressWarnings("ReferenceEquality") // Rows with the same names share one list, and a miss costs only time.
    public Value of(Carried carried) {
        if (carried.isEmpty()) {
            return Value.NULL;
        }
        if (carried.names() != names) {
            names = carried.names();
            fields = IntStream.range(0, names.size()).boxed()
                    .sorted(Comparator.comparing(names::get))
                    .map(position -> new Field(StringValue.of(names.get(position)), position))
                    .toList();
        }
        List<Value> items = new ArrayList<>(2 * fields.size());
        for (Field field : fields) {
            Value value = carried.values()[field.position()];
            if (!(value instanceof NullValue)) {
                items.add(field.name());
                items.add(value);
            }
        }
        return items.isEmpty() ? Value.NULL : new ArrayValue(items);
    }
}
