package dev.clinker.engine.flow;

import dev.clinker.record.Row;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;

/** Keeps rows in a spool, in input order. */
public final class RowSpooling implements Receiver {
    private final Step step;
    private final Spool spool;
    private final RowBuffer buffer;
    private boolean sealed;

    public RowSpooling(Step step, SpillSpace space, Spool spool) {
        this.step = step;
        this.spool = spool;
        this.buffer = new RowBuffer(space.codec(), step.borrowBuffer());
    }

    @Override
    public void accept(Row row) {
        int before = buffer.byteSize();
        buffer.add(row);
        step.buffered(buffer.byteSize() - before);
    }

    /** In place of a row, for a spool of plain bytes. */
    public void add(byte[] payload, int start, int end) {
        int before = buffer.byteSize();
        buffer.add(payload, start, end);
        step.buffered(buffer.byteSize() - before);
    }

    @Override
    public void seal() {
        sealed = true;
    }

    @Override
    public void commit() {
        spool.add(buffer);
        // After the last row, the array is worth more to the next chunk than let go.
        if (sealed) {
            buffer.rewind();
        } else {
            buffer.reset();
        }
    }
}
