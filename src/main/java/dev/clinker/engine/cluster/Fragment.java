package dev.clinker.engine.cluster;

import dev.clinker.engine.aggregate.AggregateInParts;
import dev.clinker.engine.cluster.Cluster.Partition;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.plan.stage.Placement;
import dev.clinker.record.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One stage of the cluster, while it is planned: the nodes that its rows stream through, and where they leave. It is
 * first wired, from where the rows start, and then given its tasks.
 */
final class Fragment {
    private final int number;
    private final int taskCount;
    private final CompiledPlan plan;
    private final Layout layout;
    private final Streams streams;
    private final Map<Inlet, Sink> wires = new LinkedHashMap<>();
    private final List<Wiring.Return> returns = new ArrayList<>();
    private final List<List<Partition>> broadcasts = new ArrayList<>();
    /** As the first task has them. For all others they are copies. */
    private final List<Work.Feed> broadcastFeeds = new ArrayList<>();
    private final List<Cluster.Task> tasks = new ArrayList<>();
    private List<byte[]> sortBounds = List.of();
    private int partitions;

    /** Gathers the work of one task. */
    final class TaskPlan {
        private final List<Work> work = new ArrayList<>();
        private final List<List<Partition>> inputs = new ArrayList<>();

        /** Gives the number of the input. */
        int read(List<Partition> input) {
            inputs.add(input);
            return broadcasts.size() + inputs.size() - 1;
        }

        void add(Work more) {
            work.add(more);
        }

        void feed(Inlet inlet, List<Partition> input, int phase) {
            add(new Work.Feed(inlet, read(input), phase, false));
        }
    }

    Fragment(int number, int taskCount, CompiledPlan plan, Layout layout, Streams streams) {
        this.number = number;
        this.taskCount = taskCount;
        this.plan = plan;
        this.layout = layout;
        this.streams = streams;
    }

    /** Whether rows must wait at an inlet until all of them have come, even in their turn. */
    static boolean waitsAt(Inlet inlet, PlanNode node, Layout layout) throws IOException {
        boolean isBuilt = node instanceof CombineNode combine && inlet.input() != combine.driver();
        return isBuilt || layout.modeOf(node) == Placement.Mode.ONE_TASK;
    }

    void flowFrom(PlanNode node) throws IOException {
        for (int port = 0; port < node.ports().size(); port++) {
            flowFrom(new Port(node.name(), port));
        }
    }

    void flowFrom(Port port) throws IOException {
        for (Inlet reader : layout.readersOf(port)) {
            if (plan.stages().isSpooled(reader) || waitsAt(reader, plan.node(reader.node()), layout)) {
                streams.kept(reader);
                wire(reader, new Sink.Keep(reserve(taskCount).number()));
            } else {
                enter(reader);
            }
        }
    }

    /** For rows whose turn it is, and which do not {@linkplain #waitsAt wait}. */
    void enter(Inlet inlet) throws IOException {
        int count = layout.sizes().partitions();
        PlanNode node = plan.node(inlet.node());
        switch (layout.modeOf(node)) {
            case SERVER -> wire(inlet, new Sink.RowPart());
            case JOIN -> enterJoin(inlet, (CombineNode) node);
            case BY_KEY -> wire(inlet, switch (node) {
                case AggregateNode aggregate -> new Sink.Total(
                        shuffle(inlet, 0, AggregateInParts.endsInOneTask(aggregate) ? 1 : count, 1));
                case CheckNode check -> checking(inlet, check);
                default -> new Sink.ByKey(shuffle(inlet, 0, count, 1), List.of());
            });
            case IN_PLACE, ONE_TASK -> {
                if (node instanceof OutputNode output) {
                    List<String> header = layout.headerOf(output).orElseThrow();
                    wire(inlet, output.order().isEmpty()
                            ? new Sink.EncodedPart(header)
                            : new Sink.KeepForSort(reserve(taskCount).number(), header));
                } else {
                    wire(inlet, new Sink.Operate());
                    flowFrom(node);
                }
            }
        }
    }

    void wire(Inlet inlet, Sink sink) {
        wires.put(inlet, sink);
    }

    /** @param keys how many choose the partition, each among {@code count} */
    Sink.Shuffle shuffle(Inlet inlet, int keyUse, int count, int keys) {
        Partition first = reserve((int) Math.pow(count, keys));
        return new Sink.Shuffle(first.number(), count, streams.shuffled(inlet, keyUse).add(first, taskCount));
    }

    /** Gives every task all the rows that wait at another input of a combine. */
    void broadcast(Inlet inlet) {
        wire(inlet, new Sink.Operate());
        broadcastFeeds.add(new Work.Feed(inlet, broadcasts.size(), streams.keptOf(inlet.node()).indexOf(inlet),
                !layout.isFirstBroadcast(inlet)));
        broadcasts.add(streams.kept(inlet).partitions);
    }

    /** Gives the first of the partitions that the port's rows go back to. */
    Partition returnFrom(Port port, int senders) {
        Partition first = reserve(senders);
        returns.add(new Wiring.Return(port, first.number()));
        return first;
    }

    /** Gives the first of the partitions of the ranges that these bounds part. */
    Partition reserveRanges(List<byte[]> bounds) {
        sortBounds = bounds;
        return reserve(bounds.size() + 1);
    }

    Partition reserve(int count) {
        partitions += count;
        return new Partition(number, partitions - count);
    }

    /** Once it is wired. */
    Fragment withTasks(ObjIntConsumer<TaskPlan> planner) {
        for (int task = 0; task < taskCount; task++) {
            TaskPlan own = new TaskPlan();
            for (Work.Feed feed : broadcastFeeds) {
                own.add(new Work.Feed(feed.inlet(), feed.input(), feed.phase(), feed.isCopy() || task > 0));
            }
            planner.accept(own, task);
            tasks.add(new Cluster.Task(Blocks.toJson(new Wiring.Assignment(task, own.work)), own.inputs));
        }
        return this;
    }

    /** Null for an inlet that no row of the stage comes to. */
    @Nullable
    Sink sinkOf(Inlet inlet) {
        return wires.get(inlet);
    }

    Cluster.Stage toStage(List<SourceFile> files, byte[] variables, long seed) {
        List<Wiring.Wire> all = wires.entrySet().stream().map(wire -> new Wiring.Wire(wire.getKey(), wire.getValue()))
                .toList();
        Wiring wiring = new Wiring(files, variables, seed, partitions, all, returns, sortBounds);
        return new Cluster.Stage(number, Blocks.toJson(wiring), broadcasts, tasks, partitions);
    }

    private void enterJoin(Inlet driver, CombineNode combine) throws IOException {
        JoinPlan join = layout.joinOf(combine);
        if (join.broadcastsAll()) {
            streams.keptOf(combine.name()).forEach(this::broadcast);
            wire(driver, new Sink.Operate());
            flowFrom(combine);
        } else {
            wire(driver, new Sink.ByKey(shuffle(driver, 0, join.share(), join.shuffledSteps().size()),
                    join.shuffledSteps()));
        }
    }

    private Sink checking(Inlet inlet, CheckNode check) {
        List<CheckNode.KeyUse> uses = check.keyUses();
        return new Sink.Check(IntStream.range(0, uses.size())
                .filter(use -> uses.get(use).key().input() == inlet.input())
                .mapToObj(use -> shuffle(inlet, use, layout.sizes().partitions(), 1))
                .toList());
    }
}
