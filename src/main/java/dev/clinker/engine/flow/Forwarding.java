package dev.clinker.engine.flow;

import dev.clinker.batch.Batch;
import dev.clinker.record.Row;
import java.io.IOException;

/** A receiver that does what another does, for a subclass to do something to each row first. */
public class Forwarding implements Receiver {

    private final Receiver next;

    protected Forwarding(Receiver next) {
        this.next = next;
    }

    @Override
    public void accept(Row row) throws IOException {
        next.accept(row);
    }

    @Override
    public boolean isOrdered() {
        return next.isOrdered();
    }

    @Override
    public void seal() {
        next.seal();
    }

    @Override
    public void commit() throws IOException {
        next.commit();
    }

    /** The same, for a subclass that does something to each batch too. */
    public static class OfBatches extends Forwarding implements BatchReceiver {
        private final Step step;

        protected OfBatches(Step step, Receiver next) {
            super(next);
            this.step = step;
        }

        @Override
        public void accept(Batch batch) throws IOException {
            step.deliver(batch, ((Forwarding) this).next);
        }
    }
}
