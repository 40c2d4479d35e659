package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes chunks of rows that can only be read one after another. */
public final class RowChunks implements ChunkSource {
    private static final int BYTES_OF_A_ROW = 96;

    private final RowCursor rows;
    private boolean ended;
    /** Held back until the rows before it have gone out. */
    private @Nullable RuntimeException fault;

    public RowChunks(RowCursor rows) {
        this.rows = rows;
    }

    @Override
    public @Nullable Chunk nextChunk(int targetBytes) throws IOException {
        List<Supplier<Row>> records = new ArrayList<>();
        long bytes = 0;
        while (!ended && bytes < targetBytes) {
            bytes += readInto(records);
        }
        if (!records.isEmpty()) {
            return new Read(records, bytes);
        }
        if (fault != null) {
            throw fault;
        }
        return null;
    }

    private long readInto(List<Supplier<Row>> records) throws IOException {
        try {
            Row row = rows.next();
            if (row != null) {
                records.add(() -> row);
                return Batch.sizeOf(row);
            }
        } catch (RecordFailure failure) {
            records.add(() -> {
                throw failure;
            });
            return BYTES_OF_A_ROW + Values.retainedSize(failure.asRead());
        } catch (RuntimeException last) {
            fault = last;
        }
        ended = true;
        return 0;
    }

    private record Read(List<Supplier<Row>> records, long bytes) implements Chunk {

        @Override
        public RowCursor rows() {
            Iterator<Supplier<Row>> rest = records.iterator();
            return () -> rest.hasNext() ? rest.next().get() : null;
        }
    }
}
