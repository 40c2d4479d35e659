package dev.clinker.engine.cluster;

import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.Network;
import dev.clinker.engine.job.JobReport.ClusterUse.Fallback;
import dev.clinker.engine.output.OutputOperator;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.plan.stage.Placement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;

/** Where each node of one job runs: its {@link Placement}, as the data has turned out. */
final class Layout {
    private final JobScope job;
    private final Network server;
    private final Streams streams;
    private final Cluster.Sizes sizes;
    private final Map<Port, List<Inlet>> readers = new HashMap<>();
    private final Map<String, JoinPlan> joins = new HashMap<>();
    private final Set<Inlet> broadcast = new HashSet<>();
    /** By the number of the node. Any thread may read it. */
    private final Map<Integer, Fallback> fallbacks = new ConcurrentSkipListMap<>();

    Layout(JobScope job, Network server, Streams streams, Cluster.Sizes sizes) {
        this.job = job;
        this.server = server;
        this.streams = streams;
        this.sizes = sizes;
        for (PlanNode node : job.plan().nodes()) {
            for (int input = 0; input < node.inputs().size(); input++) {
                readers.computeIfAbsent(node.inputs().get(input), port -> new ArrayList<>())
                        .add(new Inlet(node.name(), input));
            }
        }
    }

    Cluster.Sizes sizes() {
        return sizes;
    }

    List<Inlet> readersOf(Port port) {
        return readers.getOrDefault(port, List.of());
    }

    /** Of a combine, only once its other inputs are complete. */
    Placement.Mode modeOf(PlanNode node) throws IOException {
        Placement placement = node instanceof CombineNode combine ? joinOf(combine).placement() : Placement.of(node);
        if (node instanceof OutputNode output && placement.mode() == Placement.Mode.IN_PLACE
                && headerOf(output).isEmpty()) {
            placement = Placement.onServer("the files' headers differ, and any row may widen its own");
        }
        if (placement.mode() == Placement.Mode.ONE_TASK || placement.mode() == Placement.Mode.SERVER) {
            noteFallback(node, placement.reason());
        }
        return placement.mode();
    }

    Optional<List<String>> headerOf(OutputNode output) throws IOException {
        return ((OutputOperator) server.operator(output.name())).settledHeader();
    }

    JoinPlan joinOf(CombineNode combine) {
        return joins.computeIfAbsent(combine.name(),
                name -> JoinPlan.of(combine, input -> streams.kept(new Inlet(name, input)).bytes, sizes));
    }

    /** Whether no earlier stage has had these rows, and so answered for them. */
    boolean isFirstBroadcast(Inlet inlet) {
        return broadcast.add(inlet);
    }

    void noteFallback(PlanNode node, String reason) {
        fallbacks.putIfAbsent(job.node(node.name()).number(), new Fallback(node.name(), reason));
    }

    List<Fallback> fallbacks() {
        return List.copyOf(fallbacks.values());
    }
}
