package dev.clinker.engine.aggregate;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Selection;
import dev.clinker.record.Value;

/** Takes the entries of one chunk's records, under the rules of a {@link Receiver}. */
interface EntrySink {
    /** The entry's array is the caller's, and is used again. */
    void add(Value[] entry);

    /** The same for some rows of a batch of entries. */
    default void addAll(Batch entries, Selection rows) {
        for (int i = 0; i < rows.count(); i++) {
            add(entries.row(rows.rows()[i]).values());
        }
    }

    void seal();

    void commit();
}
