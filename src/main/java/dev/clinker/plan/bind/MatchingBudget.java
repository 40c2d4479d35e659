package dev.clinker.plan.bind;

import dev.clinker.plan.graph.FileMatcher;
import dev.clinker.plan.graph.SourceNode;
import java.util.List;

/** Bounds the work of binding, which is the product of what a stranger may send: sources, patterns and files. */
final class MatchingBudget {
    static final String SPENT = "there are too many files to try against this many patterns: send each source's files "
            + "in a part named after it, or use fewer and shorter globs";

    private static final long STEPS = 1_000_000_000;
    /** A pick is kept, and may be named in a warning. */
    private static final long STEPS_PER_PICK = 2_000;

    private long spent;

    /** Counts the matching of these files, as characters of pattern times characters of name, before it is done. */
    boolean isSpentBy(SourceNode source, List<Upload> files) {
        long patterns = source.matcher() instanceof FileMatcher.ByRegex regex
                ? regex.pattern().size()
                : source.matcher().written().map(String::length).orElse(1);
        patterns += source.files().exclude().stream().mapToLong(glob -> glob.text().length()).sum();
        spent += patterns * files.stream().mapToLong(file -> file.fileName().length() + 1L).sum();
        return spent > STEPS;
    }

    void countPicks(int files) {
        spent += files * STEPS_PER_PICK;
    }
}
