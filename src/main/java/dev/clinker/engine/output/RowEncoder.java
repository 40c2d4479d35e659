package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.Warnings;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import org.jspecify.annotations.Nullable;

/**
 * Makes the final bytes of an output's incoming rows, in a {@link ParallelWritePlan}'s format. Its methods fail as a
 * {@link ParallelWritePlan.Encoder}'s do. Belongs to one thread.
 */
final class RowEncoder {
    private final ParallelWritePlan.Encoder encoder;
    private final Projector projector;
    private Batch incoming = Batch.of(0);
    private @Nullable Batch projected;

    RowEncoder(OutputNode node, NodeScope scope, Projection projection, Warnings warnings) {
        this.encoder = ((ParallelWritePlan) node.writePlan()).encoder(projection.columns(), warnings);
        this.projector = new Projector(projection, scope.incoming(0).size(), scope.job().longRows());
    }

    void encode(Row row, ByteBuilder out) {
        encoder.encode(projector.project(row), out);
    }

    void turnTo(Batch batch) {
        incoming = batch;
        projected = projector.project(batch);
    }

    /** One row of the batch at hand. */
    void encode(int row, ByteBuilder out) {
        if (projected == null) {
            encode(incoming.row(row), out);
        } else {
            encoder.encode(projected, row, out);
        }
    }
}
