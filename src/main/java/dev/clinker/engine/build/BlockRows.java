package dev.clinker.engine.build;

import dev.clinker.batch.Batch;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one block, which can be read many times. A large block goes to a spool. */
final class BlockRows {
    private final SpillSpace space;
    private final List<Row> rows = new ArrayList<>();
    private @Nullable Spool spool;
    private long bytes;

    BlockRows(SpillSpace space) {
        this.space = space;
    }

    void add(Row row) {
        if (spool != null) {
            spool.add(row);
            return;
        }
        rows.add(row);
        bytes += Batch.sizeOf(row);
        if (bytes > space.blockSize()) {
            Spool spilled = space.newSpool();
            rows.forEach(spilled::add);
            rows.subList(1, rows.size()).clear();
            spool = spilled;
        }
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    long count() {
        return spool == null ? rows.size() : spool.rowCount();
    }

    Row first() {
        return rows.getFirst();
    }

    void forEach(Consumer<Row> action) {
        if (spool == null) {
            rows.forEach(action);
            return;
        }
        RowCursor cursor = spool.rows();
        try {
            for (Row row = cursor.next(); row != null; row = cursor.next()) {
                action.accept(row);
            }
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    void clear() {
        rows.clear();
        bytes = 0;
        if (spool != null) {
            spool.close();
            spool = null;
        }
    }
}
