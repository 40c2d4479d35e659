package dev.clinker.engine.envelope;

import dev.clinker.cxl.Aggregation;
import dev.clinker.cxl.Expression;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.RowSpooling;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.record.MapValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.apache.commons.lang3.ArrayUtils;

/** The sections that an envelope makes, frame after frame. Belongs to the job's thread. */
final class FrameSections {
    private static final Value[] NO_KEYS = {};

    private final EnvelopeNode node;
    private final List<SideRows> sides;
    private final List<RowCursor> matched = new ArrayList<>();
    private final Spool computed;
    private final RowCursor values;

    /**
     * Works them all out first, so that a failure comes before any row has left.
     *
     * @param frames from {@link FrameLog#finish()}
     */
    FrameSections(EnvelopeNode node, Spool frames, List<SideRows> sides, NodeScope scope, Feeder feeder)
            throws IOException {
        this.node = node;
        this.sides = sides;
        for (SideRows side : sides) {
            matched.add(side.matchedTo(frames));
        }
        Spool spool = scope.spill().newSpool();
        feeder.feed(frames.chunks(),
                step -> new Computing(node, scope.environment(step), new RowSpooling(step, scope.spill(), spool)));
        this.computed = spool;
        this.values = spool.rows();
    }

    /** Those of the next frame. */
    MapValue next() throws IOException {
        Row row = Objects.requireNonNull(values.next());
        SequencedMap<String, Value> sections = new LinkedHashMap<>();
        for (EnvelopeNode.Section section : node.sections()) {
            SequencedMap<String, Value> fields = LinkedHashMap.newLinkedHashMap(section.fields().size());
            for (EnvelopeNode.Field field : section.fields()) {
                fields.put(field.name(), row.get(field.position()));
            }
            sections.put(section.name(), new MapValue(fields));
        }
        for (int i = 0; i < sides.size(); i++) {
            if (Objects.requireNonNull(matched.get(i).next()).get(0) instanceof MapValue section) {
                sections.put(sides.get(i).section(), section);
            }
        }
        return new MapValue(sections);
    }

    void close() {
        computed.close();
        sides.forEach(SideRows::close);
    }

    /** Turns a frame's entry in the log into the values of its header and its footer. */
    private static final class Computing extends Forwarding {
        private final EnvelopeNode node;
        private final List<Expression.Runner> header;
        private final Aggregation.Groups footer;

        Computing(EnvelopeNode node, Environment environment, Receiver next) {
            super(next);
            this.node = node;
            this.header = node.header().stream().map(field -> field.runner(environment)).toList();
            this.footer = node.footer().groups(environment);
        }

        @Override
        public void accept(Row frame) throws IOException {
            try {
                super.accept(Row.of(ArrayUtils.addAll(headerOf(frame), footerOf(frame))));
            } catch (RecordFailure failure) {
                throw JobFailure.of(new Reject(node, failure, Schema.of(), frame.withValues(NO_KEYS)));
            }
        }

        private Value[] headerOf(Row frame) {
            Value[] fields = new Value[header.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = header.get(i).evaluate(frame);
            }
            return fields;
        }

        private Value[] footerOf(Row frame) {
            Accumulators totals = new Accumulators(node.footer().calls());
            totals.merge(totals.newGroup(), frame.values(), 0);
            return footer.finish(NO_KEYS, call -> totals.result(0, call));
        }
    }
}
