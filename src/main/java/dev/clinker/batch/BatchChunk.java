package dev.clinker.batch;

import dev.clinker.record.Chunk;
import dev.clinker.record.RowCursor;

/** A chunk that fills vectors itself. */
public interface BatchChunk extends Chunk {
    /** A cursor at the first record. It may be asked for again, and gives the same rows each time. */
    BatchCursor batches();

    @Override
    default RowCursor rows() {
        return batches().rows();
    }

    /** The batches of any chunk. */
    static BatchCursor batchesOf(Chunk chunk) {
        return chunk instanceof BatchChunk own ? own.batches() : BatchCursor.of(chunk.rows());
    }
}
