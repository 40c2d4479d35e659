package dev.clinker.batch;

import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of a cursor into batches. */
final class RowBatcher implements BatchCursor {
    /** Rows are objects, which take several times the room of vectors, and should still be in the cache when used. */
    private static final int ROWS = 256;

    private final RowCursor rows;
    private boolean ended;
    /** Held back until the rows before it have gone out. */
    private @Nullable RuntimeException fault;

    RowBatcher(RowCursor rows) {
        this.rows = rows;
    }

    @Override
    public @Nullable Batch next() {
        Row[] gathered = new Row[ROWS];
        List<Batch.BadRecord> bad = new ArrayList<>();
        int count = 0;
        int most = ROWS;
        while (!ended && count < most) {
            try {
                Row row = rows.next();
                ended = row == null;
                if (row != null) {
                    most = count == 0 ? Math.min(ROWS, Batch.rowsFor(row.values().length)) : most;
                    gathered[count++] = row;
                }
            } catch (RecordFailure failure) {
                bad.add(new Batch.BadRecord(count, failure));
                gathered[count++] = Row.of();
            } catch (IOException last) {
                endWith(new UncheckedIOException(last));
            } catch (RuntimeException last) {
                endWith(last);
            }
        }
        if (count == 0 && fault != null) {
            throw fault;
        }
        return count == 0 ? null : Batch.ofRows(gathered, count).withBadRecords(bad);
    }

    private void endWith(RuntimeException last) {
        fault = last;
        ended = true;
    }
}
