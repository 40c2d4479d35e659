package dev.clinker.plan.graph;

import dev.clinker.format.AnswerPlan;
import java.util.List;

/**
 * An output that answers the messages of the source that is its input, once all other work is done. Its columns are,
 * for a preview to show, each {@link #SEGMENT} that it writes and each path of its {@code set}.
 *
 * @param kind the value of {@code acknowledge}
 */
public record Acknowledging(String kind, AnswerPlan format, List<Building.Assignment> envelope,
        List<Building.Assignment> header) implements OutputKind {

    public static final String SEGMENT = "segment";

    public Acknowledging {
        envelope = List.copyOf(envelope);
        header = List.copyOf(header);
    }
}
