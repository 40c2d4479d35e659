package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.record.Row;
import dev.clinker.spill.BatchSpool;
import java.util.function.IntPredicate;

/** Keeps the live columns of batches in a spool, in input order. */
public final class BatchSpooling implements BatchReceiver {
    private final Step step;
    private final BatchSpool spool;
    private final IntPredicate isLive;
    private final BatchSpool.Buffer buffer;

    public BatchSpooling(Step step, BatchSpool spool, IntPredicate isLive) {
        this.step = step;
        this.spool = spool;
        this.isLive = isLive;
        this.buffer = spool.newBuffer(step.borrowBuffer());
    }

    @Override
    public void accept(Batch batch) {
        buffer.add(batch, isLive, step::buffered);
    }

    @Override
    public void accept(Row row) {
        accept(step.asBatch(row));
    }

    @Override
    public void commit() {
        spool.add(buffer);
    }
}
