package dev.clinker.engine.window;

import dev.clinker.cxl.check.WindowFunction;

/** What a window function must have seen before it has a result for a row. Marks are laid out in this order. */
enum Reach {
    /** The partition up to the row. */
    RUNNING,
    /** The whole partition, all of whose rows get the same result. */
    WHOLE,
    /** One other row. */
    NEIGHBOUR,
    /** The rows of its frame. */
    FRAME;

    /** @param framed whether the window has a frame */
    static Reach of(WindowFunction function, boolean framed) {
        return switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, CUMULATIVE_SUM -> RUNNING;
            case COUNT, SUM, AVG, MIN, MAX -> framed ? FRAME : WHOLE;
            case FIRST_VALUE, LAST_VALUE, FIRST, LAST -> WHOLE;
            case ANY, EXISTS, EVERY, NOT_EXISTS, COLLECT, DISTINCT -> WHOLE;
            case LAG, LEAD -> NEIGHBOUR;
        };
    }
}
