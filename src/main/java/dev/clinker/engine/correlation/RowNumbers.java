package dev.clinker.engine.correlation;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import org.jspecify.annotations.Nullable;

/** Selects rows by their numbers in a spool, from 0. All are added, in any order, before the first row is asked for. */
final class RowNumbers implements RowSubset {
    private static final Row NO_PAYLOAD = Row.of();

    private final ExternalSort sort;
    private final SortWriter numbers;
    private final ByteBuilder key = new ByteBuilder();
    private @Nullable SortCursor sorted;
    private long nextHeld = -1;
    private long rowsSeen;

    RowNumbers(SpillSpace space) {
        this.sort = space.newSort();
        this.numbers = new SortWriter(space, sort);
    }

    void add(long number) {
        key.setLength(0);
        KeyEncoder.appendLong(key, number);
        numbers.add(key, NO_PAYLOAD);
    }

    @Override
    public boolean holds(Row row) {
        if (sorted == null) {
            sorted = numbers.sorted();
        }
        long number = rowsSeen++;
        while (nextHeld < number) {
            nextHeld = sorted.advance() ? KeyEncoder.readLong(sorted.bytes(), sorted.keyStart()) : Long.MAX_VALUE;
        }
        return nextHeld == number;
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public void close() {
        sort.close();
    }
}
