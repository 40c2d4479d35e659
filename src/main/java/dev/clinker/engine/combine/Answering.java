package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.Spooling;
import dev.clinker.record.Chunk;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SpooledChunk;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** Looks a chunk of keys up in a zone's index, and copies out the entries of each without decoding them. */
final class Answering extends Forwarding {
    private static final int KEYS_OF_A_BATCH = 32;

    private final Keys chunk;
    private final Index index;
    private final KeyHash keyHash;
    private final Spooling answers;
    private final long[] hashes = new long[KEYS_OF_A_BATCH];
    /** See {@link Index#fetch}. */
    long fetched;

    /** Encoded keys. They pass through a lane as one empty row: a row for each would cost as much as its look-up. */
    record Keys(SpooledChunk spooled) implements Chunk {

        @Override
        public RowCursor rows() {
            Queue<Row> only = new ArrayDeque<>(List.of(Row.of()));
            return only::poll;
        }

        @Override
        public long bytes() {
            return spooled.bytes();
        }
    }

    Answering(Keys chunk, Index index, KeyHash keyHash, Spooling answers) {
        super(answers);
        this.chunk = chunk;
        this.index = index;
        this.keyHash = keyHash;
        this.answers = answers;
    }

    @Override
    public void accept(Row whole) {
        PayloadCursor ahead = chunk.spooled().payloads();
        PayloadCursor key = chunk.spooled().payloads();
        for (int count = hashBatch(ahead); count > 0; count = hashBatch(ahead)) {
            fetched += index.fetch(hashes, count);
            for (int i = 0; i < count && key.advance(); i++) {
                index.copyEntries(key, hashes[i], answers);
            }
        }
    }

    private int hashBatch(PayloadCursor keys) {
        int count = 0;
        while (count < hashes.length && keys.advance()) {
            hashes[count++] = keyHash.of(keys.bytes(), keys.payloadStart(), keys.payloadEnd());
        }
        return count;
    }
}
