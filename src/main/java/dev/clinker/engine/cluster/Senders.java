package dev.clinker.engine.cluster;

import dev.clinker.batch.Batch;
import dev.clinker.engine.aggregate.AggregateInParts;
import dev.clinker.engine.aggregate.AggregateOperator;
import dev.clinker.engine.check.CheckOperator;
import dev.clinker.engine.cluster.Blocks.PartWriter;
import dev.clinker.engine.cluster.Blocks.ShuffleWriter;
import dev.clinker.engine.cluster.TaskReport.Sent;
import dev.clinker.engine.combine.JoinKeys;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.Network;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.OrderedReceiver;
import dev.clinker.engine.flow.Partitioner;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.output.EncodingOperator;
import dev.clinker.engine.output.Limit;
import dev.clinker.engine.transform.TransformOperator;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.CullNode;
import dev.clinker.plan.graph.KeyColumn;
import dev.clinker.plan.graph.OutputKind;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.ReshapeNode;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.plan.stage.Placement;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.PortableRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.mutable.MutableLong;

/**
 * Makes the operators by which rows leave one task. Their receivers are all ordered, so that a task which runs again
 * sends the same rows to the same places.
 */
final class Senders implements Closeable {
    private final JobScope job;
    private final Network network;
    private final int task;
    private final KeyHash hasher;
    private final ShuffleWriter shuffle;
    private final Cluster.PartStore store;
    private final List<PartWriter> parts = new ArrayList<>();
    private final List<IOSupplier<Sent>> endings = new ArrayList<>();

    /** Does one thing with each row of a batch. */
    @FunctionalInterface
    private interface RowSender {
        void send(PortableRows.Encoder encoder, Batch batch, int row) throws IOException;
    }

    Senders(JobScope job, Network network, int task, long seed, ShuffleWriter shuffle, Cluster.PartStore store) {
        this.job = job;
        this.network = network;
        this.task = task;
        this.hasher = new KeyHash(new Random(seed));
        this.shuffle = shuffle;
        this.store = store;
    }

    Operator operatorFor(Inlet inlet, Sink sink) throws IOException {
        NodeScope scope = job.node(inlet.node());
        return switch (sink) {
            case Sink.Operate own -> network.operator(inlet.node());
            case Sink.Keep keep -> keeping(inlet, keep.first() + task);
            case Sink.ByKey byKey -> byKey(inlet, byKey);
            case Sink.Total total -> totalling(aggregate(inlet), total.to());
            case Sink.Merge merge -> aggregate(inlet).merging();
            case Sink.Check check -> checking(inlet, check.byKeyUse());
            case Sink.RowPart rows -> rowPart(inlet);
            case Sink.EncodedPart encoded -> {
                PartWriter part = partFor(inlet);
                yield new EncodingOperator((OutputNode) scope.node(), scope, encoded.header(), (key, bytes) -> {
                    part.begin().append(bytes.array(), 0, bytes.length());
                    part.end();
                });
            }
            case Sink.KeepForSort sort -> keepingForSort(inlet, sort);
        };
    }

    AggregateInParts aggregate(Inlet inlet) throws IOException {
        return ((AggregateOperator) network.operator(inlet.node())).inParts();
    }

    /** Sends each row back to the partition of its place, with that as its key. */
    Function<Step, Receiver> returning(Wiring.Return back) {
        NodeScope scope = job.node(back.port().node());
        ByteBuilder key = new ByteBuilder();
        return step -> eachRow(step, scope.liveOutput(), (encoder, batch, row) -> {
            long place = batch.origins().get(row).place();
            key.setLength(0);
            KeyEncoder.appendLong(key, place);
            encoder.write(Blocks.appendKey(shuffle.begin(back.first() + Blocks.partitionOf(place)), key), row, 0);
            shuffle.end();
        });
    }

    /** A new part, which the report will name. */
    PartWriter partFor(Inlet inlet) {
        PartWriter part = new PartWriter(store);
        parts.add(part);
        endings.add(() -> new Sent(inlet, 0, part.finish(), List.of()));
        return part;
    }

    /** After the last row. */
    List<Sent> finish() throws IOException {
        List<Sent> sent = new ArrayList<>();
        for (IOSupplier<Sent> ending : endings) {
            sent.add(ending.get());
        }
        return sent.stream().filter(one -> one.bytes() > 0 || one.part() != null).toList();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(parts.toArray(Closeable[]::new));
    }

    private Operator keeping(Inlet inlet, int partition) {
        MutableLong bytes = new MutableLong();
        endings.add(() -> new Sent(inlet, bytes.longValue(), null, List.of()));
        return (input, step) -> eachRow(step, isLive(inlet), (encoder, batch, row) -> {
            encoder.write(shuffle.begin(partition), row, 0);
            bytes.add(shuffle.end());
        });
    }

