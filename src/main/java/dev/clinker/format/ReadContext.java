package dev.clinker.format;

import dev.clinker.record.SourceFile;
import dev.clinker.spill.ScratchCopy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.function.IntPredicate;

/**
 * One file to read.
 *
 * @param file for each row's origin
 * @param isLive says, by position, whether anything reads a column. One that nothing reads is checked like any other,
 *        but may be left null.
 */
public record ReadContext(Input input, SourceFile file, Resources resources, IntPredicate isLive) {
    /** The position at which {@code isLive} tells of the carried fields. If they are not, rows need not have them. */
    public static final int CARRIED = -1;

    /** With every column live. */
    public ReadContext(Input input, SourceFile file, Resources resources) {
        this(input, file, resources, position -> true);
    }

    /** For a format that is not read from front to back. */
    public SeekableByteChannel openForRandomAccess() throws IOException {
        if (input.seeksQuickly()) {
            return input.openChannel();
        }
        try (InputStream in = input.open()) {
            return ScratchCopy.of(in, resources.spill());
        }
    }

    public boolean carriesLive() {
        return isLive.test(CARRIED);
    }
}
