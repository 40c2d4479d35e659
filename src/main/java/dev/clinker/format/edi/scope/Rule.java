package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import java.util.function.Predicate;

/** One thing that is special about the segments with an id; see the methods of {@link ScopeRules}. */
sealed interface Rule {
    String id();

    record Summary(String id, Predicate<Segment> applies, boolean closesBlocks) implements Rule {}

    record Nesting(String id, Selector key, Selector parent) implements Rule {}

    record ServesOne(String id, String outer) implements Rule {}

    record Joining(String id, String level) implements Rule {}

    record Note(String id) implements Rule {}

    record NotInherited(String id) implements Rule {}

    record Leaf(String id) implements Rule {}

    /** @param start which paths may start at the loop's first segment, in the block that owns the loop */
    record HiddenLoop(String id, String owner, Start start) implements Rule {}
}
