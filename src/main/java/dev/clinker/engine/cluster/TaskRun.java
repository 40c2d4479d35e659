package dev.clinker.engine.cluster;

import dev.clinker.engine.check.CheckOperator;
import dev.clinker.engine.cluster.Blocks.PartWriter;
import dev.clinker.engine.cluster.Blocks.ShuffleWriter;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Faults;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.Network;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Reject;
import dev.clinker.engine.flow.Rejects;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.engine.reject.RejectHandler;
import dev.clinker.engine.source.SourceOperator;
import dev.clinker.format.Input;
import dev.clinker.format.SplittableReader;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.Port;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.NullValue;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.PortableBlock;
import dev.clinker.spill.PortableRows;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run of one task, on one thread. A failure of the job is a part of its report, so that the server can choose the
 * first of all. Only a fault of storage is thrown, for the cluster to try again.
 */
public final class TaskRun implements Closeable {
    private final JobScope job;
    private final SpillSpace space;
    private final Wiring wiring;
    private final Wiring.Assignment assignment;
    private final IntFunction<Iterator<byte[]>> inputs;
    private final PortableRows rows;
    private final SentRejects rejects;
    private final Network network;
    private final ShuffleWriter shuffle;
    private final Senders senders;
    private final Map<Inlet, Operator> sinks = new HashMap<>();
    private final Set<Inlet> complete = new HashSet<>();
    /** By node, the operator whose summary the server needs. */
    private final Map<String, Operator> summarised = new LinkedHashMap<>();
    private final List<SourceOperator.Reading> readings = new ArrayList<>();
    private final List<SplittableReader.Extent> extents = new ArrayList<>();
    private int phase;

    /**
     * What a cluster gives a task.
     *
     * @param shared from its {@link Cluster.Stage}
     * @param work from its {@link Cluster.Task}
     * @param inputs opens each, once; a failure to fetch a block is thrown as an {@link UncheckedIOException}
     */
    public record Given(byte[] shared, byte[] work, IntFunction<Iterator<byte[]>> inputs, Cluster.PartStore parts) {}

    /** Takes over the space. */
    public TaskRun(JobScope job, SpillSpace space, Function<Rejects, Network> networks, Given given) {
        this.job = job;
        this.space = space;
        this.wiring = Blocks.fromJson(given.shared(), 0, Wiring.class);
        this.assignment = Blocks.fromJson(given.work(), 0, Wiring.Assignment.class);
        this.inputs = given.inputs();
        this.rows = new PortableRows(wiring.files());
        this.rejects = new SentRejects(new PartWriter(given.parts()));
        this.network = networks.apply(rejects);
        this.shuffle = new ShuffleWriter(space, wiring.partitions());
        this.senders = new Senders(job, network, assignment.task(), wiring.seed(), shuffle, given.parts());
    }

    /** Gives its blocks, the last of which is its report. They can be read until it is closed. */
    public Iterator<byte[]> run() throws IOException {
        Map<String, byte[]> summaries = new LinkedHashMap<>();
        TaskReport.Failure failure = attempt(() -> {
            wire();
            doAllWork();
            finishNodes();
            shuffle.flush();
            summarise(summaries);
        });
        List<TaskReport.Sent> sent = new ArrayList<>();
        List<String> rejected = new ArrayList<>();
        TaskReport.Failure unsent = attempt(() -> {
            Optional.ofNullable(rejects.part.finish()).ifPresent(rejected::add);
            sent.addAll(senders.finish());
        });

        byte[] variables = ValueEncoder.toBytes(job.pipelineValues());
        TaskReport report = new TaskReport(counts(), summaries, job.warnings().summary(),
                Arrays.equals(variables, wiring.variables()) ? null : variables, sent,
                rejected.isEmpty() ? null : rejected.getFirst(), readings, extents, shuffle.bytes(),
                failure == null ? unsent : failure);
        byte[] json = Blocks.toJson(report);
        byte[] last = ByteBuffer.allocate(Integer.BYTES + json.length).putInt(wiring.partitions()).put(json).array();
        Stream<byte[]> blocks = report.failure() == null ? shuffle.blocks() : Stream.empty();
        return Stream.concat(blocks, Stream.of(last)).iterator();
    }

    @Override
    public void close() throws IOException {
        try (space; senders) {
            rejects.part.close();
        }
    }

