package dev.clinker.engine.envelope;

import dev.clinker.batch.Batch;
import dev.clinker.cxl.Aggregation;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.RowSpooling;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Document;
import dev.clinker.record.Frame;
import dev.clinker.record.MapValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps all its inputs, and then walks the body's rows and the frames' sections side by side. */
public final class EnvelopeOperator implements Operator {
    private final EnvelopeNode node;
    private final NodeScope scope;
    private final List<SideRows> sides = new ArrayList<>();
    private EnvelopeBody body;

    public EnvelopeOperator(EnvelopeNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.body = new EnvelopeBody(node, scope, false);
        for (EnvelopeNode.Side side : node.sides()) {
            sides.add(new SideRows(node, side, scope.incoming(1 + sides.size()), scope));
        }
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return input == 0 ? body.receiver(step) : sides.get(input - 1).receiver(step);
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (body.frames().areMixed()) {
            regroup(feeder);
        }
        DocumentStamper.Rules rules = rules();
        try (Spool rows = body.rows(); Spool frames = body.frames().finish()) {
            FrameSections sections = new FrameSections(node, frames, sides, scope, feeder);
            if (frames.rowCount() == 1) {
                emitOneFrame(rows, rules, sections.next(), feeder);
            } else {
                feeder.emit(new StampedRows(rows.rows(), rules, sections));
            }
            sections.close();
        }
    }

    /** The frame that it has announced, which an output on the server may have to write. */
    @Override
    public Value summary() {
        return scope.frame().<Value>map(Document::sections).orElse(Value.NULL);
    }

    @Override
    public void absorb(Value summary) {
        scope.announceFrame(Document.spanningFiles(scope.number(), (MapValue) summary));
    }

    private void regroup(Feeder feeder) throws IOException {
        body.frames().finish().close();
        ChunkSource regrouped = FrameOrder.firstSeen(body.rows(), scope.spill(), feeder);
        body = new EnvelopeBody(node, scope, true);
        feeder.feed(regrouped, body::receiver);
    }

    private DocumentStamper.Rules rules() {
        Document joint = switch (node.strategy()) {
            case PRESERVE -> null;
            case CONCAT -> Document.spanningFiles(scope.number(), body.frames().agreed());
        };
        return new DocumentStamper.Rules(node.replaced(), joint);
    }

    /** No row's sections depend on the rows before it, so the workers do everything. */
    private void emitOneFrame(Spool rows, DocumentStamper.Rules rules, MapValue made, Feeder feeder)
            throws IOException {
        if (node.strategy() == EnvelopeNode.Strategy.CONCAT) {
            scope.announceFrame(rules.apply(Document.PLAIN, made));
        }
        feeder.feed(rows.chunks(), step -> {
            DocumentStamper stamp = new DocumentStamper(rules, made);
            return row -> step.emit(stamp.apply(row));
        });
    }

    /** An envelope's body as it arrives: its rows in a spool, and what they add up to in a {@link FrameLog}. */
    static final class EnvelopeBody {
        private static final Value[] NO_ARGUMENTS = {};

        private final EnvelopeNode node;
        private final NodeScope scope;
        private final Spool rows;
        private final FrameLog frames;
        private final ArgumentCheck check;

        /** @param grouped whether the rows are known to come frame by frame */
        EnvelopeBody(EnvelopeNode node, NodeScope scope, boolean grouped) {
            this.node = node;
            this.scope = scope;
            this.rows = scope.spill().newSpool();
            this.frames = new FrameLog(node, scope, grouped);
            this.check = new ArgumentCheck(node.footer().calls());
        }

        Spool rows() {
            return rows;
        }

        FrameLog frames() {
            return frames;
        }

        Receiver receiver(Step step) {
            return new Keeping(step);
        }

        /** The worker computes the footer's arguments, and the job's thread adds them up in order. */
        private final class Keeping extends Forwarding {
            private final Step step;
            private final Aggregation.Records records;
            private final boolean everyRowCounts = !node.footer().calls().isEmpty();
            private @Nullable Origin last;

            Keeping(Step step) {
                super(new RowSpooling(step, scope.spill(), rows));
                this.step = step;
                this.records = node.footer().records(scope.environment(step));
            }

