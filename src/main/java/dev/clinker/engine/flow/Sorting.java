package dev.clinker.engine.flow;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.SpillSpace;
import java.util.function.BiConsumer;

/** Keeps rows in a sort. */
public final class Sorting extends SortFilling {
    private final BiConsumer<ByteBuilder, Row> keys;

    /** @param keys appends a row's key */
    public Sorting(Step step, SpillSpace space, ExternalSort sort, BiConsumer<ByteBuilder, Row> keys) {
        super(step, space, sort);
        this.keys = keys;
    }

    @Override
    public void accept(Row row) {
        keys.accept(newKey(), row);
        addRow(row);
    }
}