    private TaskReport.@Nullable Failure attempt(IORunnable work) throws IOException {
        try {
            work.run();
            return null;
        } catch (IOException | RuntimeException | Error fault) {
            JobError error = Faults.explain(fault);
            if (error.code().equals(JobError.STORAGE_FAILURE)) {
                // With no cause, since the cluster logs it.
                throw new IOException("a task could not read or write the job's files");
            }
            if (ExceptionUtils.getRootCause(fault) instanceof OutOfMemoryError) {
                error = error.withMessage("an executor ran out of memory while it ran the job; it needs a larger "
                        + "`clinker.cluster.spark.executor.memory`");
            }
            return new TaskReport.Failure(error, phase, fault instanceof JobFailure own ? own.originPlace() : 0);
        }
    }

    private void wire() throws IOException {
        job.setPipelineValues(Blocks.valueOf(wiring.variables()));
        for (Wiring.Wire wire : wiring.wires()) {
            Inlet inlet = wire.inlet();
            Operator sink = senders.operatorFor(inlet, wire.sink());
            sinks.put(inlet, sink);
            // Rows that only wait have no summary, and must not displace that of the node's other inputs.
            if (!(wire.sink() instanceof Sink.Keep)) {
                summarised.put(inlet.node(), wire.sink() instanceof Sink.Check ? network.operator(inlet.node()) : sink);
            }
            network.connect(inlet, step -> sink.receiver(inlet.input(), step));
        }
        wiring.returns().forEach(back -> network.tap(back.port(), senders.returning(back)));
    }

    private void doAllWork() throws IOException {
        Map<Boolean, List<Work>> byCopy = assignment.work().stream()
                .collect(Collectors.partitioningBy(work -> work instanceof Work.Feed feed && feed.isCopy()));
        rejects.areCopies = true;
        try {
            IOConsumer.forEach(byCopy.get(true), this::perform);
        } finally {
            rejects.areCopies = false;
            job.nodes().forEach(node -> node.tally().clear());
            job.warnings().forgetTraces();
        }
        IOConsumer.forEach(byCopy.get(false), this::perform);
    }

    private void perform(Work work) throws IOException {
        switch (work) {
            case Work.Scan scan -> extents.add(source(scan.source()).scan(file(scan.source(), scan.file()),
                    scan.range()));
            case Work.Count count -> readings.add(new SourceOperator.Reading(
                    source(count.source()).count(file(count.source(), count.file()), count.split()), null, Map.of(),
                    null));
            case Work.Read read -> read(read);
            case Work.Feed feed -> feed(feed);
            case Work.FeedKeys keys -> feedKeys(keys);
            case Work.Resume resume -> resume(resume);
            case Work.Deal deal -> deal(deal);
            case Work.Sort sort -> sort(sort);
        }
    }

    private void read(Work.Read read) throws IOException {
        String source = read.numbered().source();
        network.as(source, feeder -> readings
                .add(source(source).read(file(source, read.file()), read.numbered(), read.split(), feeder)));
    }

    private void feed(Work.Feed feed) throws IOException {
        Inlet inlet = feed.inlet();
        Operator sink = Objects.requireNonNull(sinks.get(inlet));
        NodeScope scope = job.node(inlet.node());
        List<Kind> kinds = wiring.wires().contains(new Wiring.Wire(inlet, new Sink.Merge()))
                ? senders.aggregate(inlet).kindsOfEntries()
                : Blocks.kindsOf(scope.incoming(inlet.input()));
        phase = feed.phase();
        network.as(inlet.node(), feeder -> feeder.feed(inlet.input(), rows.chunks(records(feed.input()), kinds),
                step -> sink.receiver(inlet.input(), step)));
        if (scope.node() instanceof CombineNode combine && inlet.input() != combine.driver()) {
            complete(inlet, sink);
        }
    }

    private void feedKeys(Work.FeedKeys keys) throws IOException {
        NodeScope scope = job.node(keys.check());
        CheckNode.KeyUse use = ((CheckNode) scope.node()).keyUses().get(keys.keyUse());
        CheckOperator check = (CheckOperator) network.operator(keys.check());
        List<Kind> kinds = Blocks.kindsOf(scope.incoming(use.key().input()));
        summarised.put(keys.check(), check);
        network.as(keys.check(), feeder -> feeder.feed(use.key().input(), rows.chunks(records(keys.input()), kinds),
                step -> check.keys(use, step)));
    }