    private Operator keepingForSort(Inlet inlet, Sink.KeepForSort sink) {
        NodeScope scope = job.node(inlet.node());
        SortRanges.Sampler sampler = new SortRanges.Sampler();
        MutableLong place = new MutableLong(Blocks.beforeFirstPlace(task));
        MutableLong total = new MutableLong();
        endings.add(() -> new Sent(inlet, total.longValue(), null, sampler.samples()));
        return new EncodingOperator((OutputNode) scope.node(), scope, sink.header(), (key, bytes) -> {
            Blocks.appendKey(shuffle.begin(sink.first() + task), key).append(bytes.array(), 0, bytes.length());
            int size = shuffle.end();
            total.add(size);
            sampler.add(key, place.incrementAndGet(), size);
        });
    }

    /** Under a {@code limit}, no row beyond a task's own first ones can be among the first of all. */
    private Operator rowPart(Inlet inlet) {
        NodeScope scope = job.node(inlet.node());
        PartWriter part = partFor(inlet);
        Operator sending = (input, step) -> eachRow(step, isLive(inlet), (encoder, batch, row) -> {
            encoder.write(part.begin(), row, 0);
            part.end();
        });
        return scope.node() instanceof OutputNode output && output.kind() instanceof OutputKind.Rows
                && !Placement.isDoubtful(output.order()) ? Limit.before(sending, output, scope) : sending;
    }

    private Operator byKey(Inlet inlet, Sink.ByKey sink) throws IOException {
        NodeScope scope = job.node(inlet.node());
        Operator operator = network.operator(inlet.node());
        Shuffler shuffler = new Shuffler(sink.to(), isLive(inlet));
        return (input, step) -> shuffler.receiver(step, switch (scope.node()) {
            case CombineNode combine -> sink.joinSteps().stream()
                    .map(joinStep -> JoinKeys.of(scope, input, joinStep, step, hasher))
                    .toList();
            case ReshapeNode reshape -> List.of(Partitioner.byColumns(reshape.grouping().keys(), hasher));
            case CullNode cull -> List.of(Partitioner.byColumns(cull.grouping().keys(), hasher));
            default -> List.of(((TransformOperator) operator).partitioner(step, hasher));
        });
    }

    private Operator totalling(AggregateInParts aggregate, Sink.Shuffle to) {
        Shuffler shuffler = new Shuffler(to, position -> true);
        return aggregate.totalling(step -> shuffler.receiver(step, List.of(aggregate.partitioner(hasher))));
    }

    private Operator checking(Inlet inlet, List<Sink.Shuffle> byKeyUse) throws IOException {
        CheckOperator check = (CheckOperator) network.operator(inlet.node());
        List<Function<Step, BatchReceiver>> senders = new ArrayList<>();
        for (CheckNode.KeyUse use : ((CheckNode) job.node(inlet.node()).node()).keyUses()) {
            if (use.key().input() == inlet.input()) {
                int[] positions = use.key().columns().stream().mapToInt(KeyColumn::position).toArray();
                Shuffler shuffler = new Shuffler(byKeyUse.get(senders.size()),
                        position -> ArrayUtils.contains(positions, position));
                senders.add(step -> shuffler.receiver(step,
                        List.of(Partitioner.byColumns(positions, use.kinds(), hasher))));
            }
        }
        return new Operator() {
            @Override
            public Receiver receiver(int input, Step step) {
                Stream<BatchReceiver> keys = senders.stream().map(sender -> sender.apply(step));
                return BatchReceiver.allOf(Stream.concat(check.totals(input, step), keys).toList(), step);
            }
        };
    }

    private IntPredicate isLive(Inlet inlet) {
        return job.node(inlet.node()).liveInput(inlet.input());
    }

    private static OrderedReceiver eachRow(Step step, IntPredicate isLive, RowSender sender) {
        PortableRows.Encoder encoder = new PortableRows.Encoder(isLive);
        return new OrderedReceiver(step) {
            @Override
            public void accept(Batch batch) {
                encoder.turnTo(batch);
                step.forEachRow(batch, row -> sender.send(encoder, batch, row));
            }
        };
    }

    /** Gives rows their places, and sends each to the partition of its keys. */
    private final class Shuffler {
        private final Sink.Shuffle to;
        private final PortableRows.Encoder encoder;
        private long place;

        Shuffler(Sink.Shuffle to, IntPredicate isLive) {
            this.to = to;
            this.encoder = new PortableRows.Encoder(isLive);
            this.place = Blocks.beforeFirstPlace(to.firstSender() + task);
        }

        OrderedReceiver receiver(Step step, List<Partitioner> keys) {
            return new OrderedReceiver(step) {
                @Override
                public void accept(Batch batch) {
                    long[][] hashes = keys.stream().map(key -> key.hashes(batch)).toArray(long[][]::new);
                    encoder.turnTo(batch);
                    step.forEachRow(batch, row -> {
                        if (hashes[0][row] == Partitioner.NOWHERE) {
                            step.drop();
                        } else {
                            send(hashes, row);
                        }
                    });
                }
            };
        }

        private void send(long[][] hashes, int row) throws IOException {
            place++;
            int cell = 0;
            for (long[] ofKey : hashes) {
                long hash = ofKey[row] == Partitioner.ANYWHERE ? place : ofKey[row];
                cell = cell * to.count() + (int) (hash % to.count());
            }
            encoder.write(shuffle.begin(to.first() + cell), row, place);
            shuffle.end();
        }
    }
}
