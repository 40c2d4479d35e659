package dev.clinker.plan.graph;

import dev.clinker.record.Column;
import java.util.List;

/**
 * Which of a source's records fail together.
 *
 * @param key the positions of the columns of {@code correlation_key}; none if there is no such key
 * @param granularity whether each message is a group too, or each file in place of the key's
 * @param marks the {@link HiddenColumns} that follow the declared columns
 */
public record SourceGroups(List<Integer> key, Granularity granularity, List<Column> marks) {

    public SourceGroups {
        key = List.copyOf(key);
        marks = List.copyOf(marks);
    }

    public boolean isKeyed() {
        return !key.isEmpty();
    }

    public boolean wholeFiles() {
        return granularity == Granularity.DOCUMENT;
    }

    public boolean wholeMessages() {
        return granularity == Granularity.MESSAGE;
    }

    /** What is rejected when one of a source's records fails: {@code dlq_granularity}. */
    public enum Granularity {
        RECORD,
        MESSAGE,
        DOCUMENT
    }
}
