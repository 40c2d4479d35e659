package dev.clinker.engine.flow;

import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.io.IOException;

/**
 * Takes the rows that one chunk brings to one node.
 *
 * <p>Unless it {@link #isOrdered is ordered}, it runs ahead on a worker, and its work may be thrown away and done
 * again by another receiver. So it changes nothing but its own buffers until {@link #commit}.
 */
@FunctionalInterface
public interface Receiver {

    /**
     * Emits, drops or buffers the row through its {@link Step}.
     *
     * @throws RecordFailure to reject the row, having emitted and buffered nothing of it
     */
    void accept(Row row) throws IOException;

    /** Whether it needs state across chunks. It then runs on the job's thread, as does all below it in the stage. */
    default boolean isOrdered() {
        return false;
    }

    /** A chance for the worker to prepare the buffers, after the last row. Only commits follow. */
    default void seal() {}

    /**
     * Hands the buffers to the operator and empties them, on the job's thread and in input order. When buffers grow
     * large this also comes early, from within any call to a step, and more rows follow. Another step's
     * buffers can be the cause, so it may come several times after {@link #seal}.
     */
    default void commit() throws IOException {}
}
