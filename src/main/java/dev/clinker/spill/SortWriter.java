package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;

/** Adds to an {@link ExternalSort} one record at a time, for records that only the job's thread can make. */
public final class SortWriter {

    private final ExternalSort sort;
    private final SortBuffer buffer;
    private final int runBytes;

    public SortWriter(SpillSpace space, ExternalSort sort) {
        this(space, sort, space.blockSize());
    }

    /** @param runBytes how much to sort at a time, which is held outside the budget */
    public SortWriter(SpillSpace space, ExternalSort sort, int runBytes) {
        this.sort = sort;
        this.buffer = new SortBuffer(space.codec());
        this.runBytes = runBytes;
    }

    /** With a sort of its own, which {@link #sorted} gives. */
    public SortWriter(SpillSpace space) {
        this(space, space.newSort());
    }

    /** For many records: it holds more outside the budget, so that there are fewer runs to merge. */
    public static SortWriter inLongRuns(SpillSpace space, ExternalSort sort) {
        return new SortWriter(space, sort, Math.clamp(space.memory().limit() / 4, 1024, 1 << 20));
    }

    public void add(ByteBuilder key, ByteBuilder payload) {
        add(key, payload.array(), 0, payload.length());
    }

    public void add(ByteBuilder key, byte[] payload, int start, int end) {
        buffer.add(key, payload, start, end);
        flushIfFull();
    }

    public void add(ByteBuilder key, Row row) {
        buffer.add(key, row);
        flushIfFull();
    }

    /** Must come before the sort is read. */
    public void flush() {
        sort.add(buffer);
    }

    /** Ends the input. Reading to the end closes the sort. */
    public SortCursor sorted() {
        flush();
        return sort.cursor();
    }

    private void flushIfFull() {
        if (buffer.byteSize() >= runBytes) {
            flush();
        }
    }
}
