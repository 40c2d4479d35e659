package dev.clinker.format.edi.scope;

import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Rows in order: the first few at hand, and the rest in a spool. Once one is taken, all are before another is added.
 */
public final class RowQueue implements AutoCloseable {
    private static final int BYTES_AT_HAND = 128 * 1024;

    private final SpillSpace spill;
    private final Deque<Row> atHand = new ArrayDeque<>();
    private long bytesAtHand;
    private @Nullable Spool spool;
    private @Nullable RowCursor spooled;

    public RowQueue(SpillSpace spill) {
        this.spill = spill;
    }

    public void add(Row row) {
        if (bytesAtHand < BYTES_AT_HAND) {
            atHand.add(row);
            bytesAtHand += GatheredValues.bytes(row);
            return;
        }
        if (spool == null) {
            spool = spill.newSpool();
        }
        spool.add(row);
    }

    /** The first row, or null if there is none. */
    public @Nullable Row poll() throws IOException {
        Row row = atHand.poll();
        if (row == null && spool != null) {
            spooled = spooled == null ? spool.rows() : spooled;
            row = spooled.next();
        }
        if (row == null) {
            close();
        }
        return row;
    }

    /** Leaves it empty, and ready for more. */
    @Override
    public void close() {
        if (spool != null) {
            spool.close();
        }
        spool = null;
        spooled = null;
        atHand.clear();
        bytesAtHand = 0;
    }
}
