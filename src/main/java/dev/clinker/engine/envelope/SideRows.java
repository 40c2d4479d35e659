package dev.clinker.engine.envelope;

import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.RowSpooling;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.OriginAnalysis;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Carried;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The rows of a {@code header} or {@code trailer} input, each kept as a row of one value: its section. */
final class SideRows {
    private static final Row ABSENT = Row.of(Value.NULL);

    private final EnvelopeNode node;
    private final EnvelopeNode.Side side;
    private final Schema columns;
    private final NodeScope scope;
    private final Spool rows;

    SideRows(EnvelopeNode node, EnvelopeNode.Side side, Schema columns, NodeScope scope) {
        this.node = node;
        this.side = side;
        this.columns = columns;
        this.scope = scope;
        this.rows = scope.spill().newSpool();
    }

    String section() {
        return side.section();
    }

    /** The rows go no further as rows, so they count as dropped. */
    Receiver receiver(Step step) {
        return new Forwarding(new RowSpooling(step, scope.spill(), rows)) {
            @Override
            public void accept(Row row) throws IOException {
                super.accept(new Row(new Value[]{sectionOf(row)}, Carried.NONE, row.origin()));
                step.drop();
            }
        };
    }

    /**
     * For each of the frames in turn, a row that holds its section or null.
     *
     * @throws JobFailure if no rule matches the rows to them
     */
    RowCursor matchedTo(Spool frames) throws IOException {
        boolean oneFrame = node.strategy() == EnvelopeNode.Strategy.CONCAT;
        Row only = rows.rowCount() == 1 ? rows.rows().next() : null;
        if (only != null && (oneFrame || areAggregated(AggregateNode.Scope.ALL))) {
            return () -> only;
        }
        if (rows.rowCount() == frames.rowCount() && areAggregated(AggregateNode.Scope.DOCUMENT)) {
            return rows.rows();
        }
        RowCursor own = oneFrame ? null : eachToItsOwn(frames);
        if (own != null) {
            return own;
        }
        if (only != null && only.origin().file().exists()
                && !node.aboveBody().contains(only.origin().file().source())) {
            return () -> only;
        }
        throw mismatch(frames.rowCount(), oneFrame);
    }

    void close() {
        rows.close();
    }

    private MapValue sectionOf(Row row) {
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            if (!columns.column(i).hidden()) {
                fields.put(columns.column(i).name(), row.get(i));
            }
        }
        return new MapValue(fields);
    }

    private boolean areAggregated(AggregateNode.Scope wanted) {
        return OriginAnalysis.makersOf(side.input(), scope.job().plan().nodes()).stream()
                .allMatch(maker -> maker instanceof AggregateNode aggregate && aggregate.scope() == wanted);
    }

    /** Null unless each row comes from a frame of its own among them. */
    private @Nullable RowCursor eachToItsOwn(Spool frames) throws IOException {
        SortFeed byOrdinal = new SortFeed(scope.spill());
        SortCursor pairs = pairedWith(frames);
        ByteBuilder ordinal = new ByteBuilder();
        for (Row row = pairs.next(); row != null; row = pairs.next()) {
            if (row.get(0) instanceof IntValue(long number)) {
                answer(ordinal, ABSENT, byOrdinal);
                KeyEncoder.appendLong(ordinal, number);
            } else if (pairs.startsKey() || ordinal.length() == 0) {
                return null;
            } else {
                answer(ordinal, row, byOrdinal);
            }
        }
        answer(ordinal, ABSENT, byOrdinal);
        return byOrdinal.finish().cursor();
    }

    /** Gives the frame whose {@code ordinal} is waiting, if any, its section. */
    private static void answer(ByteBuilder ordinal, Row section, SortFeed byOrdinal) {
        if (ordinal.length() > 0) {
            byOrdinal.add(ordinal, Row.of(section.get(0)));
            ordinal.setLength(0);
        }
    }

    /** By frame: its ordinal if the body has it, and then its rows here. */
    private SortCursor pairedWith(Spool frames) throws IOException {
        SortFeed byFrame = new SortFeed(scope.spill());
        long ordinal = 0;
        RowCursor ofBody = frames.rows();
        for (Row frame = ofBody.next(); frame != null; frame = ofBody.next()) {
            byFrame.add(keyOf(frame), Row.of(new IntValue(ordinal++)));
        }
        RowCursor own = rows.rows();
        for (Row row = own.next(); row != null; row = own.next()) {
            byFrame.add(keyOf(row), Row.of(row.get(0)));
        }
        return byFrame.finish().cursor();
    }

    private static ByteBuilder keyOf(Row row) {
        ByteBuilder key = new ByteBuilder(2 * Long.BYTES);
        FrameOrder.appendFrame(key, row.origin());
        return key;
    }

    private JobFailure mismatch(long frames, boolean oneFrame) {
        String problem = oneFrame
                ? "`strategy: concat` needs exactly one"
                : "they do not match the body's frames, which number " + frames + "; give it at most one from each "
                        + "frame, one for each from an aggregate, or a single one from an aggregate with `scope: all` "
                        + "or from a source that does not feed the body";
        return JobFailure.ruleBroken(node, "the rows of the `%s` input number %s, but %s"
                .formatted(side.section(), rows.rowCount(), problem));
    }
}
