package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.List;

/** A receiver that works on vectors. Its {@link #accept(Row)} is for the rows that it cannot finish that way. */
public interface BatchReceiver extends Receiver {
    /**
     * Emits, drops or buffers the rows through its {@link Step}, in order. A row that may fail goes through one of
     * the step's methods that run rows, which rejects it.
     */
    void accept(Batch batch) throws IOException;

    /** Gives everything to each of the receivers, none of which emits or rejects. */
    static BatchReceiver allOf(List<? extends BatchReceiver> receivers, Step step) {
        return new BatchReceiver() {
            @Override
            public void accept(Batch batch) throws IOException {
                for (BatchReceiver receiver : receivers) {
                    receiver.accept(batch);
                }
            }

            @Override
            public void accept(Row row) throws IOException {
                accept(step.asBatch(row));
            }

            @Override
            public boolean isOrdered() {
                return receivers.stream().anyMatch(Receiver::isOrdered);
            }

            @Override
            public void seal() {
                receivers.forEach(Receiver::seal);
            }

            @Override
            public void commit() throws IOException {
                for (BatchReceiver receiver : receivers) {
                    receiver.commit();
                }
            }
        };
    }

    /** Emits everything as it is. */
    static BatchReceiver passingOn(Step step, int port) {
        return new BatchReceiver() {
            @Override
            public void accept(Batch batch) {
                step.emit(port, batch);
            }

            @Override
            public void accept(Row row) {
                step.emit(port, row);
            }
        };
    }
}
