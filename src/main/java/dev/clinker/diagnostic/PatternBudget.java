package dev.clinker.diagnostic;

/** Bounds what all the regexes and globs of one compile cost together, as their own limits bound each alone. */
public final class PatternBudget {
    /** In the instructions that the patterns compile to. */
    private static final long TOTAL = 400_000;

    private long spent;

    PatternBudget() {}

    /** Whether a pattern of this cost may be compiled. The first refusal is reported. */
    public boolean spend(long cost, Span pattern, Diagnostics diagnostics) {
        if (cost == 0) {
            return true;
        }
        boolean wasSpent = spent > TOTAL;
        spent += cost;
        if (spent > TOTAL && !wasSpent) {
            diagnostics.error(Code.TOO_LARGE, pattern, "by this one, the regexes and globs are too large in all")
                    .help("use fewer or smaller ones; counted repeats and Unicode classes cost the most");
        }
        return spent <= TOTAL;
    }
}
