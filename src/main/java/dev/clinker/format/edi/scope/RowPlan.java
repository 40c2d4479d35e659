package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.path.SegmentPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source asks of each message. A level is a list of ids, since one word may stand for several.
 *
 * @param recordIds the level whose blocks are the rows; empty if each message is one
 * @param within the levels around it, outermost first; null for those of the message's {@link ScopeRules}
 * @param runs how the record's segment is cut into several rows; null if it gives one
 */
public record RowPlan(List<String> recordIds, @Nullable List<List<String>> within, @Nullable ElementRuns runs,
        List<Wanted> columns) {
    public boolean rowPerMessage() {
        return recordIds.isEmpty();
    }

    /** One column. */
    public record Wanted(SegmentPath path, Taking taking) {}

    /** Which of the values in a block a column takes. */
    public enum Taking {
        FIRST,
        /** As an array. */
        ALL,
        /** That of the first segment, and of those with its id that directly follow it, as an array. */
        ADJACENT
    }
}
