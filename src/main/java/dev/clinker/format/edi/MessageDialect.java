package dev.clinker.format.edi;

import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.edi.path.PathDialect;
import java.io.IOException;

/**
 * One message format under one source's options.
 *
 * @param name as in {@code type}
 */
public record MessageDialect(String name, PathDialect paths, SegmentLayout layout, Headers headers,
        Spellings spellings, Opener opener) {
    /** Starts to read one file. */
    @FunctionalInterface
    public interface Opener {
        MessageSource open(ReadContext context, HeaderSections sections, MessageUse use) throws IOException;
    }
}
