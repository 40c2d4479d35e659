package dev.clinker.engine.accumulate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Value;
import java.util.Arrays;

/** {@code count}. */
final class Counts implements Accumulator {

    private final boolean hasArgument;
    private long[] counts = {};

    Counts(boolean hasArgument) {
        this.hasArgument = hasArgument;
    }

    @Override
    public void grow(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    public void add(int group, Value[] arguments, int at) {
        if (!hasArgument || !(arguments[at] instanceof NullValue)) {
            counts[group]++;
        }
    }

    @Override
    public void addAll(int[] groups, Selection rows, Vector[] arguments, int at, int count) {
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            counts[groups[row]] += hasArgument && arguments[at].isNull(row) ? 0 : 1;
        }
    }

    @Override
    public Value save(int group) {
        return result(group);
    }

    @Override
    public void merge(int group, Value saved) {
        counts[group] += ((IntValue) saved).value();
    }

    @Override
    public IntValue result(int group) {
        return new IntValue(counts[group]);
    }

    @Override
    public long byteSize() {
        return (long) Long.BYTES * counts.length;
    }
}
