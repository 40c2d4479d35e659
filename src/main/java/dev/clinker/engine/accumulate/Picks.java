package dev.clinker.engine.accumulate;

import dev.clinker.record.ArrayValue;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code first}, {@code last}, {@code min_by} and {@code max_by}: the value of one record of each group. */
final class Picks implements Accumulator {
    /** Null if a record's place decides. */
    private final @Nullable Extremes keys;
    private final boolean takesLast;
    private @Nullable Value[] picked = {};
    private long pickedBytes;

    private Picks(@Nullable Extremes keys, boolean takesLast) {
        this.keys = keys;
        this.takesLast = takesLast;
    }

    static Picks first() {
        return new Picks(null, false);
    }

    static Picks last() {
        return new Picks(null, true);
    }

    static Picks by(Extremes keys) {
        return new Picks(keys, false);
    }

    @Override
    public void grow(int capacity) {
        picked = Arrays.copyOf(picked, capacity);
        if (keys != null) {
            keys.grow(capacity);
        }
    }

    @Override
    public void add(int group, Value[] arguments, int at) {
        offer(group, arguments[at], keys == null ? Value.NULL : arguments[at + 1]);
    }

    /** Null, or the value and the state of the keys. */
    @Override
    public Value save(int group) {
        Value value = picked[group];
        return value == null
                ? Value.NULL
                : new ArrayValue(List.of(value, keys == null ? Value.NULL : keys.save(group)));
    }

    @Override
    public void merge(int group, Value saved) {
        if (saved instanceof ArrayValue(List<Value> parts)) {
            offer(group, parts.getFirst(), parts.getLast());
        }
    }

    @Override
    public Value result(int group) {
        if (keys != null) {
            // Fails if the keys have no order between them.
            keys.result(group);
        }
        return Objects.requireNonNullElse(picked[group], Value.NULL);
    }

    @Override
    public long byteSize() {
        return (long) Long.BYTES * picked.length + pickedBytes + (keys == null ? 0 : keys.byteSize());
    }

    /** @param key a record's, or the saved state of several */
    private void offer(int group, Value value, Value key) {
        Value before = picked[group];
        if (keys == null ? takesLast || before == null : keys.isBeatenBy(group, key)) {
            picked[group] = Values.detach(value);
            pickedBytes += Values.retainedSize(value) - (before == null ? 0 : Values.retainedSize(before));
        }
        if (keys != null) {
            keys.merge(group, key);
        }
    }
}
