package dev.clinker.format;

import dev.clinker.record.RecordFailure;
import dev.clinker.record.RowCursor;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of one file, converted to the source's declared columns. Belongs to one thread, and holds about one record
 * at a time.
 *
 * <p>A bad record is a {@link RecordFailure} that says {@linkplain RecordFailure#readAt where it was read}; a file
 * that cannot be read on is a {@link BadFile}.
 */
public interface FormatReader extends RowCursor, Closeable {

    /**
     * The names that every row of this file carries, in order. Asked only under {@link Carrying#FROM_HEADER}, and
     * answered without reading the rows.
     */
    default List<String> carriedFields() {
        return List.of();
    }

    /** Called once every record has been turned into a row, for the checks and warnings that need the whole file. */
    default void finish() throws IOException {}

    /** Asked after {@link #finish}: what to warn of if no file of the source turns out to hold a record. */
    default Optional<String> warningIfNoRecords() {
        return Optional.empty();
    }

    /**
     * Asked after {@link #finish}: what the pipeline looks for and this file lacks, each with its warning. The job
     * gives those that hold for every file of the source.
     */
    default Map<String, String> absences() {
        return Map.of();
    }
}
