package dev.clinker.plan.stage;

import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.EnvelopeNode;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.graph.RouteNode;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.plan.stage.Lowering.NodeSchedule.Turn;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays the plan through without data. It asks for each last node's rows, and so for its inputs' in the order that
 * it takes them; an inlet that rows reach before its turn is spooled. The work is linear in the size of the graph.
 */
final class Lowering {
    private final List<PlanNode> nodes;
    private final Map<String, PlanNode> byName = new HashMap<>();
    private final Map<String, NodeSchedule> turns = new HashMap<>();
    private final Map<Inlet, Turn> turnOfInlet = new HashMap<>();
    private final Map<Port, List<Inlet>> readers = new HashMap<>();

    private final List<Stage> stages = new ArrayList<>();
    private final Set<Inlet> spooled = new HashSet<>();
    private final Set<String> flowing = new HashSet<>();
    private final Set<Inlet> completeInlets = new HashSet<>();
    private final Map<String, Integer> openInlets = new HashMap<>();
    private final Set<String> finished = new HashSet<>();

    Lowering(List<PlanNode> nodes) {
        this.nodes = nodes;
        Set<String> checks = nodes.stream().filter(CheckNode.class::isInstance).map(PlanNode::name)
                .collect(Collectors.toUnmodifiableSet());
        for (PlanNode node : nodes) {
            byName.put(node.name(), node);
            turns.put(node.name(), NodeSchedule.of(node, checks));
            List<Port> inputs = node.inputs();
            openInlets.put(node.name(), inputs.size());
            for (Turn turn : turnsOf(node).inputs()) {
                Inlet inlet = new Inlet(node.name(), turn.input());
                turnOfInlet.put(inlet, turn);
                readers.computeIfAbsent(inputs.get(turn.input()), unused -> new ArrayList<>()).add(inlet);
            }
        }
    }

    Stages lower() {
        for (PlanNode node : nodes) {
            if (readersOf(node).isEmpty()) {
                finish(node);
            }
        }
        Set<Inlet> gated = Gates.of(nodes, this::node);
        for (PlanNode node : nodes) {
            if (node instanceof OutputNode && gated.contains(new Inlet(node.name(), 0))) {
                stages.add(new Stage(new Stage.Drain(node.name()), List.of()));
            }
        }
        for (PlanNode node : nodes) {
            if (node instanceof OutputNode output && output.acknowledges()) {
                stages.add(new Stage(new Stage.Drain(node.name()), List.of()));
            }
        }
        return new Stages(stages, spooled, gated);
    }

    private void finish(PlanNode node) {
        if (finished.contains(node.name())) {
            return;
        }
        // An awaited node may lie above a later input than the first that waits for it.
        turnsOf(node).awaitedNodes().stream().sorted().forEach(awaited -> finish(node(awaited)));
        List<Port> inputs = node.inputs();
        for (Turn turn : turnsOf(node).inputs()) {
            Inlet inlet = new Inlet(node.name(), turn.input());
            finish(node(inputs.get(turn.input()).node()));
            if (spooled.contains(inlet)) {
                replay(inlet);
            }
        }
        if (turnsOf(node).drains()) {
            drain(node);
        }
    }

    private void replay(Inlet inlet) {
        enter(inlet);
        List<Inlet> completes = new ArrayList<>();
        complete(inlet, completes);
        stages.add(new Stage(new Stage.Replay(inlet), completes));
    }

    private void drain(PlanNode node) {
        flowFrom(node);
        List<Inlet> completes = new ArrayList<>();
        end(node, completes);
        stages.add(new Stage(new Stage.Drain(node.name()), completes));
    }

    private void enter(Inlet inlet) {
        if (turnOf(inlet).passesOn()) {
            flowFrom(node(inlet.node()));
        }
    }

    /** An inlet's first rows settle whether it is spooled: one that can take those can take all that follow. */
    private void flowFrom(PlanNode node) {
        if (!flowing.add(node.name())) {
            return;
        }
        for (Inlet reader : readersOf(node)) {
            if (mustWait(reader)) {
                spooled.add(reader);
            } else {
                enter(reader);
            }
        }
    }

