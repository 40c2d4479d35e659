package dev.clinker.engine.aggregate;

import dev.clinker.cxl.Aggregation;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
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

/** Makes entries of one chunk's records: one for each window that a record is in. */
final class Recording implements Receiver {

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

    Recording(AggregateNode node, EntryLayout layout, Step step, NodeScope scope, EntrySink sink) {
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
            sink.addRecord(entry, step.nextPlace());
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
                sink.addRecord(entry, step.nextPlace());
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
        long place = step.nextPlace();
        for (long number = first; number <= last; number++) {
            layout.setRank(entry, 0, number);
            sink.addRecord(entry, place);
        }
    }
}
