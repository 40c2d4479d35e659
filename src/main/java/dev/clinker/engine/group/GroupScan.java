package dev.clinker.engine.group;

import dev.clinker.record.Value;
import java.io.IOException;

/**
 * Reads the notes of the groups in one partition, one group after another, and gives the rows' marks: first a row's
 * own, then its group's. Belongs to one thread.
 */
public interface GroupScan {
    Value[] NO_MARKS = {};

    /**
     * Takes the next row of the group, and gives the marks that are its own.
     *
     * @param index of the row in its partition, by which {@link GroupMarks#set} knows it
     * @param note its strings are slices, to be detached if they are kept beyond the partition
     * @param tied whether the row ties with the one before it in the group's order
     */
    Value[] add(long index, Value[] note, boolean tied);

    /** Gives the marks that all rows of the group share, and starts the next group. */
    Value[] endGroup();

    /** After the last group. */
    default void finish() throws IOException {}
}
