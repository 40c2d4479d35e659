package dev.clinker.engine.group;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.record.Words;
import dev.clinker.spill.AnswerWriter;
import dev.clinker.spill.Answers;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.Partition;
import dev.clinker.spill.PartitionBuffer;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Keeps a node's rows, and gives them back in input order with what a {@link GroupScan} has found out about their
 * groups. No group need fit in memory. Belongs to the job's thread, but for the receivers and the reading of marks.
 */
public final class Groups {
    /** After a row's columns stands the failure of one that is in no group, and then the marks. */
    private static final int FAILURE = 0;
    private static final int FIRST_MARK = 1;
    private static final int BYTES_OF_A_ROW = 48;
    private static final int BYTES_OF_A_MARK = 20;

    private final NodeScope scope;
    private final int width;
    private final KeyColumn[] keys;
    private final SortKeys order;
    private final List<Kind> marks;
    private final BatchSpool rows;
    /** A request is a row's group, and then its key within the group and its note. */
    private final Exchange notes;

    /** What the scan needs to know of each row. Belongs to one thread. */
    @FunctionalInterface
    public interface Notes {
        /** It may fail the row, which is then in no group. */
        Value[] of(Row row);

        /** The same for the rows of a batch that it does not defer. */
        default Vector[] of(Batch batch, Deferred deferred) {
            deferred.addAll(Selection.all(batch.size()));
            return new Vector[0];
        }
    }

    /** @param marks what each of a row's marks most likely holds */
    public Groups(NodeScope scope, Grouping grouping, List<Kind> marks) {
        this.scope = scope;
        this.width = scope.incoming(0).size();
        this.keys = grouping.keys().toArray(KeyColumn[]::new);
        this.order = new SortKeys(scope.node(), grouping.order());
        this.marks = marks;
        this.rows = new BatchSpool(scope.spill());
        this.notes = new Exchange(scope.spill(), scope.partitions());
    }

    public Receiver receiver(Step step, Notes noteOf) {
        return new NoteWriter(step, noteOf);
    }

    /**
     * Once all rows have come: scans the partitions in parallel.
     *
     * @param scans makes the scan of one partition, on any thread
     */
    public Answers scan(BiFunction<Exchange.Work, GroupMarks, GroupScan> scans) throws IOException {
        return notes.answer(new Scanner(scans));
    }

    /** Feeds the marked rows in input order, and lets go of everything. Each must first pass {@link #check}. */
    public void feed(Answers found, Feeder feeder, Function<Step, Receiver> receivers) throws IOException {
        try (rows; found) {
            feeder.feed(rows.chunks(List.of(found),
                    (batch, answers) -> batch.followedBy(ValueDecoder.readColumns(answers[0], batch.size(), marks))),
                    receivers);
        }
    }

    /** @throws RecordFailure if the row failed on its way in */
    public void check(Row marked) {
        Failures.throwIfAny(marked.get(width + FAILURE));
    }

    /** Null for each row that passes {@link #check}. */
    public Vector failuresOf(Batch marked) {
        return marked.column(width + FAILURE);
    }

    public Value markOf(Row marked, int mark) {
        return marked.get(width + FIRST_MARK + mark);
    }

    public Vector markOf(Batch marked, int mark) {
        return marked.column(width + FIRST_MARK + mark);
    }

    /** The row as it came. */
    public Row unmarked(Row marked) {
        return marked.cutTo(width);
    }

    /** Sorts a partition's notes into groups, and scans them. */
    private final class Scanner implements Exchange.Processor {
        private final BiFunction<Exchange.Work, GroupMarks, GroupScan> scans;

        Scanner(BiFunction<Exchange.Work, GroupMarks, GroupScan> scans) {
            this.scans = scans;
        }

        @Override
        public long memoryFor(long records, long bytes) {
            return 2 * bytes + records * (BYTES_OF_A_ROW + (long) BYTES_OF_A_MARK * marks.size());
        }

        @Override
        public void process(Exchange.Work work, AnswerWriter answers) throws IOException {
            GroupMarks found = GroupMarks.of(work, marks.size());
            GroupScan scan = scans.apply(work, found);
            SortCursor note = sorted(work);
            ValueDecoder in = new ValueDecoder(new byte[0], 0);
            ByteBuilder group = new ByteBuilder();
            for (boolean first = true; note.advance(); first = false) {
                in.moveTo(note.bytes(), note.keyEnd());
                int groupLength = (int) in.readLong();
                if (first || groupLength != group.length()
                        || !Words.equal(group.array(), 0, note.bytes(), note.keyStart(), groupLength)) {
                    if (!first) {
                        found.endGroup(scan.endGroup());
                    }
                    group.setLength(0);
                    group.append(note.bytes(), note.keyStart(), note.keyStart() + groupLength);
                }
                long index = in.readLong();
                found.add(index, scan.add(index, in.readAll(), !note.startsKey()));
            }
            found.endGroup(scan.endGroup());
            scan.finish();
            found.writeTo(answers);
        }

