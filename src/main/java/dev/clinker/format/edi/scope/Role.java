package dev.clinker.format.edi.scope;

import org.jspecify.annotations.Nullable;

/** All that the segments with one id do. Filled in by {@link Roles}, and not changed afterwards. */
final class Role {
    static final int NO_LEVEL = -1;

    /** The level whose blocks they open, from 0 for the outermost. */
    int level = NO_LEVEL;

    /** The level whose open block they join, in place of the innermost. */
    int joins = NO_LEVEL;

    /** Whether a second one closes the block of the level just outside. */
    boolean usesUpOuter;

    boolean isNote;
    Rule.@Nullable Summary summary;
    Rule.@Nullable Nesting nesting;

    Rule.@Nullable HiddenLoop loop;
    /** The level in whose blocks they open that loop. */
    int loopOwner = NO_LEVEL;
    /** The columns whose path starts at them. */
    int[] starts = {};
    /** The columns whose path names them anywhere. */
    int[] columns = {};
}
