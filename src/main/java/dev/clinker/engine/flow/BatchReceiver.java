package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.record.Row;
import java.io.IOException;

/** A receiver that works on vectors. Its {@link #accept(Row)} is for the rows that it cannot finish that way. */
public interface BatchReceiver extends Receiver {
    /**
     * Emits, drops or buffers the rows through its {@link Step}, in order. A row that may fail goes through one of
     * the step's methods that run rows, which rejects it.
     */
    void accept(Batch batch) throws IOException;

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
