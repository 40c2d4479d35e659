package dev.clinker.engine.output;

import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.source.Uploads;
import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.Warnings;
import dev.clinker.format.WriteContext;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes each row to nowhere on its way to a gated output. A row that the format cannot hold thus fails, and its group
 * with it, before any output has begun.
 */
public final class TrialWrite implements Operator {
    /** Past this, the trial file starts again with no carried field but those of the row at hand. */
    private static final int MAX_CARRIED = 256;

    private final Operator gate;
    private final OutputNode node;
    private final NodeScope scope;
    private final WrittenTypes types;
    private final int incomingWidth;
    private final Set<String> carried = new LinkedHashSet<>();
    private @Nullable Trial trial;

    private record Trial(Projector projector, FormatWriter writer) {}

    private record Encoding(Projector projector, ParallelWritePlan.Encoder encoder) {}

    public TrialWrite(Operator gate, OutputNode node, NodeScope scope, Uploads uploads) {
        this.gate = gate;
        this.node = node;
        this.scope = scope;
        this.types = new WrittenTypes(node, scope, uploads);
        this.incomingWidth = scope.incoming(0).size();
    }

    @Override
    public Receiver receiver(int input, Step step) {
        Receiver next = gate.receiver(input, step);
        Receiver trying = node.writePlan() instanceof ParallelWritePlan format
                ? new OnWorker(next, format)
                : new InOrder(next);
        return DroppingNulls.before(Respelling.before(trying, node, step), node, step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        endTrial();
        gate.inputComplete(input, feeder);
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        gate.drain(feeder);
    }

    /** The names among these that become columns. */
    private List<String> widening(List<String> names) {
        return node.widensHeader() ? names.stream().filter(node.fields().carried()::writes).toList() : List.of();
    }

    private Projection projection(Collection<String> further) {
        return Projection.of(node, further);
    }

    private Projector projector(Projection projection) {
        return new Projector(projection, incomingWidth, scope.job().longRows());
    }

    private Trial trialFor(List<String> names) throws IOException {
        if (!carried.containsAll(names)) {
            endTrial();
            if (carried.size() > MAX_CARRIED) {
                carried.clear();
            }
            carried.addAll(names);
        }
        if (trial == null) {
            Projection projection = types.typedForTrial(projection(carried));
            trial = new Trial(projector(projection), node.writePlan().open(new WriteContext(
                    projection.columns(), OutputStream.nullOutputStream(), false, scope.resources(Warnings.NONE))));
        }
        return trial;
    }

    private void endTrial() throws IOException {
        Trial ending = trial;
        trial = null;
        try {
            if (ending != null) {
                ending.writer().finish();
            }
        } catch (BadFile spoilt) {
            // The real file will lack the rows that fall, and reports this itself if it still applies.
        }
    }

    private final class OnWorker extends Forwarding {
        private final CarriedLayouts<Encoding> encodings;
        private final ByteBuilder bytes = new ByteBuilder();

        OnWorker(Receiver next, ParallelWritePlan format) {
            super(next);
            this.encodings = new CarriedLayouts<>(names -> {
                Projection projection = projection(widening(names));
                return new Encoding(projector(projection),
                        format.encoder(projection.columns(), Warnings.NONE));
            });
        }

        @Override
        public void accept(Row row) throws IOException {
            Encoding encoding = encodings.of(row.carried());
            bytes.setLength(0);
            encoding.encoder().encode(encoding.projector().project(row), bytes);
            super.accept(row);
        }

        @Override
        public void commit() throws IOException {
            bytes.clear();
            super.commit();
        }
    }

    private final class InOrder extends Forwarding {
        private final CarriedLayouts<List<String>> further = new CarriedLayouts<>(TrialWrite.this::widening);

        InOrder(Receiver next) {
            super(next);
        }

        @Override
        public void accept(Row row) throws IOException {
            try {
                Trial current = trialFor(further.of(row.carried()));
                current.writer().write(current.projector().project(row));
            } catch (BadFile spoilt) {
                if (spoilt.liesInRow() && HiddenColumns.has(HiddenColumns.MESSAGE, scope.incoming(0), row)) {
                    throw new RecordFailure(Category.UNWRITABLE_RECORD, spoilt.message());
                }
                endTrial();
            }
            super.accept(row);
        }

        @Override
        public boolean isOrdered() {
            return true;
        }
    }
}
