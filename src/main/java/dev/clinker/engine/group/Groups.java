package dev.clinker.engine.group;

import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortBuffer;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Keeps a node's rows, and gives them back in input order with what a {@link GroupScan} has found out about their
 * groups. No group need fit in memory. Belongs to the job's thread, but for the receivers and the reading of marks.
 */
public final class Groups {

    /** The ledger's first slot is for the failure of a row that is in no group. */
    private static final int FAILURE = 0;
    private static final int FIRST_MARK = 1;

    private final SpillSpace space;
    private final LongRows longRows;
    private final int width;
    private final KeyColumn[] keys;
    private final SortKeys order;
    private final Ledger ledger;
    private final ExternalSort notes;

    /** @param marks how many each row gets */
    public Groups(NodeScope scope, Grouping grouping, int marks) {
        this.space = scope.spill();
        this.longRows = scope.job().longRows();
        this.width = scope.incoming(0).size();
        this.keys = grouping.keys().toArray(KeyColumn[]::new);
        this.order = new SortKeys(scope.node(), grouping.order());
        this.ledger = new Ledger(space, FIRST_MARK + marks);
        this.notes = space.newSort();
    }

    /** @param noteOf what the scan needs to know of a row. It may fail the row, which is then in no group. */
    public Receiver receiver(Step step, Function<Row, Value[]> noteOf) {
        return new Noting(step, noteOf);
    }

    /** Once all rows have come. */
    public void scan(GroupScan scan) throws IOException {
        try (Spool members = space.newSpool(); Spool groups = space.newSpool()) {
            readNotes(scan, members, groups);
            markMembers(members.rows(), groups.rows());
        }
    }

    /** Sets further marks of a row, past those that the scan gives. */
    public void mark(long place, int firstMark, Value... marks) {
        ledger.mark(place, FIRST_MARK + firstMark, marks);
    }

    /** After the scan: the marked rows, in input order. Each must first pass {@link #check}. */
    public ChunkSource marked() {
        return ledger.chunks();
    }

    /** @throws RecordFailure if the row failed on its way in */
    public void check(Row marked) {
        Failures.throwIfAny(marked.get(width + FAILURE));
    }

    public Value markOf(Row marked, int mark) {
        return marked.get(width + FIRST_MARK + mark);
    }

    /** The row as it came. */
    public Row unmarked(Row marked) {
        return marked.cutTo(width);
    }

    /** Spools each row's place and own marks, and each group's size and shared marks. */
    private void readNotes(GroupScan scan, Spool members, Spool groups) {
        SortCursor cursor = notes.cursor();
        ByteBuilder group = new ByteBuilder();
        long size = 0;
        while (cursor.advance()) {
            ValueDecoder in = new ValueDecoder(cursor.bytes(), cursor.keyEnd());
            int groupEnd = cursor.keyStart() + (int) in.readLong();
            if (size > 0
                    && !Arrays.equals(group.array(), 0, group.length(), cursor.bytes(), cursor.keyStart(), groupEnd)) {
                groups.add(numbered(size, scan.endGroup()));
                size = 0;
            }
            if (size++ == 0) {
                group.setLength(0);
                group.append(cursor.bytes(), cursor.keyStart(), groupEnd);
            }
            long place = in.readLong();
            members.add(numbered(place, scan.add(place, in.readAll(), !cursor.startsKey())));
        }
        if (size > 0) {
            groups.add(numbered(size, scan.endGroup()));
        }
    }

    private void markMembers(RowCursor members, RowCursor groups) throws IOException {
        for (Row group = groups.next(); group != null; group = groups.next()) {
            int shared = group.values().length - 1;
            for (long left = numberOf(group); left > 0; left--) {
                Row member = Objects.requireNonNull(members.next());
                int own = member.values().length - 1;
                Value[] marks = Arrays.copyOfRange(member.values(), 1, 1 + own + shared);
                System.arraycopy(group.values(), 1, marks, own, shared);
                mark(numberOf(member), 0, marks);
            }
        }
    }

    private static Row numbered(long number, Value[] marks) {
        Value[] values = new Value[1 + marks.length];
        values[0] = new IntValue(number);
        System.arraycopy(marks, 0, values, 1, marks.length);
        return Row.of(values);
    }

    private static long numberOf(Row numbered) {
        return ((IntValue) numbered.get(0)).value();
    }

    private final class Noting implements Receiver {

        private final Step step;
        private final Function<Row, Value[]> noteOf;
        private final BiConsumer<ByteBuilder, Row> orderKeys;
        private final Ledger.Page rows = ledger.new Page();
        private final SortBuffer noted = new SortBuffer(space.codec());
        private final ByteBuilder key = new ByteBuilder();
        private final ByteBuilder payload = new ByteBuilder();

        Noting(Step step, Function<Row, Value[]> noteOf) {
            this.step = step;
            this.noteOf = noteOf;
            this.orderKeys = order.at(step);
        }

        @Override
        public void accept(Row row) {
            long place = step.nextPlace();
            RecordFailure failure = null;
            try {
                prepareNote(place, row);
            } catch (RecordFailure failed) {
                failure = failed;
            }
            int before = rows.byteSize() + noted.byteSize();
            rows.keep(place, row);
            if (failure == null) {
                noted.add(key, payload.array(), 0, payload.length());
            } else {
                rows.mark(place, FAILURE, Failures.pack(failure));
            }
            step.buffered(rows.byteSize() + noted.byteSize() - before);
        }

        @Override
        public void seal() {
            rows.seal();
            noted.sort();
        }

        @Override
        public void commit() {
            key.clear();
            payload.clear();
            rows.commit();
            notes.add(noted);
        }

        private void prepareNote(long place, Row row) {
            key.setLength(0);
            for (KeyColumn column : keys) {
                KeyEncoder.append(key, groupValue(row, column), column.kind());
            }
            payload.setLength(0);
            ValueEncoder.writeLong(payload, key.length());
            ValueEncoder.writeLong(payload, place);
            Value[] note = noteOf.apply(row);
            longRows.check(note);
            ValueEncoder.writeAll(payload, note);
            orderKeys.accept(key, row);
        }

        private static Value groupValue(Row row, KeyColumn column) {
            Value value = row.get(column.position());
            if (value instanceof ArrayValue || value instanceof MapValue) {
                throw new RecordFailure("cannot group by " + Values.describe(value) + "; a key must be a single value")
                        .inField(column.name())
                        .withValue(value);
            }
            return value;
        }
    }
}
