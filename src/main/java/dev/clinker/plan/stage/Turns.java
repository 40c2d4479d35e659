package dev.clinker.plan.stage;

import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.TransformNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that lowering needs to know of a node: when it can take rows, and when it gives them.
 *
 * @param inputs in the order that it takes them
 * @param drains whether it gives rows once its inputs are complete
 * @param awaitedNodes upstream nodes that must have finished before it takes any row
 */
record Turns(List<Turn> inputs, boolean drains, Set<String> awaitedNodes) {

    /**
     * @param passesOn whether rows may leave the node while this input's rows arrive
     * @param after the inputs that must be complete first
     */
    record Turn(int input, boolean passesOn, List<Integer> after) {}

    /** @param checks the names of the plan's checks, which are all judged before any output takes a row */
    static Turns of(PlanNode node, Set<String> checks) {
        return switch (node) {
            case SourceNode source -> new Turns(List.of(), true, Set.of());
            case TransformNode transform -> transform.isBlocking() ? blocking(node) : streaming(node);
            case RouteNode route -> streaming(node);
            case LookupNode lookup -> streaming(node);
            case CombineNode combine -> new Turns(driverLast(combine), true, writersOfVariables(node));
            case AggregateNode aggregate -> blocking(node);
            case ReshapeNode reshape -> blocking(node);
            case CullNode cull -> blocking(node);
            case EnvelopeNode envelope -> blocking(node);
            case CheckNode check -> blocking(node);
            case MergeNode merge -> new Turns(oneAfterAnother(merge), false, Set.of());
            case OutputNode output -> new Turns(List.of(new Turn(0, false, List.of())), false,
                    Stream.concat(checks.stream(), writersOfVariables(node).stream())
                            .collect(Collectors.toUnmodifiableSet()));
        };
    }

    private static Turns blocking(PlanNode node) {
        List<Turn> inputs = IntStream.range(0, node.inputs().size())
                .mapToObj(input -> new Turn(input, false, List.of()))
                .toList();
        return new Turns(inputs, true, writersOfVariables(node));
    }

    private static Turns streaming(PlanNode node) {
        return new Turns(List.of(new Turn(0, true, List.of())), false, writersOfVariables(node));
    }

    private static List<Turn> driverLast(CombineNode combine) {
        List<Integer> others = combine.steps().stream().map(JoinStep::input).toList();
        Stream<Turn> kept = others.stream().map(input -> new Turn(input, false, List.of()));
        return Stream.concat(kept, Stream.of(new Turn(combine.driver(), true, others))).toList();
    }

    private static List<Turn> oneAfterAnother(MergeNode merge) {
        return IntStream.range(0, merge.branches().size())
                .mapToObj(input -> new Turn(input, true, input == 0 ? List.of() : List.of(input - 1)))
                .toList();
    }

    /** Downstream of its writer, a {@code $pipeline} variable reads as the last write of all. */
    private static Set<String> writersOfVariables(PlanNode reader) {
        return reader.reads().flatMap(read -> read.variables().stream())
                .filter(variable -> variable.lifetime() == ScopedVariable.Lifetime.PIPELINE)
                .map(ScopedVariable::owner)
                .filter(owner -> !owner.equals(reader.name()))
                .collect(Collectors.toUnmodifiableSet());
    }
}
