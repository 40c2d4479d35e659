package dev.clinker.plan.graph;

import dev.clinker.plan.path.Glob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which uploads a source reads. The matcher applies only if none was sent under the source's own name; the rest apply
 * in the order listed here, however the files were sent.
 *
 * @param matcher null if none is written; see {@link SourceNode#matcher()}
 * @param minSize in bytes, like {@code maxSize}; both are inclusive
 * @param recursive whether the command line looks for a glob or a regex in the folders below too
 */
public record FileChoice(
        @Nullable FileMatcher matcher,
        List<Glob> exclude,
        long minSize,
        long maxSize,
        Order order,
        long takeFirst,
        long takeLast,
        OnNoMatch onNoMatch,
        boolean recursive) {

    public FileChoice {
        exclude = List.copyOf(exclude);
    }

    /** Of the files' names. */
    public enum Order {
        AS_PICKED,
        ASCENDING,
        DESCENDING
    }

    /** What happens when no file is left. */
    public enum OnNoMatch {
        ERROR,
        WARN,
        SKIP
    }
}
