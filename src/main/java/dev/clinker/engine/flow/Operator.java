package dev.clinker.engine.flow;

import dev.clinker.record.Value;
import java.io.IOException;

/**
 * One node in one job. Its state belongs to the job's thread, which calls everything here but {@link #receiver}.
 * Whatever it made from its {@link NodeScope#spill()} is closed when the job ends, however that comes.
 */
public interface Operator {

    /**
     * What takes one chunk's rows for an input. Any thread may ask, so this reads only state that stays the same
     * while that input's rows flow.
     */
    Receiver receiver(int input, Step step);

    /** All rows of this input are committed. The feeder serves for passes over kept rows that emit nothing. */
    default void inputComplete(int input, Feeder feeder) throws IOException {}

    /** Emits the rows of a source, or those that a node kept. Called once all inputs are complete, if planned. */
    default void drain(Feeder feeder) throws IOException {}

    /** At the end of a cluster's task: what it has noted that counts only for the job as a whole; null for nothing. */
    default Value summary() throws IOException {
        return Value.NULL;
    }

    /** On the server, before the inputs are complete: takes the {@link #summary} of each task, in input order. */
    default void absorb(Value summary) {}
}
