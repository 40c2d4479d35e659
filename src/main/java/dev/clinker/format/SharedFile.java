package dev.clinker.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.SequencedMap;
import java.util.function.Supplier;

/**
 * How outputs with one path make one file. Each writes a whole file of its own, and those are then joined.
 *
 * @param sheet the name of this output's part of the file
 */
public record SharedFile(String sheet, Joiner joiner) {

    /** Makes one file of several that its format has written. */
    @FunctionalInterface
    public interface Joiner {
        /** @param files opens each file, by the name of its sheet */
        void join(SequencedMap<String, Supplier<InputStream>> files, OutputStream out) throws IOException;
    }
}
