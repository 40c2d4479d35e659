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
import dev.clinker.spill.PayloadCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The last step of an output's rows, once its columns are settled. */
final class OutputWriter {
    /** For all the outputs of a chunk together. */
    private static final int IDLE_BUFFERS = 2 << 20;
    private static final int BYTES_OF_A_WRITE = 64 * 1024;

    private final OutputNode node;
    private final NodeScope scope;
    private final Projection projection;
    private final OutputFiles files;
    private final int incomingWidth;
    private final LongRows longRows;
    private final int largestIdleBuffer;
    private final @Nullable Probe probe;

    OutputWriter(OutputNode node, NodeScope scope, Projection projection, OutputFiles files) {
        this.node = node;
        this.scope = scope;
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
        return new RowEncoder(node, scope, projection, files.warnings());
    }

    /** Writes rows that a {@link RowEncoder} has made, each as a record, and gives their number. */
    long writeEncoded(PayloadCursor rows) throws IOException {
        ByteBuilder bytes = new ByteBuilder();
        long count = 0;
        boolean more = rows.advance();
        while (more) {
            int gathered = 0;
            // Any row may have to start a new file.
            int most = node.split() == null ? BYTES_OF_A_WRITE : 0;
            do {
                bytes.append(rows.bytes(), rows.payloadStart(), rows.payloadEnd());
                gathered++;
                more = rows.advance();
            } while (more && bytes.length() < most);
            writeEncoded(bytes, gathered);
            bytes.setLength(0);
            count += gathered;
        }
        return count;
    }

    private void writeEncoded(ByteBuilder bytes, int rows) throws IOException {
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
