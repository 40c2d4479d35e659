package dev.clinker.plan.check;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.plan.config.NodeConfig;
import dev.clinker.plan.config.NodeList;
import dev.clinker.plan.config.Wiring;
import dev.clinker.plan.graph.Port;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Who reads whom, and an order to check and run them in. A reference that is broken, or that closes a cycle, is
 * reported and cut, so that there always is an order.
 */
final class Topology {
    private final List<NodeConfig> nodes;
    private final NodeNames names;
    private final Diagnostics diagnostics;
    private final List<List<Edge>> edges = new ArrayList<>();

    /**
     * One reference.
     *
     * @param port nothing if it is cut
     */
    record Edge(Optional<Port> port, Span span) {}

    /** @param unique see {@link Site#unique()} */
    record Wired(NodeConfig config, boolean unique, List<Edge> edges) {}

    private Topology(NodeList nodes, Function<NodeConfig, Optional<List<String>>> ports, Diagnostics diagnostics) {
        this.nodes = nodes.all();
        this.names = new NodeNames(nodes, ports, diagnostics);
        this.diagnostics = diagnostics;
    }

    /** @param ports gives a node's ways out, unless they are in doubt */
    static Topology of(NodeList nodes, Function<NodeConfig, Optional<List<String>>> ports, Diagnostics diagnostics) {
        Topology topology = new Topology(nodes, ports, diagnostics);
        nodes.all().forEach(node -> topology.edges.add(topology.resolve(node)));
        topology.dependencies().cycles().forEach(topology::cut);
        return topology;
    }

    /** Each node after all that it reads, and otherwise as listed. */
    List<Wired> inOrder() {
        return dependencies().order().stream()
                .map(node -> new Wired(nodes.get(node), names.isUnique(nodes.get(node)), edges.get(node)))
                .toList();
    }

    /** What a composition's output port gives. It reads as a node of its name would. */
    Optional<Port> resolveOutput(Spanned<String> port, SourceText reference) {
        return names.resolve(reference,
                new NodeConfig(port, true, Optional.empty(), new Wiring(List.of(reference), true), Optional.empty()));
    }

    private List<Edge> resolve(NodeConfig node) {
        return node.wiring().references().stream()
                .map(reference -> new Edge(names.resolve(reference, node), reference.span()))
                .toList();
    }

    private Dependencies dependencies() {
        return new Dependencies(edges.stream()
                .map(inputs -> inputs.stream().flatMap(edge -> edge.port().stream()).map(names::positionOf).toList())
                .toList());
    }

    private void cut(BitSet cycle) {
        Predicate<Edge> inside = edge -> edge.port().filter(port -> cycle.get(names.positionOf(port))).isPresent();
        List<String> members = cycle.stream().mapToObj(node -> nodes.get(node).name().value()).toList();
        Span blamed = edges.get(cycle.nextSetBit(0)).stream().filter(inside).findFirst().orElseThrow().span();
        String message = members.size() == 1
                ? "`%s` reads itself".formatted(members.getFirst())
                : "%s read each other in a cycle".formatted(Suggestions.list(members));
        diagnostics.in(members.getFirst()).error(Code.CYCLE, blamed, message)
                .help("records flow one way, from sources to outputs");
        cycle.stream().forEach(node -> edges.set(node, edges.get(node).stream()
                .map(edge -> inside.test(edge) ? new Edge(Optional.empty(), edge.span()) : edge)
                .toList()));
    }

    /** A directed graph over the numbers from 0, searched without recursion. */
    private static final class Dependencies {
        private final List<BitSet> inputs = new ArrayList<>();
        private final List<BitSet> readers = new ArrayList<>();

        /** @param reads for each node, those that it depends on */
        Dependencies(List<List<Integer>> reads) {
            for (int node = 0; node < reads.size(); node++) {
                inputs.add(new BitSet());
                readers.add(new BitSet());
            }
            for (int node = 0; node < reads.size(); node++) {
                for (int input : reads.get(node)) {
                    inputs.get(node).set(input);
                    readers.get(input).set(node);
                }
            }
        }

        /** Always the lowest node that is ready. Those on a cycle, or downstream of one, are left out. */
        List<Integer> order() {
            int[] waiting = inputs.stream().mapToInt(BitSet::cardinality).toArray();
            Queue<Integer> ready = new PriorityQueue<>();
            IntStream.range(0, waiting.length).filter(node -> waiting[node] == 0).forEach(ready::add);
            List<Integer> order = new ArrayList<>();
            while (!ready.isEmpty()) {
                int node = ready.remove();
                order.add(node);
                readers.get(node).stream().forEach(reader -> {
                    waiting[reader]--;
                    if (waiting[reader] == 0) {
                        ready.add(reader);
                    }
                });
            }
            return order;
        }

        /** The largest groups of nodes that all depend on each other. */
        List<BitSet> cycles() {
            BitSet settled = new BitSet();
            order().forEach(settled::set);
            List<BitSet> cycles = new ArrayList<>();
            for (int node = settled.nextClearBit(0); node < inputs.size(); node = settled.nextClearBit(node + 1)) {
                BitSet cycle = reach(node, inputs);
                if (cycle.get(node)) {
                    cycle.and(reach(node, readers));
                    cycles.add(cycle);
                    settled.or(cycle);
                }
            }
            return cycles;
        }

        /** The nodes that are one step or more from {@code start}. */
        private static BitSet reach(int start, List<BitSet> steps) {
            BitSet reached = new BitSet();
            BitSet frontier = new BitSet();
            frontier.or(steps.get(start));
            while (!frontier.isEmpty()) {
                int node = frontier.nextSetBit(0);
                reached.set(node);
                frontier.or(steps.get(node));
                frontier.andNot(reached);
            }
            return reached;
        }
    }
}
