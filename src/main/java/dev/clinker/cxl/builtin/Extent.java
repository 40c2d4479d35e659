package dev.clinker.cxl.builtin;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.Map;

/**
 * How large a value is when written out. A part that it holds twice counts twice, so a value that doubles through
 * sharing is seen to grow.
 */
final class Extent {
    private final long enoughValues;
    private long values;
    private long textBytes;
    private int depth;

    private Extent(long enoughValues) {
        this.enoughValues = enoughValues;
    }

    /** Gives up soon after it has met more than {@code enoughValues} values. */
    static Extent of(Value value, long enoughValues) {
        Extent extent = new Extent(enoughValues);
        extent.add(value, 0);
        return extent;
    }

    /** Itself, and all that it holds at any depth. */
    long values() {
        return values;
    }

    /** The least that its strings, keys and floats take as text. Other values are always short. */
    long textBytes() {
        return textBytes;
    }

    /** The least that the whole takes as text. */
    long leastTextBytes() {
        return values + textBytes;
    }

    /** 0 for a value that is no container. */
    int depth() {
        return depth;
    }

    private void add(Value value, int level) {
        values++;
        if (value instanceof StringValue text) {
            textBytes += text.byteLength();
        } else if (value instanceof FloatValue number && number.digits() != null) {
            textBytes += number.digits().length();
        } else if (value instanceof FloatValue number && number.value() != 0) {
            // Text has no exponent, and so over three digits for each ten binary places.
            textBytes += Math.abs(Math.getExponent(number.value())) * 3L / 10;
        } else if (value instanceof ArrayValue array) {
            addItems(array, level + 1);
        } else if (value instanceof MapValue map) {
            addEntries(map, level + 1);
        }
    }

    private void addItems(ArrayValue array, int level) {
        depth = Math.max(depth, level);
        for (Value item : array.items()) {
            if (values > enoughValues) {
                return;
            }
            add(item, level);
        }
    }

    private void addEntries(MapValue map, int level) {
        depth = Math.max(depth, level);
        for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
            if (values > enoughValues) {
                return;
            }
            textBytes += entry.getKey().length();
            add(entry.getValue(), level);
        }
    }
}
