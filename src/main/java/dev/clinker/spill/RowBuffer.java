package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.util.List;

/** The rows of one chunk, encoded by a worker for the job's thread to add to a {@link Spool}. One thread at a time. */
public final class RowBuffer {
    private final RowEncoder encoder;
    private final ByteBuilder records;
    private int rowCount;

    public RowBuffer(RowCodec codec) {
        this(codec, new ByteBuilder(0));
    }

    /** @param scratch an empty builder to gather the rows in. A spool keeps nothing of it. */
    public RowBuffer(RowCodec codec, ByteBuilder scratch) {
        this(codec.newEncoder(), scratch);
    }

    RowBuffer(RowEncoder encoder, ByteBuilder scratch) {
        this.encoder = encoder;
        this.records = scratch;
    }

    /** Adds the row whole, or throws and adds nothing. */
    public void add(Row row) {
        int start = records.length();
        Bytes.appendInt(records, 0);
        try {
            encoder.write(records, row);
        } catch (RecordFailure e) {
            records.setLength(start);
            throw e;
        }
        Block.endRecord(records, start);
        rowCount++;
    }

    /** Adds a payload, which may be an encoded row or any other bytes. */
    public void add(byte[] payload, int start, int end) {
        Bytes.appendInt(records, end - start);
        records.append(payload, start, end);
        rowCount++;
    }

    /** What it holds now. It must not be reset while they are in use. */
    public PayloadCursor payloads() {
        return new BlockCursor(isEmpty() ? List.of() : List.of(block()));
    }

    public int rowCount() {
        return rowCount;
    }

    public int byteSize() {
        return records.length();
    }

    public boolean isEmpty() {
        return rowCount == 0;
    }

    /** Empties it, and lets go of an array that has grown large. */
    public void reset() {
        records.clear();
        rowCount = 0;
    }

    /** Empties it, and keeps the array. */
    public void rewind() {
        records.setLength(0);
        rowCount = 0;
    }

    Block block() {
        return Block.of(records);
    }
}
