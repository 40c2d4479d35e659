package dev.clinker.format;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** An output's format and options, checked against the columns that it writes. Immutable. */
public interface WritePlan {

    /** Of the default file name, without the dot. */
    String extension();

    String mediaType();

    /**
     * Whether all rows must have the same fields, as under a header. The engine then turns carried fields into further
     * columns before it opens a writer; otherwise each row brings its own, to be written after the columns.
     */
    boolean needsFixedColumns();

    /** Whether each column has one type. The engine then gives writers what is {@linkplain Column#known known}. */
    default boolean storesTypes() {
        return false;
    }

    /** The names, private ones too, of what its writers take from a document's sections. */
    default Set<String> sectionsWritten() {
        return Set.of();
    }

    /** Present if other outputs of this format may have the same path. */
    default Optional<SharedFile> sharedFile() {
        return Optional.empty();
    }

    FormatWriter open(WriteContext context) throws IOException;
}
