package dev.clinker.cxl.check;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The bounds that all texts of one compile share. */
final class CompileBudget {
    /** How many times the nesting limit an expression may reach through the functions that it calls. */
    private static final int DEPTH_THROUGH_CALLS = 2;

    private final int nestingLimit;
    private int specialisedNodesLeft = 200_000;
    private long candidatesLeft = 500_000;

    CompileBudget(int nestingLimit) {
        this.nestingLimit = nestingLimit;
    }

    int nestingLimit() {
        return nestingLimit;
    }

    int depthThroughCalls() {
        return nestingLimit * DEPTH_THROUGH_CALLS;
    }

    /** Whether a function may be checked for yet another list of types. There can be exponentially many. */
    boolean maySpecialise(int nodes) {
        boolean affordable = nodes <= specialisedNodesLeft;
        specialisedNodesLeft -= affordable ? nodes : 0;
        return affordable;
    }

    /** The names to draw a suggestion from: none once thousands of mistakes have each been held against them all. */
    List<String> candidates(Supplier<Stream<String>> names) {
        List<String> candidates = candidatesLeft > 0 ? names.get().toList() : List.of();
        candidatesLeft -= candidates.size();
        return candidates;
    }
}
