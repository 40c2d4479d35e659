package dev.clinker.plan.stage;

import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Finds the inlets that must not let in a record whose group, or file, may yet turn out to have failed. */
final class Gates {

    private Gates() {}

    static Set<Inlet> of(List<PlanNode> nodes, Function<String, PlanNode> byName) {
        Set<Inlet> gated = new HashSet<>();
        for (PlanNode node : nodes) {
            List<Port> inputs = node.inputs();
            for (int input = 0; input < inputs.size(); input++) {
                if (needsGate(node, input, byName.apply(inputs.get(input).node()).schema(inputs.get(input).index()))) {
                    gated.add(new Inlet(node.name(), input));
                }
            }
        }
        return gated;
    }

    private static boolean needsGate(PlanNode node, int input, Schema incoming) {
        if (node instanceof OutputNode output) {
            return !output.acknowledges() && HiddenColumns.canFall(incoming);
        }
        if (node instanceof EnvelopeNode) {
            // A footer must not count records that are already lost.
            return input == 0 && HiddenColumns.canFall(incoming);
        }
        // These put a record's values into rows that do not fall with it.
        if (node instanceof AggregateNode aggregate) {
            return HiddenColumns.canFall(incoming) && aggregate.marks().ended(incoming).length > 0;
        }
        if (node instanceof CullNode || node instanceof CheckNode
                || (node instanceof TransformNode transform && transform.window() != null)) {
            return HiddenColumns.canFall(incoming);
        }
        return node instanceof CombineNode combine && input != combine.driver() && HiddenColumns.canFall(incoming)
                && combine.endedGroups(input).length > 0;
    }
}
