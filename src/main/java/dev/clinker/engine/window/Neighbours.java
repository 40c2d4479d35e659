package dev.clinker.engine.window;

import dev.clinker.cxl.check.WindowFunction;
import dev.clinker.engine.group.GroupMarks;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Value;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Answers {@code lag} and {@code lead} at any distance, even one that differs from row to row. */
abstract class Neighbours {
    final WindowSite[] sites;
    final GroupMarks marks;

    private Neighbours(List<WindowSite> all, GroupMarks marks) {
        this.sites = all.stream().filter(site -> site.reach() == Reach.NEIGHBOUR).toArray(WindowSite[]::new);
        this.marks = marks;
    }

    static Neighbours of(List<WindowSite> sites, Exchange.Work work, GroupMarks marks) {
        return work.fits() ? new InMemory(sites, marks) : new Spilling(sites, marks, work.space());
    }

    /** Takes the window partition's next row. A mark that finds no neighbour stays null. */
    abstract void add(long index, Value[] note);

    abstract void endPartition();

    void finish() throws IOException {}

    /** The number of the row that the one numbered {@code here} looks at; negative if there is none. */
    final long wanted(WindowSite site, long index, Value[] note, long here) {
        if (site.distance(note) instanceof IntValue distance) {
            return site.function() == WindowFunction.LAG ? here - distance.value() : here + distance.value();
        }
        if (!(site.failure(note) instanceof NullValue)) {
            marks.set(index, site.firstMark(), Value.NULL, site.failure(note));
        }
        return -1;
    }

    private static final class InMemory extends Neighbours {
        private final List<Value[]> notes = new ArrayList<>();
        private long[] indexes = new long[1];

        InMemory(List<WindowSite> sites, GroupMarks marks) {
            super(sites, marks);
        }

        @Override
        void add(long index, Value[] note) {
            if (sites.length == 0) {
                return;
            }
            if (notes.size() == indexes.length) {
                indexes = Arrays.copyOf(indexes, 2 * indexes.length);
            }
            indexes[notes.size()] = index;
            notes.add(note);
        }

        @Override
        void endPartition() {
            for (WindowSite site : sites) {
                for (int here = 0; here < notes.size(); here++) {
                    long wanted = wanted(site, indexes[here], notes.get(here), here);
                    if (wanted >= 0 && wanted < notes.size()) {
                        marks.set(indexes[here], site.firstMark(), site.value(notes.get((int) wanted)));
                    }
                }
            }
            notes.clear();
        }
    }

    /**
     * For one partition of any size. The rows are numbered as they are scanned; each asks for a number, and the sorted
     * questions are then read beside the rows.
     */
    private static final class Spilling extends Neighbours {
        /** For each scanned row, the value that it has for each site. */
        private final Spool offers;
        private final ExternalSort questions;
        private final SortWriter asking;
        private final ByteBuilder key = new ByteBuilder();
        private final ByteBuilder payload = new ByteBuilder();

        Spilling(List<WindowSite> sites, GroupMarks marks, SpillSpace space) {
            super(sites, marks);
            this.offers = space.newSpool();
            this.questions = space.newSort();
            this.asking = new SortWriter(space, questions);
        }

        @Override
        void add(long index, Value[] note) {
            if (sites.length == 0) {
                return;
            }
            Value[] offered = new Value[sites.length];
            for (int number = 0; number < sites.length; number++) {
                offered[number] = sites[number].value(note);
                long wanted = wanted(sites[number], index, note, offers.rowCount());
                if (wanted >= 0) {
                    key.setLength(0);
                    KeyEncoder.appendLong(key, wanted);
                    payload.setLength(0);
                    ValueEncoder.writeLong(payload, index);
                    ValueEncoder.writeLong(payload, number);
                    asking.add(key, payload);
                }
            }
            offers.add(Row.of(offered));
        }

        @Override
        void endPartition() {}

        @Override
        void finish() throws IOException {
            try (offers; questions) {
                SortCursor cursor = asking.sorted();
                RowCursor rows = offers.rows();
                Row offer = rows.next();
                long at = 0;
                while (offer != null && cursor.advance()) {
                    long wanted = KeyEncoder.readLong(cursor.bytes(), cursor.keyStart());
                    for (; offer != null && at < wanted; at++) {
                        offer = rows.next();
                    }
                    if (offer != null) {
                        ValueDecoder question = new ValueDecoder(cursor.bytes(), cursor.keyEnd());
                        long index = question.readLong();
                        int number = (int) question.readLong();
                        marks.set(index, sites[number].firstMark(), offer.get(number));
                    }
                }
            }
        }
    }
}
