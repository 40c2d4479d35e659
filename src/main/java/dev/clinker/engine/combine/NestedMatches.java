package dev.clinker.engine.combine;

import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds matches as they are asked for, depth first, with all candidates at hand. Belongs to one thread. */
final class NestedMatches implements Matches {
    private final boolean pads;
    private final int driverStart;
    private final int driverEnd;
    private final Level[] levels;
    private final Value[] values;
    private Row joined;
    private int depth;

    /** @param cursors gives each step's cursor */
    NestedMatches(CombineNode node, List<JoinProbe> joinProbes, IntFunction<JoinProbe.Cursor> cursors) {
        this.pads = node.rules().onMiss() != CombineNode.OnMiss.SKIP;
        this.driverStart = node.joined().offset(node.driver());
        this.driverEnd = node.joined().offset(node.driver() + 1);
        this.levels = new Level[joinProbes.size()];
        Arrays.setAll(levels, step -> new Level(joinProbes.get(step), cursors.apply(step)));
        this.values = new Value[node.joined().width()];
        Arrays.fill(values, Value.NULL);
        this.joined = Row.of(values);
    }

    /** Turns to the next driver record. */
    Matches of(Row record) {
        System.arraycopy(record.values(), 0, values, driverStart, driverEnd - driverStart);
        joined = record.withValues(values);
        return this;
    }

    @Override
    public Row driver() {
        return joined.withValues(Arrays.copyOfRange(values, driverStart, driverEnd));
    }

    @Override
    public void rewind() {
        depth = 0;
        levels[0].enter();
    }

    @Override
    public @Nullable Row next() {
        while (depth >= 0) {
            if (!levels[depth].advance()) {
                depth--;
            } else if (depth == levels.length - 1) {
                return joined;
            } else {
                levels[++depth].enter();
            }
        }
        return null;
    }

    @Override
    public int missingStep() {
        for (int step = 0; step < levels.length; step++) {
            if (!levels[step].matched) {
                return step;
            }
        }
        return NONE_MISSING;
    }

    private final class Level {
        private final JoinProbe joinProbe;
        private final JoinProbe.Cursor cursor;
        private boolean canMatch;
        private boolean matched;
        private boolean exhausted;

        Level(JoinProbe joinProbe, JoinProbe.Cursor cursor) {
            this.joinProbe = joinProbe;
            this.cursor = cursor;
        }

        void enter() {
            matched = false;
            exhausted = false;
            canMatch = joinProbe.aim(joined);
            if (canMatch) {
                cursor.start();
            }
        }

        /** Writes this step's next part of the joined row, if it has one. */
        boolean advance() {
            if (exhausted) {
                return false;
            }
            if (canMatch && cursor.advance(joined)) {
                matched = true;
                return true;
            }
            exhausted = true;
            joinProbe.pad(joined);
            return pads && !matched;
        }
    }
}
