package dev.clinker.format.edi.scope;

import dev.clinker.format.edi.path.SegmentPath;
import dev.clinker.format.edi.segment.Elements;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.record.ByteBuilder;
import java.util.List;
import java.util.function.Consumer;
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

    /**
     * The option {@code each}: a segment that repeats a run of {@code size} elements, from the element {@code from} on.
     */
    public record ElementRuns(int from, int size) {

        /** Gives the segment once for each run that is not empty, with that run in the place of the first. */
        void cut(Segment segment, Consumer<Segment> each) {
            Elements elements = new Elements(segment);
            if (!elements.seek(from)) {
                return;
            }
            int sharedEnd = elements.start();
            do {
                int start = elements.start();
                boolean isEmpty = start == elements.end();
                for (int taken = 1; taken < size && elements.next(); taken++) {
                    isEmpty &= elements.start() == elements.end();
                }
                if (!isEmpty) {
                    ByteBuilder text = new ByteBuilder().append(segment.bytes(), segment.start(), sharedEnd)
                            .append(segment.bytes(), start, elements.end());
                    each.accept(Segment.of(segment.id(), text.toStringValue(), segment.syntax(), segment.line()));
                }
            } while (elements.next());
        }
    }
}
