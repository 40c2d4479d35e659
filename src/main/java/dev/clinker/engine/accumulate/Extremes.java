package dev.clinker.engine.accumulate;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code min} and {@code max}. An int, a date or a compact decimal is kept as a long, and a form that says which. */
final class Extremes implements Accumulator {

    private static final int EMPTY = 0;
    private static final int OBJECT = 1;
    private static final int INT = 2;
    private static final int DATE = 3;
    /** To which the scale is added. */
    private static final int DECIMAL = 4;

    /** That of a comparison which a better value wins. */
    private final int sign;
    private byte[] forms = {};
    private long[] numbers = {};
    private @Nullable Value[] objects = {};
    /** Which kinds each group has met, a bit for each. */
    private short[] kinds = {};
    private long objectBytes;

    private Extremes(int sign) {
        this.sign = sign;
    }

    static Extremes least() {
        return new Extremes(-1);
    }

    static Extremes greatest() {
        return new Extremes(1);
    }

    @Override
    public void grow(int capacity) {
        forms = Arrays.copyOf(forms, capacity);
        numbers = Arrays.copyOf(numbers, capacity);
        kinds = Arrays.copyOf(kinds, capacity);
    }

    @Override
    public void add(int group, Value[] arguments, int at) {
        add(group, arguments[at]);
    }

    @Override
    public void addAll(int[] groups, Selection rows, Vector[] arguments, int at, int count) {
        Vector values = arguments[at];
        int flatForm = switch (values.kind()) {
            case INT -> INT;
            case DATE -> DATE;
            case DECIMAL -> DECIMAL;
            default -> OBJECT;
        };
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            int tag = values.tags()[row];
            if (flatForm != OBJECT && tag >= 0 && forms[groups[row]] == flatForm + tag) {
                improve(groups[row], values.longs()[row]);
            } else {
                add(groups[row], values.get(row));
            }
        }
    }

    /** The best value, and with it the kinds if there were several. */
    @Override
    public Value save(int group) {
        Value best = best(group);
        return Integer.bitCount(kinds[group]) <= 1 ? best : new ArrayValue(List.of(best, new IntValue(kinds[group])));
    }

    @Override
    public void merge(int group, Value saved) {
        if (saved instanceof ArrayValue(List<Value> parts)) {
            add(group, parts.getFirst());
            kinds[group] = (short) (kinds[group] | ((IntValue) parts.getLast()).value());
        } else {
            add(group, saved);
        }
    }

    @Override
    public Value result(int group) {
        if (Integer.bitCount(kinds[group]) > 1) {
            checkOrder(kinds[group]);
        }
        return best(group);
    }

    @Override
    public long byteSize() {
        return (Long.BYTES + Short.BYTES + 1L) * forms.length + (long) Long.BYTES * objects.length + objectBytes;
    }

    /** Whether a value, or the best of a saved state, would become the group's best. */
    boolean isBeatenBy(int group, Value rival) {
        Value value = rival instanceof ArrayValue(List<Value> saved) ? saved.getFirst() : rival;
        if (value instanceof NullValue || forms[group] == EMPTY) {
            return !(value instanceof NullValue);
        }
        Value best = best(group);
        return Values.haveOrder(value, best) && Integer.signum(Values.compare(value, best)) == sign;
    }

    private void add(int group, Value value) {
        if (value instanceof IntValue whole) {
            offer(group, value, INT, whole.value());
        } else if (value instanceof DateValue date) {
            offer(group, value, DATE, date.epochDay());
        } else if (value instanceof DecimalValue decimal && decimal.isCompact()) {
            offer(group, value, DECIMAL + decimal.scale(), decimal.coefficient());
        } else if (!(value instanceof NullValue)) {
            offer(group, value, OBJECT, 0);
        }
    }

    private void offer(int group, Value value, int form, long number) {
        if (form == forms[group] && form != OBJECT) {
            improve(group, number);
            return;
        }
        kinds[group] = (short) (kinds[group] | bitOf(value.kind()));
        if (isBeatenBy(group, value)) {
            if (form == OBJECT || forms[group] == OBJECT) {
                keep(group, form == OBJECT ? Values.detach(value) : Value.NULL);
            }
            forms[group] = (byte) form;
            numbers[group] = number;
        }
    }

    /** For a number of the form that the group has. */
    private void improve(int group, long number) {
        numbers[group] = sign < 0 ? Math.min(numbers[group], number) : Math.max(numbers[group], number);
    }

    private void keep(int group, Value value) {
        if (group >= objects.length) {
            objects = Arrays.copyOf(objects, forms.length);
        }
        Value before = objects[group];
        objectBytes += Values.retainedSize(value) - (before == null ? 0 : Values.retainedSize(before));
        objects[group] = value;
    }

    private Value best(int group) {
        return switch (forms[group]) {
            case EMPTY -> Value.NULL;
            case OBJECT -> Objects.requireNonNull(objects[group]);
            case INT -> new IntValue(numbers[group]);
            case DATE -> new DateValue((int) numbers[group]);
            default -> DecimalValue.of(numbers[group], forms[group] - DECIMAL);
        };
    }

    private void checkOrder(int bits) {
        List<Kind> met = Stream.of(Kind.values()).filter(kind -> (bits & bitOf(kind)) != 0).toList();
        for (Kind one : met) {
            for (Kind other : met) {
                if (!Values.canOrder(one, other)) {
                    throw new RecordFailure("`%s` cannot compare %s values with %s values; convert them to one type"
                            .formatted(sign < 0 ? "min" : "max", one, other));
                }
            }
        }
    }

    @SuppressWarnings("EnumOrdinal") // The bits never outlive the job.
    private static int bitOf(Kind kind) {
        return 1 << kind.ordinal();
    }
}
