package dev.clinker.format.records;

import dev.clinker.format.records.RowShape.RecordCells;
import dev.clinker.record.StringValue;

/** Walks the lines that are not blank in one chunk of a file with several types of record. */
public interface TaggedLines extends RecordCells {
    /** Moves to the next line, if there is one. */
    boolean advance();

    long line();

    /** Not yet trimmed. */
    StringValue tag();

    /** Says which of the declared types, counting from 0, the line's cells follow. */
    void select(int type);
}
