package dev.clinker.engine.combine;

import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The layout of a <em>partial row</em>: a joined row in the making, followed by the ordinal of each record in it and by
 * a note if it came to nothing. Sorting partial rows by those ordinals puts them in the order that a depth-first join
 * meets them.
 */
final class PartialRows {
    private static final Value DEAD_END = BoolValue.TRUE;

    private final int driverStart;
    private final int driverEnd;
    private final IntPredicate isLive;
    private final int driverOrdinal;
    private final int firstStepOrdinal;
    /** Holds null, {@link #DEAD_END}, or the number of the step that failed. */
    private final int note;

    /** @param isLive says, by position in the driver, which of its columns must wait on disk */
    PartialRows(CombineNode node, IntPredicate isLive) {
        this.driverStart = node.joined().offset(node.driver());
        this.driverEnd = node.joined().offset(node.driver() + 1);
        this.isLive = isLive;
        this.driverOrdinal = node.joined().width();
        this.firstStepOrdinal = driverOrdinal + 1;
        this.note = firstStepOrdinal + node.steps().size();
    }

    /** From a key that {@link #writeKey} made. */
    static long driverOrdinal(SortCursor cursor) {
        return KeyEncoder.readLong(cursor.bytes(), cursor.keyStart());
    }

    static Row copy(Row partial) {
        return partial.withValues(partial.values().clone());
    }

    Row start(Row driver, long ordinal) {
        Value[] values = new Value[note + 1];
        Arrays.fill(values, Value.NULL);
        for (int position = 0; position < driverEnd - driverStart; position++) {
            values[driverStart + position] = isLive.test(position) ? driver.get(position) : Value.NULL;
        }
        values[driverOrdinal] = new IntValue(ordinal);
        return driver.withValues(values);
    }

    Row driver(Row partial) {
        return partial.withValues(Arrays.copyOfRange(partial.values(), driverStart, driverEnd));
    }

    boolean hasOrdinal(Row partial, int step) {
        return partial.get(firstStepOrdinal + step) instanceof IntValue;
    }

    /** After all others if it has none. */
    long ordinal(Row partial, int step) {
        return partial.get(firstStepOrdinal + step) instanceof IntValue ordinal ? ordinal.value() : Long.MAX_VALUE;
    }

    /** Changes the partial row, and takes back any failure that it had. */
    void setOrdinal(Row partial, int step, long ordinal) {
        partial.values()[firstStepOrdinal + step] = new IntValue(ordinal);
        partial.values()[note] = Value.NULL;
    }

    Row failedAt(Row partial, int step) {
        return noted(partial, new IntValue(step));
    }

    Row deadEnd(Row partial) {
        return noted(partial, DEAD_END);
    }

    boolean isDeadEnd(Row partial) {
        return partial.get(note) instanceof BoolValue;
    }

    /** The step that failed, or -1. */
    int failedStep(Row partial) {
        return partial.get(note) instanceof IntValue step ? (int) step.value() : -1;
    }

    void writeKey(ByteBuilder key, Row partial) {
        key.setLength(0);
        KeyEncoder.appendLong(key, ((IntValue) partial.get(driverOrdinal)).value());
        for (int position = firstStepOrdinal; position < note; position++) {
            KeyEncoder.append(key, partial.get(position), Kind.INT);
        }
    }

    private Row noted(Row partial, Value what) {
        Row copy = copy(partial);
        copy.values()[note] = what;
        return copy;
    }
}