            @Override
            @SuppressWarnings("ReferenceEquality") // Neighbours share instances; a miss only costs a note.
            public void accept(Row row) throws IOException {
                super.accept(row);
                Origin origin = row.origin();
                boolean sameContext = last != null && origin.document() == last.document()
                        && origin.file() == last.file();
                last = origin;
                if (everyRowCounts || !sameContext) {
                    Value[] arguments = everyRowCounts ? argumentsOf(row) : NO_ARGUMENTS;
                    long bytes = sameContext ? 0 : Values.retainedSize(origin.document().sections());
                    for (Value argument : arguments) {
                        bytes += Integer.BYTES + Values.retainedSize(argument);
                    }
                    step.inOrder(() -> frames.add(origin, arguments), bytes);
                }
            }

            private Value[] argumentsOf(Row row) {
                Value[] arguments = new Value[node.footer().argumentCount()];
                try {
                    records.accept(row, arguments);
                    check.check(arguments);
                } catch (RecordFailure failure) {
                    throw JobFailure.of(new Reject(node, failure, node.schema(), row));
                }
                return arguments;
            }
        }
    }

    /**
     * The rows of several frames, each with its frame's sections. A chunk's size counts the documents that it holds.
     */
    static final class StampedRows implements ChunkSource {
        private final RowCursor rows;
        private final DocumentStamper.Rules rules;
        private final FrameSections sections;
        private @Nullable Frame frame;
        private DocumentStamper stamp;

        private record Stamped(List<Row> stamped, long bytes) implements Chunk {
            @Override
            public RowCursor rows() {
                Iterator<Row> rest = stamped.iterator();
                return () -> rest.hasNext() ? rest.next() : null;
            }
        }

        /** @param rows frame by frame, in the order of {@code sections} */
        StampedRows(RowCursor rows, DocumentStamper.Rules rules, FrameSections sections) {
            this.rows = rows;
            this.rules = rules;
            this.sections = sections;
            this.stamp = new DocumentStamper(rules, MapValue.EMPTY);
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // Only another instance takes more memory.
        public @Nullable Chunk nextChunk(int targetBytes) throws IOException {
            List<Row> batch = new ArrayList<>();
            long bytes = 0;
            Document counted = null;
            for (Row row = next(); row != null; row = bytes < targetBytes ? next() : null) {
                batch.add(row);
                bytes += Batch.sizeOf(row);
                if (row.origin().document() != counted) {
                    counted = row.origin().document();
                    bytes += Values.retainedSize(counted.sections());
                }
            }
            return batch.isEmpty() ? null : new Stamped(batch, bytes);
        }

        private @Nullable Row next() throws IOException {
            Row row = rows.next();
            if (row == null) {
                return null;
            }
            Frame own = Frame.of(row.origin());
            if (!own.equals(frame)) {
                frame = own;
                stamp = new DocumentStamper(rules, sections.next());
            }
            return stamp.apply(row);
        }
    }

    /** Gives the rows of one frame their new documents. Belongs to one thread. */
    static final class DocumentStamper {
        private final Rules rules;
        private final MapValue made;
        private @Nullable Document incoming;
        private Document outgoing = Document.PLAIN;

        /**
         * What becomes of an incoming document.
         *
         * @param joint the one that all rows join, with the sections that they agree on; null if each keeps its own
         */
        record Rules(Set<String> replaced, @Nullable Document joint) {
            Document apply(Document own, MapValue made) {
                SequencedMap<String, Value> sections = new LinkedHashMap<>();
                if (joint != null) {
                    sections.putAll(joint.sections().entries());
                }
                own.sections().entries().forEach((name, section) -> {
                    if (joint == null ? !replaced.contains(name) : EnvelopeNode.staysWithRow(name)) {
                        sections.put(name, section);
                    }
                });
                sections.putAll(made.entries());
                Document identity = joint == null ? own : joint;
                return new Document(identity.number(), identity.frame(), own.message(), new MapValue(sections));
            }
        }

        /** @param made the sections that the envelope gives this frame */
        DocumentStamper(Rules rules, MapValue made) {
            this.rules = rules;
            this.made = made;
        }

        @SuppressWarnings("ReferenceEquality") // Neighbours share instances; a miss only costs a copy.
        Row apply(Row row) {
            Origin origin = row.origin();
            if (origin.document() != incoming) {
                incoming = origin.document();
                outgoing = rules.apply(incoming, made);
            }
            return new Row(row.values(), row.carried(),
                    new Origin(origin.file(), origin.row(), origin.line(), outgoing));
        }
    }
}
