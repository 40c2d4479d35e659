package dev.clinker.engine.aggregate;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Value;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.SortBuffer;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds each record's session, and hands the records on with two ranks: the ordinal of their group's first record, and
 * the session's number.
 *
 * <p>One sort brings each group's records together by time. Ahead of them it puts the ordinals at which each chunk
 * first saw the group, so the earliest is known before the first record comes. A second sort restores input order
 * within each session.
 */
final class Sessions {

    private static final int SIGHTING = 0;
    private static final int RECORD = 1;

    private final Duration gap;
    private final EntryLayout layout;
    private final SpillSpace space;
    private final ExternalSort byTime;

    Sessions(TimeWindow.Session window, EntryLayout layout, SpillSpace space) {
        this.gap = Duration.ofMillis(window.gapMillis());
        this.layout = layout;
        this.space = space;
        this.byTime = space.newSort();
    }

    /** For entries that have their event time in place of the first rank. Any thread may ask. */
    EntrySink sink(Step step) {
        return new Sink(step);
    }

    void feed(Feeder feeder, Function<Step, Receiver> receivers) throws IOException {
        try (byTime; ExternalSort byOrdinal = space.newSort()) {
            feeder.feedRows(new Ranking(byTime.cursor()),
                    step -> new Sorting(step, space, byOrdinal, layout::appendOrder));
            feeder.feed(byOrdinal.chunks(), receivers);
        }
    }

    private DateTimeValue timeOf(Value[] entry) {
        return (DateTimeValue) entry[layout.ranksAt()];
    }

    private final class Sink implements EntrySink {

        private final Step step;
        private final SortBuffer buffer = new SortBuffer(space.codec());
        private final ByteBuilder key = new ByteBuilder();
        private KeyTable seen = new KeyTable();

        Sink(Step step) {
            this.step = step;
        }

        @Override
        public void add(Value[] entry) {
            long ordinal = step.nextOrdinal();
            long before = byteSize();
            key.setLength(0);
            layout.appendKeys(key, entry);
            int keysEnd = key.length();
            int groups = seen.size();
            if (seen.add(key, space.keyHash().of(key)) == groups) {
                KeyEncoder.appendLong(key.append(SIGHTING), ordinal);
                buffer.add(key, Row.of(new IntValue(ordinal)));
                key.setLength(keysEnd);
            }
            KeyEncoder.append(key.append(RECORD), timeOf(entry), Kind.DATE_TIME);
            entry[layout.ordinalAt()] = new IntValue(ordinal);
            buffer.add(key, Row.of(entry));
            step.buffered(byteSize() - before);
        }

        @Override
        public void seal() {
            buffer.sort();
        }

        @Override
        public void commit() {
            key.clear();
            byTime.add(buffer);
            seen = new KeyTable();
        }

        private long byteSize() {
            return buffer.byteSize() + seen.byteSize();
        }
    }

    private final class Ranking implements RowCursor {

        private final SortCursor sorted;
        private long firstOrdinal;
        private long session;
        private @Nullable DateTimeValue previous;

        Ranking(SortCursor sorted) {
            this.sorted = sorted;
        }

        @Override
        public @Nullable Row next() {
            Row row = sorted.next();
            if (row != null && isSighting(row)) {
                firstOrdinal = ((IntValue) row.get(0)).value();
                previous = null;
            }
            while (row != null && isSighting(row)) {
                row = sorted.next();
            }
            if (row != null) {
                rank(row.values());
            }
            return row;
        }

        private void rank(Value[] entry) {
            DateTimeValue time = timeOf(entry);
            if (previous == null || between(previous, time).compareTo(gap) > 0) {
                session++;
            }
            previous = time;
            layout.setRank(entry, 0, firstOrdinal);
            layout.setRank(entry, 1, session);
        }

        private static boolean isSighting(Row row) {
            return row.values().length == 1;
        }

        private static Duration between(DateTimeValue earlier, DateTimeValue later) {
            return Duration.ofSeconds(later.epochSecond() - earlier.epochSecond(),
                    (long) later.nano() - earlier.nano());
        }
    }
}
