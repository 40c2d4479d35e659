package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.SortFilling;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.SortCursor;
import java.io.IOException;

/** Rows that the workers have already encoded for the file, so that all that follows the sort is a copy. */
final class SortedBytes implements Backlog {

    private static final int BYTES_OF_A_WRITE = 64 * 1024;

    private final NodeScope scope;
    private final SortKeys keys;
    private final OutputWriter encoding;
    private final ExternalSort sort;

    /** @param encoding one that {@linkplain OutputWriter#encodesAhead() encodes ahead} */
    SortedBytes(NodeScope scope, SortKeys keys, OutputWriter encoding) {
        this.scope = scope;
        this.keys = keys;
        this.encoding = encoding;
        this.sort = scope.spill().newSort();
    }

    @Override
    public Receiver receiver(Step step) {
        return new Keeping(step);
    }

    @Override
    public void write(OutputWriter writer, Feeder feeder) throws IOException {
        SortCursor cursor = sort.cursor();
        ByteBuilder bytes = new ByteBuilder();
        boolean more = cursor.advance();
        while (more) {
            int rows = 0;
            for (; more && bytes.length() < BYTES_OF_A_WRITE; more = cursor.advance()) {
                bytes.append(cursor.bytes(), cursor.keyEnd(), cursor.payloadEnd());
                rows++;
            }
            encoding.writeEncoded(bytes, rows);
            scope.tally().add(0, rows, 0, 0);
            bytes.setLength(0);
        }
    }

    private final class Keeping extends SortFilling implements BatchReceiver {
        private final SortKeys.Encoder keyEncoder;
        private final OutputWriter.RowEncoder rowEncoder = encoding.encoder();

        Keeping(Step step) {
            super(step, scope.spill(), sort);
            this.keyEncoder = keys.at(step);
        }

        @Override
        public void accept(Batch batch) {
            rowEncoder.turnTo(batch);
            step.forEachRow(batch, row -> {
                keyEncoder.append(newKey(), batch, row);
                rowEncoder.encode(row, newPayload());
                addPayload();
            });
        }

        @Override
        public void accept(Row row) {
            keyEncoder.append(newKey(), row);
            rowEncoder.encode(row, newPayload());
            addPayload();
        }
    }
}
