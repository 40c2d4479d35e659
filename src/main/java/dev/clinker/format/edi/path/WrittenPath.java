package dev.clinker.format.edi.path;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path that follows the grammar, before any format has said what its words mean.
 *
 * @param anchors the {@code A} and {@code B} of {@code A/B/C}
 */
record WrittenPath(List<Head> anchors, Head target, Steps steps) {
    /** A segment's id and filter. */
    record Head(Word id, @Nullable Filter filter) {}

    /** @param steps none in {@code [Q]}, and in {@code [*=Q]}, which has {@code anyElement} */
    record Filter(List<Word> steps, boolean anyElement, String value) {}
}
