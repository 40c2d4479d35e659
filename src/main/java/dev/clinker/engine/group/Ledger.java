package dev.clinker.engine.group;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.RowCodec;
import dev.clinker.spill.SortBuffer;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueEncoder;

/**
 * Rows that wait for their marks, which may be found in any order. Each row is known by its place, a number that grows
 * in input order, and must be kept before it is marked. Belongs to the job's thread.
 *
 * <p>It is one stable sort by place, so a row comes out just before its marks.
 */
public final class Ledger implements AutoCloseable {

    private final RowCodec codec;
    private final ExternalSort sort;
    private final SortWriter writer;
    private final int slots;
    private final ByteBuilder key = new ByteBuilder();
    private final ByteBuilder payload = new ByteBuilder();

    /** @param slots how many marks each row has. One that is never set is null. */
    public Ledger(SpillSpace space, int slots) {
        this.codec = space.codec();
        this.sort = space.newSort();
        this.writer = new SortWriter(space, sort);
        this.slots = slots;
    }

    public void keep(long place, Row row) {
        writer.add(keyOf(place, key), row);
    }

    /** Sets neighbouring marks of one row. */
    public void mark(long place, int firstSlot, Value... marks) {
        writer.add(keyOf(place, key), payloadOf(firstSlot, marks, payload));
        payload.clear();
    }

    /** Moves what was kept or marked into the sort, whose memory is in the budget. */
    public void flush() {
        writer.flush();
    }

    /** The rows in input order, each with its marks after its own values. They can be read once. */
    public ChunkSource chunks() {
        writer.flush();
        return new MarkedRows(sort.cursor(), codec, slots);
    }

    @Override
    public void close() {
        sort.close();
    }

    /** What one worker adds, until the job's thread commits it. */
    final class Page {

        private final SortBuffer buffer = new SortBuffer(codec);
        private final ByteBuilder pageKey = new ByteBuilder();

        void keep(long place, Row row) {
            buffer.add(keyOf(place, pageKey), row);
        }

        void mark(long place, int firstSlot, Value... marks) {
            ByteBuilder bytes = payloadOf(firstSlot, marks, new ByteBuilder());
            buffer.add(keyOf(place, pageKey), bytes.array(), 0, bytes.length());
        }

        int byteSize() {
            return buffer.byteSize();
        }

        void seal() {
            buffer.sort();
        }

        void commit() {
            sort.add(buffer);
        }
    }

    private static ByteBuilder keyOf(long place, ByteBuilder into) {
        into.setLength(0);
        KeyEncoder.appendLong(into, place);
        return into;
    }

    private static ByteBuilder payloadOf(int firstSlot, Value[] marks, ByteBuilder into) {
        into.setLength(0);
        ValueEncoder.writeLong(into, firstSlot);
        ValueEncoder.writeAll(into, marks);
        return into;
    }
}
