package dev.clinker.format.edi;

import dev.clinker.format.FormatReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way of making records out of the messages of a file. */
interface Drafter extends AutoCloseable {
    /**
     * The next record, or null after the last.
     *
     * @param number the one that it gets in its file
     */
    @Nullable
    Draft next(long number) throws IOException;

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
}
