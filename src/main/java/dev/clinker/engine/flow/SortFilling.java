package dev.clinker.engine.flow;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.SortBuffer;
import dev.clinker.spill.SpillSpace;

/** A receiver that puts records in a sort. The worker sorts its own chunk. */
public abstract class SortFilling implements Receiver {
    protected final Step step;
    private final ExternalSort sort;
    private final SortBuffer buffer;
    private final ByteBuilder key = new ByteBuilder();
    private final ByteBuilder payload = new ByteBuilder();

    protected SortFilling(Step step, SpillSpace space, ExternalSort sort) {
        this.step = step;
        this.sort = sort;
        this.buffer = new SortBuffer(space.codec(), step.borrowBuffer());
    }

    /** An empty builder for the next record's key. */
    protected final ByteBuilder newKey() {
        key.setLength(0);
        return key;
    }

    /** An empty builder for what {@link #addPayload} adds. */
    protected final ByteBuilder newPayload() {
        payload.setLength(0);
        return payload;
    }

    protected final void addRow(Row row) {
        int before = buffer.byteSize();
        buffer.add(key, row);
        step.buffered(buffer.byteSize() - before);
    }

    protected final void addPayload() {
        int before = buffer.byteSize();
        buffer.add(key, payload.array(), 0, payload.length());
        step.buffered(buffer.byteSize() - before);
    }

    @Override
    public void seal() {
        buffer.sort();
    }

    @Override
    public void commit() {
        key.clear();
        payload.clear();
        sort.add(buffer);
    }
}
