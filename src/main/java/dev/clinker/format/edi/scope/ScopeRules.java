package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Selector;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How one kind of message falls into blocks. A format keeps each as a constant, since what is worked out from one is
 * remembered. Immutable: each method gives new rules.
 */
public final class ScopeRules {
    private final List<String> within;
    private final List<ScopeRule> rules;

    private ScopeRules(List<String> within, List<ScopeRule> rules) {
        this.within = within;
        this.rules = rules;
    }

    /** @param ids the levels around a record when the source gives no {@code within}, outermost first */
    public static ScopeRules within(String... ids) {
        return new ScopeRules(List.of(ids), List.of());
    }

    /** These segments close all blocks and start the summary. */
    public ScopeRules summary(String... ids) {
        return with(Stream.of(ids).map(id -> new ScopeRule.Summary(id, segment -> true, true)));
    }

    /** As {@link #summary}, but only with this qualifier. */
    public ScopeRules summaryIf(String id, String qualifier) {
        return with(Stream.of(new ScopeRule.Summary(id, Position.QUALIFIER.is(qualifier), true)));
    }

    /** This segment belongs to the summary wherever it stands, and closes nothing. */
    public ScopeRules summaryAnywhere(String id) {
        return with(Stream.of(new ScopeRule.Summary(id, segment -> true, false)));
    }

    /** The blocks of this level nest: each lies in the one whose {@code key} is its {@code parent}. */
    public ScopeRules nesting(String id, Selector key, Selector parent) {
        return with(Stream.of(new ScopeRule.Nesting(id, key, parent)));
    }

    /** Where {@code outer} is the level just outside {@code inner}, a second {@code inner} closes it. */
    public ScopeRules servesOne(String outer, String inner) {
        return with(Stream.of(new ScopeRule.ServesOne(inner, outer)));
    }

    /** Unless they are levels, these segments join the open block of {@code level}, however late they come. */
    public ScopeRules joining(String level, String... ids) {
        return with(Stream.of(ids).map(id -> new ScopeRule.Joining(id, level)));
    }

    /** A path finds these segments only directly after the record segment, unless it is anchored at another. */
    public ScopeRules note(String id) {
        return with(Stream.of(new ScopeRule.Note(id)));
    }

    /** A path that starts at one of these looks only in the row's own block, or an amount would count for each row. */
    public ScopeRules notInherited(String... ids) {
        return with(Stream.of(ids).map(ScopeRule.NotInherited::new));
    }

    /** As the record, this segment opens no block: those after it stay with the block around it. */
    public ScopeRules leaf(String id) {
        return with(Stream.of(new ScopeRule.Leaf(id)));
    }

    /**
     * In a block of {@code owner}, these segments open loops even if they are no levels. From the owner, only a path
     * that is anchored at it or at a loop's first segment sees into them.
     */
    public ScopeRules hiddenLoops(String owner, String... ids) {
        return with(Stream.of(ids).map(id -> new ScopeRule.HiddenLoop(id, owner, Start.ANCHORED)));
    }

    /** As {@link #hiddenLoops}, but any path sees the loop's first segment, which cannot be taken for another. */
    public ScopeRules hiddenBehind(String owner, String id) {
        return with(Stream.of(new ScopeRule.HiddenLoop(id, owner, Start.ANY)));
    }

    List<String> defaultWithin() {
        return within;
    }

    List<ScopeRule> rules() {
        return rules;
    }

    private ScopeRules with(Stream<ScopeRule> more) {
        return new ScopeRules(within, Stream.concat(rules.stream(), more).toList());
    }

    /** Which paths may start at a segment. One that has found its first anchor can always go on to it. */
    enum Start {
        ANY,
        ANCHORED,
        NONE;

        boolean admits(SegmentPath path) {
            return this == ANY || (this == ANCHORED && !path.anchors().isEmpty());
        }
    }

    /** One thing that is special about the segments with an id; see the methods of {@link ScopeRules}. */
    sealed interface ScopeRule {
        String id();

        record Summary(String id, Predicate<Segment> applies, boolean closesBlocks) implements ScopeRule {}

        record Nesting(String id, Selector key, Selector parent) implements ScopeRule {}

        record ServesOne(String id, String outer) implements ScopeRule {}

        record Joining(String id, String level) implements ScopeRule {}

        record Note(String id) implements ScopeRule {}

        record NotInherited(String id) implements ScopeRule {}

        record Leaf(String id) implements ScopeRule {}

        /** @param start which paths may start at the loop's first segment, in the block that owns the loop */
        record HiddenLoop(String id, String owner, Start start) implements ScopeRule {}
    }
}
