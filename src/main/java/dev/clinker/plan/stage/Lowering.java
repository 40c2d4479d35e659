package dev.clinker.plan.stage;

import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.stage.Turns.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Plays the plan through without data. It asks for each last node's rows, and so for its inputs' in the order that
 * it takes them; an inlet that rows reach before its turn is spooled. The work is linear in the size of the graph.
 */
final class Lowering {
    private final List<PlanNode> nodes;
    private final Map<String, PlanNode> byName = new HashMap<>();
    private final Map<String, Turns> turns = new HashMap<>();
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
            turns.put(node.name(), Turns.of(node, checks));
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

    private Turns turnsOf(PlanNode node) {
        return Objects.requireNonNull(turns.get(node.name()));
    }

    private Turn turnOf(Inlet inlet) {
        return Objects.requireNonNull(turnOfInlet.get(inlet));
    }

    private PlanNode node(String name) {
        return Objects.requireNonNull(byName.get(name));
    }
}
