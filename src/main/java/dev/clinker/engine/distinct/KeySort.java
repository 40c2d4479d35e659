package dev.clinker.engine.distinct;

import dev.clinker.engine.group.Ledger;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import org.jspecify.annotations.Nullable;

/** The keys of one statement, sorted to find the first row with each. */
final class KeySort {

    private static final ByteBuilder NO_PLACE = new ByteBuilder(0);

    private final SpillSpace space;
    private final ExternalSort sort;
    private final ByteBuilder place = new ByteBuilder();
    private @Nullable SortWriter writer;

    KeySort(SpillSpace space) {
        this.space = space;
        this.sort = space.newSort();
    }

    /** Adds the keys of the rows that have streamed. These come before any others. */
    void addEarlier(KeyTable table) {
        SortWriter earlier = new SortWriter(space, sort);
        ByteBuilder key = new ByteBuilder();
        for (int id = 0; id < table.size(); id++) {
            key.setLength(0);
            table.appendKey(key, id);
            earlier.add(key, NO_PLACE);
        }
        earlier.flush();
    }

    /** Adds one more such key, for which its table had no room. */
    void addEarlier(ByteBuilder key) {
        SortWriter earlier = new SortWriter(space, sort);
        earlier.add(key, NO_PLACE);
        earlier.flush();
    }

    /** Adds the key of a row that waits, in input order. */
    void add(ByteBuilder key, long row) {
        if (writer == null) {
            writer = new SortWriter(space, sort);
        }
        place.setLength(0);
        KeyEncoder.appendLong(place, row);
        writer.add(key, place);
    }

    void flush() {
        if (writer != null) {
            writer.flush();
        }
    }

    /** Marks each waiting row that brought a key with its verdict. */
    void judge(Ledger rows) {
        flush();
        SortCursor cursor = sort.cursor();
        while (cursor.advance()) {
            if (cursor.payloadEnd() > cursor.keyEnd()) {
                rows.mark(KeyEncoder.readLong(cursor.bytes(), cursor.keyEnd()), 0, BoolValue.of(cursor.startsKey()));
            }
        }
    }

    void close() {
        sort.close();
    }
}
