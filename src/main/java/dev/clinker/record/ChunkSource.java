package dev.clinker.record;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of records into chunks, doing as little work on each record as it can. Belongs to one thread. */
@FunctionalInterface
public interface ChunkSource {

    /** The next chunk, or null after the last. It holds about {@code targetBytes}, and more only to end a record. */
    @Nullable
    Chunk nextChunk(int targetBytes) throws IOException;

    /** In place of {@link #nextChunk}, for a caller that only counts. It keeps nothing, and is false after the last. */
    default boolean skipChunk(int targetBytes) throws IOException {
        return nextChunk(targetBytes) != null;
    }
}
