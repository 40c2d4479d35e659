package dev.clinker.engine.envelope;

import dev.clinker.cxl.Aggregation;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.RowSpooling;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import dev.clinker.spill.Spool;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An envelope's body as it arrives: its rows in a spool, and what they add up to in a {@link FrameLog}. */
final class Body {
    private static final Value[] NO_ARGUMENTS = {};

    private final EnvelopeNode node;
    private final NodeScope scope;
    private final Spool rows;
    private final FrameLog frames;
    private final ArgumentCheck check;

    /** @param grouped whether the rows are known to come frame by frame */
    Body(EnvelopeNode node, NodeScope scope, boolean grouped) {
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
            boolean sameContext = last != null && origin.document() == last.document() && origin.file() == last.file();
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
