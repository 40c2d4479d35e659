package dev.clinker.engine.flow;

import dev.clinker.record.Chunk;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** As a {@link ChunkSource}, for chunks of a known kind. */
@FunctionalInterface
public interface Cutter<C extends Chunk> {

    @Nullable
    C nextChunk(int targetBytes) throws IOException;
}
