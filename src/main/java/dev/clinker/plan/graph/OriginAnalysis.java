package dev.clinker.plan.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Follows rows, with their origins and documents, through a plan. */
public final class OriginAnalysis {
    private OriginAnalysis() {}

    /**
     * The sources and aggregates that make the rows which leave by a port.
     *
     * @param nodes each after all that it reads
     */
    public static List<PlanNode> makersOf(Port port, List<PlanNode> nodes) {
        Set<String> passed = new HashSet<>(Set.of(port.node()));
        List<PlanNode> makers = new ArrayList<>();
        for (PlanNode node : nodes.reversed()) {
            if (passed.contains(node.name())) {
                node.originsFrom().forEach(input -> passed.add(input.node()));
                if (node.originsFrom().isEmpty()) {
                    makers.add(node);
                }
            }
        }
        return makers;
    }

    /**
     * For each name in the documents of the rows that leave {@code start}, a node that reads or writes what is
     * kept under it. A name that no node uses is left out.
     */
    public static Map<String, PlanNode> usersOfSections(PlanNode start, List<PlanNode> nodes) {
        Map<String, Map<String, PlanNode>> belowNode = new HashMap<>();
        for (PlanNode node : nodes.reversed()) {
            Map<String, PlanNode> below = belowNode.computeIfAbsent(node.name(), unused -> new HashMap<>());
            if (node.name().equals(start.name())) {
                return below;
            }
            if (node instanceof EnvelopeNode envelope) {
                below.keySet().removeAll(envelope.replaced());
            } else if (node instanceof AggregateNode) {
                below.clear();
            }
            usedBy(node).forEach(name -> below.put(name, node));
            for (Port input : node instanceof AggregateNode ? node.inputs() : node.originsFrom()) {
                belowNode.computeIfAbsent(input.node(), unused -> new HashMap<>()).putAll(below);
            }
        }
        return Map.of();
    }

    private static Stream<String> usedBy(PlanNode node) {
        Stream<String> read = node.reads().flatMap(reads -> reads.sections().stream());
        return node instanceof OutputNode output
                ? Stream.concat(read, output.writePlan().sectionsWritten().stream())
                : read;
    }
}
