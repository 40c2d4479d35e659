package dev.clinker.plan.explain;

import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.stream.IntStream;

/** What explain says of the rows that wait because records fail in groups. */
final class GroupNotes {

    private GroupNotes() {}

    /** Each is a reason for the node to block. */
    static List<String> of(PlanNode node, CompiledPlan plan) {
        if (node instanceof SourceNode source && source.groups().isKeyed()) {
            return List.of("records wait in a spool until no correlation group can outgrow `max_group_buffer`");
        }
        return IntStream.range(0, node.inputs().size())
                .filter(input -> plan.stages().isGated(new Inlet(node.name(), input)))
                .mapToObj(input -> ofGate(node, node.inputs().get(input), plan))
                .toList();
    }

    private static String ofGate(PlanNode node, Port input, CompiledPlan plan) {
        String units = units(plan.schema(input));
        return "the records of `%s` wait in a spool until it is known which %s have failed %s"
                .formatted(plan.reference(input), units, node instanceof OutputNode ? "anywhere" : "upstream");
    }

    private static String units(Schema rows) {
        if (rows.indexOfHidden(HiddenColumns.FILE) >= 0) {
            return "files";
        }
        return rows.indexOfHidden(HiddenColumns.MESSAGE) >= 0 ? "messages" : "correlation groups";
    }
}
