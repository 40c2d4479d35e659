package dev.clinker.engine.flow;

import dev.clinker.record.Row;
import java.io.IOException;

/** Takes batches in input order, on the job's thread, and so needs no buffers. */
public abstract class OrderedReceiver implements BatchReceiver {
    protected final Step step;

    protected OrderedReceiver(Step step) {
        this.step = step;
    }

    @Override
    public final void accept(Row row) throws IOException {
        accept(step.asBatch(row));
    }

    @Override
    public final boolean isOrdered() {
        return true;
    }
}