    private void resume(Work.Resume resume) throws IOException {
        Port port = resume.port();
        List<Kind> kinds = Blocks.kindsOf(job.plan().schema(port));
        try {
            network.as(port.node(), feeder -> feeder.feed(rows.chunks(sorted(port.node(), resume.input()), kinds),
                    step -> BatchReceiver.passingOn(step, port.index())));
        } finally {
            // The tasks that made the rows have counted them.
            job.node(port.node()).tally().clear();
        }
    }

    private void deal(Work.Deal deal) throws IOException {
        PayloadCursor record = records(deal.input());
        ByteBuilder key = new ByteBuilder();
        long place = Blocks.beforeFirstPlace(assignment.task());
        while (record.advance()) {
            Blocks.readKey(record, key);
            KeyEncoder.appendLong(key, ++place);
            shuffle.begin(SortRanges.rangeOf(key, wiring.sortBounds()))
                    .append(record.bytes(), record.payloadStart(), record.payloadEnd());
            shuffle.end();
        }
    }

    private void sort(Work.Sort sort) throws IOException {
        PartWriter part = senders.partFor(sort.output());
        network.as(sort.output().node(), feeder -> {
            PayloadCursor record = sorted(sort.output().node(), sort.input());
            while (record.advance()) {
                part.begin().append(record.bytes(), record.payloadStart(), record.payloadEnd());
                part.end();
            }
        });
    }

    /** In the plan's order, so that a node has all its rows by the time that it drains. */
    private void finishNodes() throws IOException {
        for (NodeScope scope : job.nodes()) {
            Set<Operator> operators = new LinkedHashSet<>();
            for (int input = 0; input < scope.node().inputs().size(); input++) {
                Inlet inlet = new Inlet(scope.node().name(), input);
                Operator sink = sinks.get(inlet);
                if (sink != null) {
                    complete(inlet, sink);
                    operators.add(sink);
                }
            }
            IOConsumer.forEach(operators, operator -> network.as(scope.node().name(), operator::drain));
        }
    }

    private void complete(Inlet inlet, Operator sink) throws IOException {
        if (complete.add(inlet)) {
            network.as(inlet.node(), feeder -> sink.inputComplete(inlet.input(), feeder));
        }
    }

    private void summarise(Map<String, byte[]> summaries) throws IOException {
        for (Map.Entry<String, Operator> node : summarised.entrySet()) {
            network.as(node.getKey(), feeder -> {
                Value summary = node.getValue().summary();
                if (!(summary instanceof NullValue)) {
                    summaries.put(node.getKey(), ValueEncoder.toBytes(summary));
                }
            });
        }
    }

    private List<NodeCounts> counts() {
        return job.nodes().stream().map(node -> node.tally().counts())
                .filter(counts -> !counts.equals(new NodeCounts(counts.name(), 0, 0, 0, 0, 0)))
                .toList();
    }

    private SourceOperator source(String name) throws IOException {
        return (SourceOperator) network.operator(name);
    }

    private Input file(String source, int index) {
        return job.bound().files((SourceNode) job.plan().node(source)).get(index);
    }

    private PayloadCursor records(int input) {
        return PortableBlock.records(inputs.apply(input));
    }

    private SortCursor sorted(String node, int input) {
        SpillSpace own = job.node(node).spill();
        SortWriter sort = SortWriter.inLongRuns(own, own.newSort());
        Blocks.sort(records(input), sort);
        return sort.sorted();
    }

    /** Writes the task's rejects to a part, each with its phase and place for a key. */
    private final class SentRejects implements Rejects {
        private final PartWriter part;
        private final PortableRows.Encoder encoder = new PortableRows.Encoder(position -> true);
        private final ByteBuilder key = new ByteBuilder();
        private boolean areCopies;

        SentRejects(PartWriter part) {
            this.part = part;
        }

        @Override
        public boolean failJob() {
            return job.plan().settings().errorHandling().strategy() == ErrorHandling.Strategy.FAIL_FAST;
        }

        @Override
        public void add(Reject reject) {
            if (!areCopies) {
                key.setLength(0);
                KeyEncoder.appendLong(key, phase);
                KeyEncoder.appendLong(key, reject.row().origin().place());
                encoder.write(Blocks.appendKey(part.begin(), key), RejectHandler.toSend(reject, job), 0);
                Uncheck.run(part::end);
            }
        }
    }
}
