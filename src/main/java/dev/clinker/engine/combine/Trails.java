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

/**
 * The layout of a <em>trail</em>: a joined row in the making, followed by the place of each record in it and by a note
 * if it came to nothing. Sorting trails by those places puts them in the order that a depth-first join meets them.
 */
final class Trails {
    private static final Value DEAD_END = BoolValue.TRUE;

    private final int driverStart;
    private final int driverEnd;
    private final DriverColumns kept;
    private final int driverPlace;
    private final int firstStepPlace;
    /** Holds null, {@link #DEAD_END}, or the number of the step that failed. */
    private final int note;

    Trails(CombineNode node, DriverColumns kept) {
        this.driverStart = node.joined().offset(node.driver());
        this.driverEnd = node.joined().offset(node.driver() + 1);
        this.kept = kept;
        this.driverPlace = node.joined().width();
        this.firstStepPlace = driverPlace + 1;
        this.note = firstStepPlace + node.steps().size();
    }

    /** From a key that {@link #writeKey} made. */
    static long driverPlace(SortCursor cursor) {
        return KeyEncoder.readLong(cursor.bytes(), cursor.keyStart());
    }

    static Row copy(Row trail) {
        return trail.withValues(trail.values().clone());
    }

    Row start(Row driver, long place) {
        Value[] values = new Value[note + 1];
        Arrays.fill(values, Value.NULL);
        kept.copy(driver, values);
        values[driverPlace] = new IntValue(place);
        return driver.withValues(values);
    }

    Row driver(Row trail) {
        return trail.withValues(Arrays.copyOfRange(trail.values(), driverStart, driverEnd));
    }

    boolean hasPlace(Row trail, int step) {
        return trail.get(firstStepPlace + step) instanceof IntValue;
    }

    /** After all others if it has none. */
    long place(Row trail, int step) {
        return trail.get(firstStepPlace + step) instanceof IntValue place ? place.value() : Long.MAX_VALUE;
    }

    /** Changes the trail, and takes back any failure that it had. */
    void setPlace(Row trail, int step, long place) {
        trail.values()[firstStepPlace + step] = new IntValue(place);
        trail.values()[note] = Value.NULL;
    }

    Row failedAt(Row trail, int step) {
        return noted(trail, new IntValue(step));
    }

    Row deadEnd(Row trail) {
        return noted(trail, DEAD_END);
    }

    boolean isDeadEnd(Row trail) {
        return trail.get(note) instanceof BoolValue;
    }

    /** The step that failed, or -1. */
    int failedStep(Row trail) {
        return trail.get(note) instanceof IntValue step ? (int) step.value() : -1;
    }

    void writeKey(ByteBuilder key, Row trail) {
        key.setLength(0);
        KeyEncoder.appendLong(key, ((IntValue) trail.get(driverPlace)).value());
        for (int position = firstStepPlace; position < note; position++) {
            KeyEncoder.append(key, trail.get(position), Kind.INT);
        }
    }

    private Row noted(Row trail, Value what) {
        Row copy = copy(trail);
        copy.values()[note] = what;
        return copy;
    }
}
