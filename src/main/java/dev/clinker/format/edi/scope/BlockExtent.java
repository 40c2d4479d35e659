package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.scope.ScopeRules.ScopeRule;
import dev.clinker.format.edi.segment.ControlNumbers;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.SegmentId;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one message, and tells which segments belong with those that are removed from it. */
public final class BlockExtent {

    private final ScopeRules rules;
    private final boolean wholeBlocks;
    /** Of the nesting blocks that were removed, whose children go too. */
    private final Set<String> keys = new HashSet<>();

    /** The id of the segment whose block is open, or null. */
    private @Nullable String opener;
    /** Its place among the default levels. Any other segment opens a block inside all of those. */
    private int level;
    private boolean hasServed;

    /** @param wholeBlocks false if only a segment's notes go with it */
    public BlockExtent(ScopeRules rules, boolean wholeBlocks) {
        this.rules = rules;
        this.wholeBlocks = wholeBlocks;
    }

    /** At a segment that is removed. */
    public void open(Segment first) {
        String id = SegmentId.text(first.id());
        boolean standsAlone = rule(ScopeRule.Leaf.class, id) != null || rule(ScopeRule.Note.class, id) != null;
        opener = standsAlone ? null : id;
        level = levelOf(id);
        hasServed = false;
        ScopeRule.Nesting nesting = rule(ScopeRule.Nesting.class, id);
        if (wholeBlocks && nesting != null) {
            keys.add(ControlNumbers.canonical(nesting.key().first(first)));
        }
    }

    /** Whether the next segment goes too. */
    public boolean takes(Segment next) {
        String id = SegmentId.text(next.id());
        ScopeRule.Nesting nesting = rule(ScopeRule.Nesting.class, id);
        String parent = nesting == null ? "" : ControlNumbers.canonical(nesting.parent().first(next));
        if (!parent.isEmpty() && keys.contains(parent)) {
            open(next);
            return true;
        }
        if (opener == null || (wholeBlocks && standsApart(id))) {
            return false;
        }
        if (wholeBlocks ? closes(id, next) : rule(ScopeRule.Note.class, id) == null) {
            opener = null;
        }
        return opener != null;
    }

    /** Whether the segment belongs elsewhere, though the block goes on after it. */
    private boolean standsApart(String id) {
        ScopeRule.Summary summary = rule(ScopeRule.Summary.class, id);
        return (summary != null && !summary.closesBlocks()) || (isLevel(level) && joinsOuter(id));
    }

    private boolean closes(String id, Segment next) {
        ScopeRule.Summary summary = rule(ScopeRule.Summary.class, id);
        if (id.equals(opener) || (summary != null && summary.applies().test(next))) {
            return true;
        }
        if (!isLevel(level)) {
            return isLevel(levelOf(id)) || joinsOuter(id) || rule(ScopeRule.HiddenLoop.class, id) != null;
        }
        ScopeRule.ServesOne one = rule(ScopeRule.ServesOne.class, id);
        if (one != null && one.outer().equals(opener)) {
            boolean isSecond = hasServed;
            hasServed = true;
            return isSecond;
        }
        return levelOf(id) <= level;
    }

    private boolean joinsOuter(String id) {
        ScopeRule.Joining joining = rule(ScopeRule.Joining.class, id);
        return joining != null && !isLevel(levelOf(id)) && levelOf(joining.level()) < level;
    }

    private int levelOf(String id) {
        int found = rules.defaultWithin().indexOf(id);
        return found < 0 ? rules.defaultWithin().size() : found;
    }

    private boolean isLevel(int place) {
        return place < rules.defaultWithin().size();
    }

    private <R extends ScopeRule> @Nullable R rule(Class<R> kind, String id) {
        for (ScopeRule rule : rules.rules()) {
            if (kind.isInstance(rule) && rule.id().equals(id)) {
                return kind.cast(rule);
            }
        }
        return null;
    }
}