    private boolean mustWait(Inlet inlet) {
        PlanNode node = node(inlet.node());
        return !finished.containsAll(turnsOf(node).awaitedNodes())
                || turnOf(inlet).after().stream()
                        .anyMatch(input -> !completeInlets.contains(new Inlet(node.name(), input)));
    }

    private void complete(Inlet inlet, List<Inlet> completes) {
        completeInlets.add(inlet);
        completes.add(inlet);
        PlanNode node = node(inlet.node());
        if (openInlets.merge(node.name(), -1, Integer::sum) == 0 && !turnsOf(node).drains()) {
            end(node, completes);
        }
    }

    private void end(PlanNode node, List<Inlet> completes) {
        finished.add(node.name());
        for (Inlet reader : readersOf(node)) {
            if (!spooled.contains(reader)) {
                complete(reader, completes);
            }
        }
    }

    private List<Inlet> readersOf(PlanNode node) {
        return IntStream.range(0, node.ports().size())
                .mapToObj(port -> readers.getOrDefault(new Port(node.name(), port), List.of()))
                .flatMap(List::stream)
                .toList();
    }

    private NodeSchedule turnsOf(PlanNode node) {
        return Objects.requireNonNull(turns.get(node.name()));
    }

    private Turn turnOf(Inlet inlet) {
        return Objects.requireNonNull(turnOfInlet.get(inlet));
    }

    private PlanNode node(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    /** Finds the inlets that must not let in a record whose group, or file, may yet turn out to have failed. */
    private static final class Gates {

        private Gates() {}

        static Set<Inlet> of(List<PlanNode> nodes, Function<String, PlanNode> byName) {
            Set<Inlet> gated = new HashSet<>();
            for (PlanNode node : nodes) {
                List<Port> inputs = node.inputs();
                for (int input = 0; input < inputs.size(); input++) {
                    if (needsGate(node, input,
                            byName.apply(inputs.get(input).node()).schema(inputs.get(input).index()))) {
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
            return node instanceof CombineNode combine && HiddenColumns.canFall(incoming)
                    && combine.gatedGroups(input).length > 0;
        }
    }

    /**
     * All that lowering needs to know of a node: when it can take rows, and when it gives them.
     *
     * @param inputs in the order that it takes them
     * @param drains whether it gives rows once its inputs are complete
     * @param awaitedNodes upstream nodes that must have finished before it takes any row
     */
    record NodeSchedule(List<Turn> inputs, boolean drains, Set<String> awaitedNodes) {

        /**
         * @param passesOn whether rows may leave the node while this input's rows arrive
         * @param after the inputs that must be complete first
         */
        record Turn(int input, boolean passesOn, List<Integer> after) {}

        /** @param checks the names of the plan's checks, which are all judged before any output takes a row */
        static NodeSchedule of(PlanNode node, Set<String> checks) {
            return switch (node) {
                case SourceNode source -> new NodeSchedule(List.of(), true, Set.of());
                case TransformNode transform -> transform.isBlocking() ? blocking(node) : streaming(node);
                case RouteNode route -> streaming(node);
                case LookupNode lookup -> streaming(node);
                case CombineNode combine -> new NodeSchedule(driverLast(combine), true, writersOfVariables(node));
                case AggregateNode aggregate -> blocking(node);
                case ReshapeNode reshape -> blocking(node);
                case CullNode cull -> blocking(node);
                case EnvelopeNode envelope -> blocking(node);
                case CheckNode check -> blocking(node);
                case MergeNode merge -> new NodeSchedule(oneAfterAnother(merge), false, Set.of());
                case OutputNode output -> new NodeSchedule(List.of(new Turn(0, false, List.of())), false,
                        Stream.concat(checks.stream(), writersOfVariables(node).stream())
                                .collect(Collectors.toUnmodifiableSet()));
            };
        }

        private static NodeSchedule blocking(PlanNode node) {
            List<Turn> inputs = IntStream.range(0, node.inputs().size())
                    .mapToObj(input -> new Turn(input, false, List.of()))
                    .toList();
            return new NodeSchedule(inputs, true, writersOfVariables(node));
        }

        private static NodeSchedule streaming(PlanNode node) {
            return new NodeSchedule(List.of(new Turn(0, true, List.of())), false, writersOfVariables(node));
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
}
