package dev.clinker.engine.aggregate;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Aggregation;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.io.IOException;
import java.util.stream.IntStream;

/** Makes entries of one chunk's records: one for each window that a record is in. */
final class EntryBuilder implements BatchReceiver {

    private static final int MILLIS_PER_SECOND = 1000;
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final AggregateNode node;
    private final EntryLayout layout;
    private final Step step;
    private final Aggregation.Records program;
    private final ArgumentCheck arguments;
    private final LongRows longRows;
    private final EntrySink sink;
    private final int[] keyPositions;
    private final int[] markPositions;
    private final Value[] entry;

    EntryBuilder(AggregateNode node, EntryLayout layout, Step step, NodeScope scope, EntrySink sink) {
        this.node = node;
        this.layout = layout;
        this.step = step;
        this.program = node.program().records(scope.environment(step));
        this.longRows = scope.job().longRows();
        this.arguments = new ArgumentCheck(layout.calls());
        this.sink = sink;
        this.keyPositions = node.keys().stream().mapToInt(Integer::intValue).toArray();
        this.markPositions = node.marks().kept().stream().mapToInt(Integer::intValue).toArray();
        this.entry = layout.newEntry();
    }

    @Override
    public void accept(Batch batch) throws IOException {
        Step.RowWork byRow = row -> accept(batch.row(row));
        if (node.window() != null || node.scope() == AggregateNode.Scope.DOCUMENT || arguments.isNeeded()) {
            step.forEachRow(batch, byRow);
            return;
        }
        Deferred deferred = new Deferred(batch.size());
        VectorRoutine.Result given = program.accept(batch, deferred);
        Vector[] columns = Vector.nulls(layout.width());
        System.arraycopy(given.values(), 0, columns, 0, given.values().length);
        for (int i = 0; i < keyPositions.length; i++) {
            columns[layout.keysAt() + i] = batch.column(keyPositions[i]);
            deferred.addLargeKeys(batch.column(keyPositions[i]), given.kept());
        }
        for (int i = 0; i < markPositions.length; i++) {
            columns[layout.marksAt() + i] = batch.column(markPositions[i]);
        }
        if (layout.keepsValues()) {
            longRows.deferLong(columns, IntStream.range(0, columns.length).toArray(), given.kept(), deferred);
        }
        Batch entries = Batch.of(batch.size(), columns);
        step.finish(batch, deferred.finishedOf(given.kept()), deferred, rows -> sink.addAll(entries, rows), byRow);
    }

    @Override
    public void accept(Row row) {
        try {
            if (!program.accept(row, entry)) {
                step.drop();
                return;
            }
            arguments.check(entry);
        } catch (RecordFailure failure) {
            throw failure.as(Category.AGGREGATE_FINALIZE);
        }
        setKeys(row);
        if (layout.keepsValues()) {
            longRows.check(entry);
        }
        TimeWindow window = node.window();
        if (window == null) {
            sink.add(entry);
        } else {
            addInTime(window, eventTime(row));
        }
    }

    @Override
    public void seal() {
        sink.seal();
    }

    @Override
    public void commit() {
        sink.commit();
    }

    private void setKeys(Row row) {
        layout.setDocument(entry, row.origin());
        for (int i = 0; i < keyPositions.length; i++) {
            Value key = row.get(keyPositions[i]);
            if (key instanceof ArrayValue || key instanceof MapValue) {
                throw new RecordFailure(Category.AGGREGATE_FINALIZE, Values.describe(key) + " cannot be a group key")
                        .inField(node.keyColumns().column(i).name())
                        .withValue(key);
            }
            Row.store(entry, layout.keysAt() + i, key);
        }
        for (int i = 0; i < markPositions.length; i++) {
            entry[layout.marksAt() + i] = row.get(markPositions[i]);
        }
    }

    private DateTimeValue eventTime(Row row) {
        Value time = row.get(node.eventTime());
        if (time instanceof NullValue) {
            throw new RecordFailure(Category.AGGREGATE_FINALIZE,
                    "the record is in no time window, because its source's `watermark` column is null");
        }
        return time instanceof DateValue date ? DateTimeValue.atMidnight(date) : (DateTimeValue) time;
    }

    private void addInTime(TimeWindow window, DateTimeValue time) {
        switch (window) {
            case TimeWindow.Fixed fixed -> addToWindows(fixed, time);
            case TimeWindow.Session session -> {
                entry[layout.ranksAt()] = time;
                sink.add(entry);
            }
        }
    }

    /** Windows start and end on whole milliseconds, so what a time has beyond those cannot matter. */
    private void addToWindows(TimeWindow.Fixed windows, DateTimeValue time) {
        long millis = time.epochSecond() * MILLIS_PER_SECOND + time.nano() / NANOS_PER_MILLI;
        long first = Math.floorDiv(millis - windows.sizeMillis(), windows.slideMillis()) + 1;
        long last = Math.floorDiv(millis, windows.slideMillis());
        if (first > last) {
            step.drop();
        }
        for (long number = first; number <= last; number++) {
            layout.setRank(entry, 0, number);
            sink.add(entry);
        }
    }
}
