package dev.clinker.engine.cluster;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.clinker.format.SplittableReader;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.record.SourceFile;
import org.jspecify.annotations.Nullable;

/** One thing that a task does. An {@code input} is the number of one of the task's inputs. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
sealed interface Work {
    /** @param file its index among the source's */
    record Scan(String source, int file, SplittableReader.Scan range) implements Work {}

    /** Counts a file's records, up to the end of the split if there is one. */
    record Count(String source, int file, SplittableReader.@Nullable Split split) implements Work {}

    /** Emits the records of a file, or of one split. */
    record Read(SourceFile numbered, int file, SplittableReader.@Nullable Split split) implements Work {}

    /**
     * Gives rows to the {@link Sink} of an inlet.
     *
     * @param phase where a node has several inputs, the order of their rejects
     * @param isCopy whether another task gets the same rows, and answers for their counts, rejects and traces
     */
    record Feed(Inlet inlet, int input, int phase, boolean isCopy) implements Work {}

    /** Gives a check the rows that were shuffled by one of its keys. */
    record FeedKeys(String check, int keyUse, int input) implements Work {}

    /** Puts the rows that have left a port back in the order of their places, and sends them on. */
    record Resume(Port port, int input) implements Work {}

    /** Sends each record that waits for a sort to the partition of its range among the stage's bounds. */
    record Deal(int input) implements Work {}

    /** Sorts one range, into a part. */
    record Sort(Inlet output, int input) implements Work {}
}