        private static SortCursor sorted(Exchange.Work work) {
            SpillSpace space = work.space();
            ExternalSort sort = space.newSort();
            int runBytes = work.fits() ? Integer.MAX_VALUE : Math.clamp(space.memory().limit() / 4, 1024, 1 << 20);
            SortWriter writer = new SortWriter(space, sort, runBytes);
            ByteBuilder key = new ByteBuilder();
            ByteBuilder payload = new ByteBuilder();
            ValueDecoder in = new ValueDecoder(new byte[0], 0);
            Partition.Cursor request = work.requests().cursor();
            for (long index = 0; request.advance(); index++) {
                byte[] bytes = request.bytes();
                in.moveTo(bytes, request.keyEnd());
                int orderLength = (int) in.readLong();
                int noteStart = in.position() + orderLength;
                key.setLength(0);
                key.append(bytes, request.keyStart(), request.keyEnd()).append(bytes, in.position(), noteStart);
                payload.setLength(0);
                ValueEncoder.writeLong(payload, (long) request.keyEnd() - request.keyStart());
                ValueEncoder.writeLong(payload, index);
                writer.add(key, payload.append(bytes, noteStart, request.payloadEnd()));
            }
            return writer.sorted();
        }
    }

    private final class NoteWriter implements BatchReceiver {
        private final Step step;
        private final Notes noteOf;
        private final SortKeys.Encoder orderKeys;
        private final LongRows longRows = scope.job().longRows();
        private final BatchSpooling waiting;
        private final PartitionBuffer requests;
        private final ByteBuilder orderKey = new ByteBuilder();

        NoteWriter(Step step, Notes noteOf) {
            IntPredicate isLive = scope.liveInput(0);
            this.step = step;
            this.noteOf = noteOf;
            this.orderKeys = order.at(step);
            this.waiting = new BatchSpooling(step, rows, position -> position >= width || isLive.test(position));
            this.requests = notes.newBuffer(step.borrowBuffer());
        }

        @Override
        public void accept(Batch batch) {
            Deferred deferred = new Deferred(batch.size());
            Selection all = Selection.all(batch.size());
            Vector[] note = noteOf.of(batch, deferred);
            longRows.deferLong(note, IntStream.range(0, note.length).toArray(), all, deferred);
            for (KeyColumn key : keys) {
                deferred.addContainers(batch.column(key.position()), all);
            }
            Vector failures = deferred.isEmpty() ? Vector.NULLS : Vector.of(Kind.ARRAY, batch.size());
            step.forEachRow(batch, row -> {
                if (deferred.contains(row)) {
                    failures.set(row, request(batch.row(row)));
                } else {
                    request(batch, note, row);
                }
            });
            waiting.accept(batch.followedBy(failures));
        }

        @Override
        public void accept(Row row) {
            accept(step.asBatch(row));
        }

        @Override
        public void seal() {
            requests.seal();
        }

        @Override
        public void commit() {
            orderKey.clear();
            notes.add(requests);
            waiting.commit();
        }

        private void request(Batch batch, Vector[] note, int row) {
            orderKey.setLength(0);
            orderKeys.append(orderKey, batch, row);
            ByteBuilder key = requests.begin();
            for (KeyColumn column : keys) {
                KeyEncoder.append(key, batch.column(column.position()), row, column.kind());
            }
            ValueEncoder.writeAll(startNote(), note, row);
            step.buffered(requests.end());
        }

        /** Gives the packed failure of a row that is in no group, and otherwise null. */
        private Value request(Row row) {
            try {
                ByteBuilder key = requests.begin();
                for (KeyColumn column : keys) {
                    KeyEncoder.append(key, groupValue(row, column), column.kind());
                }
                Value[] note = noteOf.of(row);
                longRows.check(note);
                orderKey.setLength(0);
                orderKeys.append(orderKey, row);
                ValueEncoder.writeAll(startNote(), note);
            } catch (RecordFailure failure) {
                requests.skip();
                return Failures.pack(failure);
            }
            step.buffered(requests.end());
            return Value.NULL;
        }

        private ByteBuilder startNote() {
            ByteBuilder payload = requests.endKey();
            ValueEncoder.writeLong(payload, orderKey.length());
            return payload.append(orderKey.array(), 0, orderKey.length());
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
