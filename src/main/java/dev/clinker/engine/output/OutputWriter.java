package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Probe;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.format.ParallelWritePlan;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The last step of an output's rows, once its columns are settled. */
final class OutputWriter {
    /** For all the outputs of a chunk together. */
    private static final int IDLE_BUFFERS = 2 << 20;

    private final OutputNode node;
    private final Projection projection;
    private final OutputFiles files;
    private final int incomingWidth;
    private final LongRows longRows;
    private final int largestIdleBuffer;
    private final @Nullable Probe probe;

    OutputWriter(OutputNode node, NodeScope scope, Projection projection, OutputFiles files) {
        this.node = node;
        this.projection = projection;
        this.files = files;
        this.incomingWidth = scope.incoming(0).size();
        this.longRows = scope.job().longRows();
        this.largestIdleBuffer = IDLE_BUFFERS / scope.job().plan().outputs().size();
        this.probe = scope.job().probe().orElse(null);
    }

    Receiver receiver(Step step) {
        if (probe != null) {
            return watched(new RowByRow(step), probe);
        }
        return encodesAhead() ? new Encoding(step) : new RowByRow(step);
    }

    /** Whether any thread can make a row's final bytes, wherever the row will stand. */
    boolean encodesAhead() {
        return probe == null && isOneFile() && node.writePlan() instanceof ParallelWritePlan;
    }

    private boolean isOneFile() {
        return node.split() == null && node.perFileSource() == null;
    }

    /** Of incoming rows, for one thread. Only if it {@link #encodesAhead()}. */
    RowEncoder encoder() {
        return new RowEncoder();
    }

    /** Writes what an {@link #encoder()} has made. */
    void writeEncoded(ByteBuilder bytes, int rows) throws IOException {
        files.writeEncoded(projection.columns(), bytes, rows);
    }

    /** Shows a preview each row that the format has taken. */
    private Receiver watched(Receiver writer, Probe watcher) {
        Projector projector = new Projector(projection, incomingWidth, longRows);
        return new Forwarding(writer) {
            @Override
            public void accept(Row row) throws IOException {
                super.accept(row);
                watcher.written(node, projection.columns(), projector.project(row));
            }
        };
    }

    /** Makes the final bytes of incoming rows. Its methods fail as a {@link ParallelWritePlan.Encoder}'s do. */
    final class RowEncoder {
        private final ParallelWritePlan.Encoder encoder = ((ParallelWritePlan) node.writePlan())
                .encoder(projection.columns(), files.warnings());
        private final Projector projector = new Projector(projection, incomingWidth, longRows);
        private Batch incoming = Batch.of(0);
        private @Nullable Batch projected;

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

    /** The worker makes the bytes, and the job's thread only copies them. */
    private final class Encoding implements BatchReceiver {
        private final Step step;
        private final RowEncoder encoder = encoder();
        private final ByteBuilder bytes;
        private int rows;

        Encoding(Step step) {
            this.step = step;
            this.bytes = step.borrowBuffer();
        }

        @Override
        public void accept(Batch batch) {
            encoder.turnTo(batch);
            step.forEachRow(batch, this::encode);
        }

        @Override
        public void accept(Row row) {
            encoder.turnTo(step.asBatch(row));
            encode(0);
        }

        private void encode(int row) {
            int start = bytes.length();
            try {
                encoder.encode(row, bytes);
            } catch (RecordFailure failure) {
                bytes.setLength(start);
                throw failure;
            }
            rows++;
            step.countWritten(1);
            step.buffered(bytes.length() - start);
        }

        @Override
        public void commit() throws IOException {
            if (rows > 0) {
                writeEncoded(bytes, rows);
                if (bytes.length() > largestIdleBuffer) {
                    bytes.clear();
                } else {
                    bytes.setLength(0);
                }
                rows = 0;
            }
        }
    }

    /** For a format whose rows depend on each other, and for an output that may start a new file at any row. */
    private final class RowByRow implements BatchReceiver {
        private final Step step;
        private final Projector projector = new Projector(projection, incomingWidth, longRows);

        RowByRow(Step step) {
            this.step = step;
        }

        @Override
        public void accept(Batch batch) throws IOException {
            Batch projected = isOneFile() ? projector.project(batch) : null;
            int row = 0;
            while (row < batch.size()) {
                int end = projected == null ? row : files.write(projection.columns(), projected, row);
                step.countWritten(end - row);
                if (end < batch.size()) {
                    step.runRow(batch, end, at -> accept(batch.row(at)));
                }
                row = end + 1;
            }
        }

        @Override
        public void accept(Row row) throws IOException {
            files.write(projection.columns(), row, projector.project(row));
            step.countWritten(1);
        }

        @Override
        public boolean isOrdered() {
            return true;
        }
    }
}
