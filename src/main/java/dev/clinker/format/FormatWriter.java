package dev.clinker.format;

import dev.clinker.batch.Batch;
import dev.clinker.record.Document;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.io.IOException;

/** Writes one file. Belongs to one thread. */
public interface FormatWriter {

    /**
     * Writes a row whose values follow {@link WriteContext#columns()}.
     *
     * @throws RecordFailure if the format cannot hold the row; then none of it is written and the writer can go on
     * @throws BadFile if leaving the row out would spoil the file
     */
    void write(Row row) throws IOException;

    /**
     * Writes as many of a batch's rows, from {@code from} on, as it can take straight from the vectors, and gives the
     * first that it did not. The caller hands that one to {@link #write(Row)}, and then goes on.
     */
    default int write(Batch batch, int from) throws IOException {
        return from;
    }

    /** Called after the last row, for a frame that exists even if no row of it was written. */
    default void ensureFrame(Document frame) throws IOException {}

    /** Ends the document and hands every byte to the stream, which stays open. Not called if the job fails. */
    void finish() throws IOException;
}
