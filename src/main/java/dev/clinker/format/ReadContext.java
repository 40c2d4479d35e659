package dev.clinker.format;

import dev.clinker.record.SourceFile;
import java.util.function.IntPredicate;

/**
 * One file to read.
 *
 * @param file for each row's origin
 * @param isLive says, by position, whether anything reads a column. One that nothing reads is checked like any other,
 *        but may be left null.
 */
public record ReadContext(Input input, SourceFile file, Resources resources, IntPredicate isLive) {
    /** With every column live. */
    public ReadContext(Input input, SourceFile file, Resources resources) {
        this(input, file, resources, position -> true);
    }
}
