package dev.clinker.engine.source;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.RowChunks;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.format.ChunkedReader;
import dev.clinker.format.FormatReader;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a file only to learn whether it is in order. Nothing is emitted, counted or rejected. */
final class OrderProbe {

    private OrderProbe() {}

    /** Null if the good records are in order. */
    static @Nullable Origin firstOutOfOrder(FormatReader reader, SortKeys keys, Feeder feeder) throws IOException {
        ChunkSource chunks = reader instanceof ChunkedReader chunked ? chunked : new RowChunks(reader);
        OrderCheck check = new OrderCheck(keys, origin -> {
            throw new Found(origin);
        });
        try {
            feeder.feed(bytes -> {
                Chunk chunk = chunks.nextChunk(bytes);
                return chunk == null ? null : new GoodRows(chunk);
            }, step -> check.before(step, row -> {}));
            return null;
        } catch (Found found) {
            return found.origin;
        }
    }

    private record GoodRows(Chunk all) implements Chunk {

        @Override
        public RowCursor rows() {
            RowCursor rows = all.rows();
            return () -> {
                while (true) {
                    try {
                        return rows.next();
                    } catch (RecordFailure bad) {
                        // The second reading rejects it.
                    }
                }
            };
        }

        @Override
        public long bytes() {
            return all.bytes();
        }
    }

    private static final class Found extends RuntimeException {

        private static final long serialVersionUID = 1;

        private final transient Origin origin;

        Found(Origin origin) {
            super(null, null, false, false);
            this.origin = origin;
        }
    }
}
