package dev.clinker.format.edi;

import dev.clinker.format.FormatReader;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way of making records out of the messages of a file. */
interface RecordExtractor extends AutoCloseable {
    /**
     * The next record, or null after the last.
     *
     * @param number the one that it gets in its file
     */
    @Nullable
    RawRecord next(long number) throws IOException;

    /** See {@link FormatReader#carriedFields}. */
    default List<String> carriedFields() {
        return List.of();
    }

    /** See {@link FormatReader#warningIfNoRecords}. */
    default Optional<String> warningIfNoRecords() {
        return Optional.empty();
    }

    /** See {@link FormatReader#absences}. */
    default Map<String, String> absences() {
        return Map.of();
    }

    @Override
    default void close() {}

    /** A record that is cut out of its file, and that any thread can turn into a row. */
    interface RawRecord {
        /** @throws RecordFailure if it is a bad record */
        Row toRow();

        /** About how much of the file, or of memory, it stands for. */
        long bytes();
    }
}
