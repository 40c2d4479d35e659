package dev.clinker.engine.correlation;

import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.function.Predicate;

/** Any number of groups, and the way to find their rows. Belongs to the job's thread. */
final class GroupSet implements AutoCloseable {
    private static final Row LISTED = Row.of();

    private final SpillSpace space;

    /** With repeats. */
    private final Spool ids;

    GroupSet(SpillSpace space) {
        this.space = space;
        this.ids = space.newSpool();
    }

    /** @param groups the value of a mark */
    void add(Value groups) {
        GroupIds.forEach(groups, id -> ids.add(Row.of(id)));
    }

    /** With repeats; each is a row's only value. */
    RowCursor ids() {
        return ids.rows();
    }

    boolean isEmpty() {
        return ids.isEmpty();
    }

    /**
     * The rows that are in any of the groups added so far: by a table if memory has room for one, and else by sorting.
     *
     * @param marks where the rows name their groups
     */
    RowSubset select(Spool rows, int... marks) throws IOException {
        Table table = new Table(marks);
        RowCursor listed = ids.rows();
        for (Row id = listed.next(); id != null; id = listed.next()) {
            if (!table.tryAdd((StringValue) id.get(0))) {
                table.close();
                return selectBySorting(rows, marks);
            }
        }
        return table;
    }

    @Override
    public void close() {
        ids.close();
    }

    /** The sort is stable, so a group of this set comes ahead of its rows. */
    private RowSubset selectBySorting(Spool rows, int[] marks) throws IOException {
        SortCursor byGroup = sortedWithRows(rows, marks);
        RowNumbers selected = new RowNumbers(space);
        boolean listed = false;
        while (byGroup.advance()) {
            Value[] number = byGroup.row().values();
            if (byGroup.startsKey()) {
                listed = number.length == 0;
            } else if (listed && number.length > 0) {
                selected.add(((IntValue) number[0]).value());
            }
        }
        return selected;
    }

    private SortCursor sortedWithRows(Spool rows, int[] marks) throws IOException {
        SortWriter sort = new SortWriter(space);
        RowCursor listed = ids.rows();
        for (Row id = listed.next(); id != null; id = listed.next()) {
            sort.add(GroupIds.sortKey((StringValue) id.get(0)), LISTED);
        }
        RowCursor members = rows.rows();
        long count = 0;
        for (Row row = members.next(); row != null; row = members.next()) {
            Row number = Row.of(new IntValue(count++));
            for (int mark : marks) {
                GroupIds.forEach(row.get(mark), id -> sort.add(GroupIds.sortKey(id), number));
            }
        }
        return sort.sorted();
    }

    private final class Table implements RowSubset {
        private final int[] marks;
        private final KeyTable table = new KeyTable();
        private final MemoryBudget.Reservation memory = space.memory().open("the groups that failed");
        private final Predicate<StringValue> listed = this::contains;

        Table(int[] marks) {
            this.marks = marks;
        }

        /** Leaves half of the memory to whatever takes the rows. */
        boolean tryAdd(StringValue id) {
            if (contains(id)) {
                return true;
            }
            long bytes = table.bytesToAdd(id.byteLength());
            if (bytes > 0 && (memory.bytes() + bytes > space.memory().limit() / 2 || !memory.tryReserve(bytes))) {
                return false;
            }
            table.add(id.bytes(), id.start(), id.end(), hash(id));
            return true;
        }

        @Override
        public boolean holds(Row row) {
            for (int mark : marks) {
                if (GroupIds.anyMatch(row.get(mark), listed)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public boolean isOrdered() {
            return false;
        }

        @Override
        public void close() {
            memory.close();
        }

        private boolean contains(StringValue id) {
            return table.find(id.bytes(), id.start(), id.end(), hash(id)) != KeyTable.ABSENT;
        }

        private long hash(StringValue id) {
            return space.keyHash().of(id.bytes(), id.start(), id.end());
        }
    }
}
