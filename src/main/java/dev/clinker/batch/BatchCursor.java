package dev.clinker.batch;

import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Batches, one at a time. Belongs to one thread. */
@FunctionalInterface
public interface BatchCursor {
    /**
     * The next batch, or null after the last. A bad record is not thrown, but is among {@link Batch#badRecords()}. A
     * fault that ends the file is thrown only once every record before it has been given.
     */
    @Nullable
    Batch next() throws IOException;

    /** The rows and bad records of a cursor, in batches. */
    static BatchCursor of(RowCursor rows) {
        return new RowBatcher(rows);
    }

    /** What is left, a row at a time. */
    default RowCursor rows() {
        return new RowCursor() {
            private Batch batch = Batch.of(0);
            private int index;
            private int bad;

            @Override
            public @Nullable Row next() throws IOException {
                while (index == batch.size()) {
                    Batch following = BatchCursor.this.next();
                    if (following == null) {
                        return null;
                    }
                    batch = following;
                    index = 0;
                    bad = 0;
                }
                int row = index++;
                if (bad < batch.badRecords().size() && batch.badRecords().get(bad).row() == row) {
                    throw batch.badRecords().get(bad++).failure();
                }
                return batch.row(row);
            }
        };
    }
}
