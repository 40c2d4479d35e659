package dev.clinker.plan.check;

import dev.clinker.plan.graph.PlanNode;
import java.util.Map;
import java.util.Optional;

/**
 * What came of checking one node.
 *
 * @param node missing only if an error is reported
 * @param flow what leaves it; for an output, what it writes
 * @param ofPorts what leaves by those ports that differ, by index
 */
record CheckedNode(Optional<PlanNode> node, Flow flow, Map<Integer, Flow> ofPorts) {
    CheckedNode(Optional<PlanNode> node, Flow flow) {
        this(node, flow, Map.of());
    }

    static CheckedNode of(PlanNode node, Flow flow) {
        return new CheckedNode(Optional.of(node), flow);
    }

    static CheckedNode broken(Flow flow) {
        return new CheckedNode(Optional.empty(), flow);
    }
}
