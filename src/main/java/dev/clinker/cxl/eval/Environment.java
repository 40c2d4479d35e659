package dev.clinker.cxl.eval;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Value;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** What the job lends to the CXL of one node. A runner calls it only from its own thread. */
public interface Environment {
    /** The value of {@code $vars.NAME}. Asked when a runner is made, never for a record. */
    Value variable(String name);

    /** Whether that value came with the job and is not in the pipeline's text, so that no message may show it. */
    default boolean wasSent(String name) {
        return true;
    }

    /**
     * The job's one cell for a {@code $pipeline} variable, holding {@link ScopedVariable#initial()} at first. Asked
     * when a runner is made.
     */
    AtomicReference<Value> pipelineVariable(ScopedVariable variable);

    String jobId();

    String pipelineName();

    /** In UTC. */
    DateTimeValue startTime();

    /** The most work that one record may take. */
    long stepLimit();

    /** The most bytes that one record may take. */
    long recordSize();

    /** Takes each change in what a runner has made for its last record, and holds. Throws if that is too much. */
    default void holdMade(long change) {}

    /** Called now and then during long work. Throws if the job is cancelled or out of time. */
    void checkpoint();

    /**
     * Takes an entry of {@code trace} or {@code debug()} for the job's warnings. Its text is the user's data, cut to
     * size, and may be costly to make: ask for it at once, and only if it will be kept.
     */
    void trace(Supplier<String> entry);

    /**
     * Remembers {@code key}, and says whether it is new to one {@code distinct} statement. Keys are compared as by
     * CXL's {@code ==}. The array is the caller's gift, but its strings may still be slices of a chunk.
     *
     * @param statement which {@code distinct} of the node's program asks, from 0
     */
    boolean firstSeen(int statement, Value[] key);

    /** The same for some rows of the batch at hand: gives those whose keys are new. */
    default Selection firstSeen(int statement, Vector[] key, Selection rows) {
        return rows.where(row -> firstSeen(statement, Batch.valuesAt(key, row)));
    }
}
