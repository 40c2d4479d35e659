package dev.clinker.plan.explain;

import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.TimeWindow;
import java.util.ArrayList;
import java.util.List;

/** What explain says of an aggregate. */
final class AggregateNotes {

    private AggregateNotes() {}

    static List<String> of(AggregateNode node) {
        List<String> notes = new ArrayList<>();
        notes.add("hash aggregation: partial in each chunk, then an exchange by key, and final in each partition");
        if (node.scope() == AggregateNode.Scope.DOCUMENT) {
            notes.add("each document is grouped by itself");
        }
        if (node.window() != null) {
            notes.add(ofWindow(node.window()));
        }
        return notes;
    }

    private static String ofWindow(TimeWindow window) {
        return switch (window) {
            case TimeWindow.Fixed fixed -> fixed.overlap() == 1
                    ? "a record counts in at most one time window"
                    : "a record counts in up to %s time windows".formatted(fixed.overlap());
            case TimeWindow.Session session -> "records are first sorted by key and event time, to find the sessions";
        };
    }
}
