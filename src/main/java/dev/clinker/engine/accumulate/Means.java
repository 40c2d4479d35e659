package dev.clinker.engine.accumulate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Value;
import java.util.List;

/** {@code avg}. */
final class Means implements Accumulator {

    private final Sums sums = new Sums();
    private final Counts counts = new Counts(true);

    @Override
    public void grow(int capacity) {
        sums.grow(capacity);
        counts.grow(capacity);
    }

    @Override
    public void add(int group, Value[] arguments, int at) {
        sums.add(group, arguments, at);
        counts.add(group, arguments, at);
    }

    @Override
    public void addAll(int[] groups, Selection rows, Vector[] arguments, int at, int count) {
        sums.addAll(groups, rows, arguments, at, count);
        counts.addAll(groups, rows, arguments, at, count);
    }

    @Override
    public Value save(int group) {
        return new ArrayValue(List.of(sums.save(group), counts.save(group)));
    }

    @Override
    public void merge(int group, Value saved) {
        List<Value> parts = ((ArrayValue) saved).items();
        sums.merge(group, parts.getFirst());
        counts.merge(group, parts.getLast());
    }

    @Override
    public Value result(int group) {
        return Arithmetic.divide(sums.fractionalResult(group), counts.result(group));
    }

    @Override
    public long byteSize() {
        return sums.byteSize() + counts.byteSize();
    }
}
