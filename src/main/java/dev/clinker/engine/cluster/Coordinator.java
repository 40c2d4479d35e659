package dev.clinker.engine.cluster;

import dev.clinker.engine.aggregate.AggregateInParts;
import dev.clinker.engine.cluster.Cluster.Partition;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.Network;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.reject.RejectHandler;
import dev.clinker.engine.source.Uploads;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.plan.stage.Placement;
import dev.clinker.plan.stage.Stage;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Runs a plan's stages on a cluster, in the order that one machine would. The server's own operators get no rows but
 * those of outputs and checks; they take the tasks' summaries, and give the job's files, results and warnings.
 */
public final class Coordinator {
    private final Server server;
    private final CompiledPlan plan;
    private final Streams streams = new Streams();
    private final Layout layout;
    private final StageRunner runner;

    /** The job, as the server has it. */
    public record Server(JobScope job, SpillSpace space, Network network, Uploads uploads, RejectHandler rejects) {}

    public Coordinator(Server server, Cluster cluster) {
        this.server = server;
        this.plan = server.job().plan();
        this.layout = new Layout(server.job(), server.network(), streams, cluster.sizes());
        this.runner = new StageRunner(server, cluster, layout, streams);
    }

    public void run() throws IOException {
        for (Stage stage : plan.stages().inOrder()) {
            switch (stage.producer()) {
                case Stage.Drain drain -> drain(plan.node(drain.node()));
                case Stage.Replay replay -> replay(replay.inlet());
            }
            for (Inlet inlet : stage.completes()) {
                complete(inlet);
            }
        }
    }

    /** So far. Any thread may ask. */
    public JobReport.ClusterUse use() {
        return runner.use();
    }

    private void drain(PlanNode node) throws IOException {
        switch (layout.modeOf(node)) {
            case IN_PLACE -> new SourceStage((SourceNode) node, server, runner, layout).run();
            case ONE_TASK -> inOneTask(node);
            case JOIN -> join((CombineNode) node);
            case BY_KEY -> byKey(node);
            case SERVER -> {
            }
        }
        if (node instanceof TransformNode || node instanceof CheckNode || node instanceof OutputNode) {
            server.network().at(node.name(), Operator::drain);
        }
    }

    private void replay(Inlet inlet) throws IOException {
        if (!Fragment.waitsAt(inlet, plan.node(inlet.node()), layout)) {
            passOn(inlet, streams.take(inlet), fragment -> fragment.enter(inlet));
        }
    }

    private void complete(Inlet inlet) throws IOException {
        PlanNode node = plan.node(inlet.node());
        if (node instanceof TransformNode transform) {
            if (!transform.isBlocking() && layout.modeOf(node) == Placement.Mode.ONE_TASK) {
                inOneTask(node);
            }
            server.network().complete(inlet);
        } else if (node instanceof OutputNode) {
            sort(inlet, streams.take(inlet));
            server.network().complete(inlet);
        }
    }

    /** A task for each partition of the rows that wait at an inlet, and one even if there are none. */
    private void passOn(Inlet inlet, Streams.Kept rows, IOConsumer<Fragment> wiring) throws IOException {
        Fragment fragment = runner.newFragment(Math.max(1, rows.partitions.size()));
        wiring.accept(fragment);
        runner.run(fragment.withTasks((own, task) -> own.feed(inlet,
                rows.partitions.isEmpty() ? List.of() : List.of(rows.partitions.get(task)), 0)),
                StageRunner.Observer.NONE);
    }

    private void inOneTask(PlanNode node) throws IOException {
        List<Inlet> inlets = new ArrayList<>(streams.keptOf(node.name()));
        if (node instanceof CombineNode combine) {
            inlets.sort(Comparator.comparing(inlet -> inlet.input() == combine.driver()));
        }
        Fragment fragment = runner.newFragment(1);
        inlets.forEach(inlet -> fragment.wire(inlet, new Sink.Operate()));
        fragment.flowFrom(node);
        runner.run(fragment.withTasks(
                (own, task) -> inlets.forEach(inlet -> own.feed(inlet, streams.kept(inlet).partitions, 0))),
                StageRunner.Observer.NONE);
    }

    private void byKey(PlanNode node) throws IOException {
        if (node instanceof CheckNode check) {
            judgeKeys(check);
            return;
        }
        Inlet inlet = new Inlet(node.name(), 0);
        Streams.Shuffled rows = streams.shuffled(inlet, 0);
        boolean isOneTask = node instanceof AggregateNode aggregate && AggregateInParts.endsInOneTask(aggregate);
        Fragment fragment = runner.newFragment(isOneTask ? 1 : layout.sizes().partitions());
        fragment.wire(inlet, node instanceof AggregateNode ? new Sink.Merge() : new Sink.Operate());
        ObjIntConsumer<Fragment.TaskPlan> tasks = (own, task) -> own.feed(inlet, rows.partition(task), 0);
        if (isOneTask) {
            fragment.flowFrom(node);
            runner.run(fragment.withTasks(tasks), StageRunner.Observer.NONE);
        } else {
            runAndReturn(node, fragment, tasks, port -> rows);
        }
    }

