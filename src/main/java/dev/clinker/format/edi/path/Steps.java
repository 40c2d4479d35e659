package dev.clinker.format.edi.path;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way to an item, as written after a segment's id or inside a filter.
 *
 * @param id of the segment
 * @param words the steps; there may be none
 * @param repetition what stands in brackets after the first step
 * @param countedFrom the {@code Q} of {@code [*=Q]+1}, whose element the first step counts from
 */
public record Steps(PathToken id, List<PathToken> words, @Nullable Repetition repetition,
        @Nullable String countedFrom) {
    public Steps {
        words = List.copyOf(words);
    }

    /**
     * {@code [word]}, or {@code [word=value]}.
     *
     * @param word the number of a repetition, or with a value the step to one of its components
     */
    public record Repetition(PathToken word, @Nullable String value) {}
}
