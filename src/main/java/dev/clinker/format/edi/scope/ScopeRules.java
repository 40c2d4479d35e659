package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.segment.Position;
import dev.clinker.format.edi.segment.Selector;
import java.util.List;
import java.util.stream.Stream;

/**
 * How one kind of message falls into blocks. A format keeps each as a constant, since what is worked out from one is
 * remembered. Immutable: each method gives new rules.
 */
public final class ScopeRules {
    private final List<String> within;
    private final List<Rule> rules;

    private ScopeRules(List<String> within, List<Rule> rules) {
        this.within = within;
        this.rules = rules;
    }

    /** @param ids the levels around a record when the source gives no {@code within}, outermost first */
    public static ScopeRules within(String... ids) {
        return new ScopeRules(List.of(ids), List.of());
    }

    /** These segments close all blocks and start the summary. */
    public ScopeRules summary(String... ids) {
        return with(Stream.of(ids).map(id -> new Rule.Summary(id, segment -> true, true)));
    }

    /** As {@link #summary}, but only with this qualifier. */
    public ScopeRules summaryIf(String id, String qualifier) {
        return with(Stream.of(new Rule.Summary(id, Position.QUALIFIER.is(qualifier), true)));
    }

    /** This segment belongs to the summary wherever it stands, and closes nothing. */
    public ScopeRules summaryAnywhere(String id) {
        return with(Stream.of(new Rule.Summary(id, segment -> true, false)));
    }

    /** The blocks of this level nest: each lies in the one whose {@code key} is its {@code parent}. */
    public ScopeRules nesting(String id, Selector key, Selector parent) {
        return with(Stream.of(new Rule.Nesting(id, key, parent)));
    }

    /** Where {@code outer} is the level just outside {@code inner}, a second {@code inner} closes it. */
    public ScopeRules servesOne(String outer, String inner) {
        return with(Stream.of(new Rule.ServesOne(inner, outer)));
    }

    /** Unless they are levels, these segments join the open block of {@code level}, however late they come. */
    public ScopeRules joining(String level, String... ids) {
        return with(Stream.of(ids).map(id -> new Rule.Joining(id, level)));
    }

    /** A path finds these segments only directly after the record segment, unless it is anchored at another. */
    public ScopeRules note(String id) {
        return with(Stream.of(new Rule.Note(id)));
    }

    /** A path that starts at one of these looks only in the row's own block, or an amount would count for each row. */
    public ScopeRules notInherited(String... ids) {
        return with(Stream.of(ids).map(Rule.NotInherited::new));
    }

    /** As the record, this segment opens no block: those after it stay with the block around it. */
    public ScopeRules leaf(String id) {
        return with(Stream.of(new Rule.Leaf(id)));
    }

    /**
     * In a block of {@code owner}, these segments open loops even if they are no levels. From the owner, only a path
     * that is anchored at it or at a loop's first segment sees into them.
     */
    public ScopeRules hiddenLoops(String owner, String... ids) {
        return with(Stream.of(ids).map(id -> new Rule.HiddenLoop(id, owner, Start.ANCHORED)));
    }

    /** As {@link #hiddenLoops}, but any path sees the loop's first segment, which cannot be taken for another. */
    public ScopeRules hiddenBehind(String owner, String id) {
        return with(Stream.of(new Rule.HiddenLoop(id, owner, Start.ANY)));
    }

    List<String> defaultWithin() {
        return within;
    }

    List<Rule> rules() {
        return rules;
    }

    private ScopeRules with(Stream<Rule> more) {
        return new ScopeRules(within, Stream.concat(rules.stream(), more).toList());
    }
}