    private void judgeKeys(CheckNode check) throws IOException {
        List<CheckNode.KeyUse> uses = check.keyUses();
        if (!uses.isEmpty()) {
            runner.runByKey(runner.newFragment(layout.sizes().partitions()).withTasks((own, task) -> {
                for (int use = 0; use < uses.size(); use++) {
                    Inlet inlet = new Inlet(check.name(), uses.get(use).key().input());
                    own.add(new Work.FeedKeys(check.name(), use,
                            own.read(streams.shuffled(inlet, use).partition(task))));
                }
            }));
        }
    }

    /** A combine that broadcasts all its other inputs has run with its driver. */
    private void join(CombineNode combine) throws IOException {
        JoinPlan join = layout.joinOf(combine);
        if (join.broadcastsAll()) {
            return;
        }
        List<Inlet> others = streams.keptOf(combine.name());
        List<Inlet> shuffled = new ArrayList<>();
        for (int step : join.shuffledSteps()) {
            Inlet inlet = new Inlet(combine.name(), combine.steps().get(step).input());
            shuffled.add(inlet);
            passOn(inlet, streams.kept(inlet), fragment -> fragment.wire(inlet,
                    new Sink.ByKey(fragment.shuffle(inlet, 0, join.share(), 1), List.of(step))));
        }

        Inlet driver = new Inlet(combine.name(), combine.driver());
        Fragment fragment = runner.newFragment(join.tasks());
        others.stream().filter(inlet -> !shuffled.contains(inlet)).forEach(fragment::broadcast);
        Stream.concat(shuffled.stream(), Stream.of(driver)).forEach(inlet -> fragment.wire(inlet, new Sink.Operate()));
        runAndReturn(combine, fragment, (own, task) -> {
            for (int index = 0; index < shuffled.size(); index++) {
                Inlet inlet = shuffled.get(index);
                int input = own.read(streams.shuffled(inlet, 0).partition(join.partitionOf(task, index)));
                own.add(new Work.Feed(inlet, input, others.indexOf(inlet), !join.isFirstReader(task, index)));
            }
            own.feed(driver, streams.shuffled(driver, 0).partition(task), others.size());
        }, port -> streams.shuffled(
                port == 0 ? driver : new Inlet(combine.name(), combine.unmatched().get(port - 1).input()), 0));
    }

    /**
     * Runs a node on its shuffled rows, and then what lies below each of its ports.
     *
     * @param inputOfPort the rows whose places those of a port have
     */
    private void runAndReturn(PlanNode node, Fragment byKey, ObjIntConsumer<Fragment.TaskPlan> tasks,
            IntFunction<Streams.Shuffled> inputOfPort) throws IOException {
        Map<Port, Partition> firsts = new LinkedHashMap<>();
        for (int index = 0; index < node.ports().size(); index++) {
            Port port = new Port(node.name(), index);
            if (!layout.readersOf(port).isEmpty()) {
                firsts.put(port, byKey.returnFrom(port, inputOfPort.apply(index).senders()));
            }
        }
        runner.runByKey(byKey.withTasks(tasks));

        for (Map.Entry<Port, Partition> returned : firsts.entrySet()) {
            Port port = returned.getKey();
            Fragment below = runner.newFragment(inputOfPort.apply(port.index()).senders());
            below.flowFrom(port);
            runner.run(below.withTasks((own, task) -> own
                    .add(new Work.Resume(port, own.read(List.of(returned.getValue().plus(task)))))),
                    StageRunner.Observer.NONE);
        }
    }

    /** Only an output that its tasks sort has any records waiting. */
    private void sort(Inlet output, Streams.Kept records) throws IOException {
        if (records.partitions.isEmpty()) {
            return;
        }
        List<byte[]> bounds = SortRanges.bounds(records.samples, layout.sizes().partitions());
        Fragment dealing = runner.newFragment(records.partitions.size());
        Partition first = dealing.reserveRanges(bounds);
        runner.run(dealing.withTasks(
                (own, task) -> own.add(new Work.Deal(own.read(List.of(records.partitions.get(task)))))),
                StageRunner.Observer.NONE);
        runner.run(runner.newFragment(bounds.size() + 1).withTasks(
                (own, task) -> own.add(new Work.Sort(output, own.read(List.of(first.plus(task)))))),
                StageRunner.Observer.NONE);
    }
}
