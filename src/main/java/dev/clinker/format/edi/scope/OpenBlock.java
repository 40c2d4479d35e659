package dev.clinker.format.edi.scope;

import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An open block, as a station on the way of the rows inside it. */
final class OpenBlock {
    private static final int SUMMARY = -3;
    private static final int HEADER = -2;
    private static final int[] NO_COLUMNS = {};

    private final int level;
    private final BlockColumns answers;
    private final SpillSpace spill;
    private final @Nullable OpenBlock next;

    /** The answers of the blocks between this one and {@link #next}, which no longer change. */
    private final Value @Nullable [] passedOver;

    /** Null until a row has to wait, which in most blocks none does. */
    private @Nullable RowQueue waiting;
    private int[] lateColumns;
    private Value key = Value.NULL;
    private boolean hasInner;
    private boolean isLoop;
    private boolean holdsRows;

    /**
     * @param lateColumns those that a segment may still answer after rows inside the block are finished
     * @param outer where its rows go on to; null if nowhere
     */
    private OpenBlock(int level, BlockColumns answers, int[] lateColumns, @Nullable OpenBlock outer, SpillSpace spill) {
        this.level = level;
        this.answers = answers;
        this.lateColumns = lateColumns;
        this.spill = spill;
        // Skipping the settled blocks keeps a row's way short, however deep they nest.
        if (outer != null && outer.isSettled()) {
            Value[] settled = outer.answers.values().clone();
            outer.fill(settled);
            this.passedOver = settled;
            this.next = outer.next;
        } else {
            this.passedOver = null;
            this.next = outer;
        }
    }

    /** The last block on every row's way. */
    static OpenBlock summary(BlockColumns answers, int[] lateColumns, SpillSpace spill) {
        return new OpenBlock(SUMMARY, answers, lateColumns, null, spill);
    }

    static OpenBlock header(BlockColumns answers, OpenBlock summary) {
        return new OpenBlock(HEADER, answers, NO_COLUMNS, summary, summary.spill);
    }

    /** Opens a block in this one, which from now on only late segments join. */
    OpenBlock inner(int innerLevel, BlockColumns innerAnswers, int[] innerLateColumns) {
        hasInner |= innerLevel == level + 1;
        return new OpenBlock(innerLevel, innerAnswers, innerLateColumns, this, spill);
    }

    /** Opens a hidden loop in this block, which counts as of its level. */
    OpenBlock loop(BlockColumns loopAnswers) {
        OpenBlock loop = new OpenBlock(level, loopAnswers, NO_COLUMNS, this, spill);
        loop.isLoop = true;
        return loop;
    }

    boolean isLoop() {
        return isLoop;
    }

    /** Makes rows wait here, since the segments after them still join this block. */
    void holdRows() {
        holdsRows = true;
    }

    /** When ordinary segments no longer join it. */
    void stopHolding(RowQueue finished) throws IOException {
        if (holdsRows) {
            holdsRows = false;
            release(finished);
        }
    }

    boolean isSummary() {
        return level == SUMMARY;
    }

    int level() {
        return level;
    }

    BlockColumns answers() {
        return answers;
    }

    /** What the blocks nested in this one know it by. */
    Value key() {
        return key;
    }

    void setKey(Value value) {
        key = value;
    }

    /** Whether a block of the next level has opened in it. */
    boolean hasInner() {
        return hasInner;
    }

    /** Fills in a row and sends it on, or holds it until that can be done. */
    void pass(Row row, RowQueue finished) {
        if (!isSettled()) {
            waiting = waiting == null ? new RowQueue(spill) : waiting;
            waiting.add(row);
            return;
        }
        fill(row.values());
        if (next == null) {
            finished.add(row);
        } else {
            next.pass(row, finished);
        }
    }

    /** Sends on the rows that wait, if nothing can change them any more. */
    void release(RowQueue finished) throws IOException {
        RowQueue rows = waiting;
        if (rows != null && isSettled()) {
            for (Row row = rows.poll(); row != null; row = rows.poll()) {
                pass(row, finished);
            }
        }
    }

    void close(RowQueue finished) throws IOException {
        lateColumns = NO_COLUMNS;
        holdsRows = false;
        release(finished);
    }

    void discard() {
        if (waiting != null) {
            waiting.close();
        }
    }

    private boolean isSettled() {
        return !holdsRows && answers.areFinal(lateColumns);
    }

    private void fill(Value[] row) {
        Value[] own = answers.values();
        for (int column = 0; column < row.length; column++) {
            if (GatheredValues.isOpen(row[column])) {
                row[column] = passedOver != null && GatheredValues.isOpen(own[column])
                        ? passedOver[column]
                        : own[column];
            }
        }
    }
}
