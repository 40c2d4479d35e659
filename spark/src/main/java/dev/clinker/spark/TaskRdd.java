package dev.clinker.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** The blocks that the tasks of one stage make. Each task reads any partitions of earlier stages that it names. */
final class TaskRdd extends RDD<Tuple2<TaskRdd.BlockKey, byte[]>> {
    private static final long serialVersionUID = 1;

    private final transient List<Partition> tasks;
    private final Map<Integer, RDD<Tuple2<BlockKey, byte[]>>> parents;
    private final Broadcast<Common> common;

    /** What every task of the stage gets. */
    record Common(String serviceJar, byte[] job, byte[] shared, List<List<byte[]>> broadcasts)
            implements
                Serializable {}

    /** Within a partition, blocks are sorted by the task that made them, and then as it made them. */
    record BlockKey(int partition, int task, long number) implements Comparable<BlockKey>, Serializable {
        private static final Comparator<BlockKey> ORDER = Comparator.comparingInt(BlockKey::task)
                .thenComparingLong(BlockKey::number);

        @Override
        public int compareTo(BlockKey other) {
            return ORDER.compare(this, other);
        }
    }

    /** Sends a block to the partition that its task has chosen. */
    static final class ByLabel extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int partitions;

        ByLabel(int partitions) {
            this.partitions = partitions;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object key) {
            return ((BlockKey) key).partition();
        }
    }

    /** Only the driver can ask an RDD for a partition, so a task takes along those that it reads. */
    private record Read(int stage, Partition partition) implements Serializable {}

    private record Assigned(int index, byte[] work, List<List<Read>> inputs) implements Partition {}

    TaskRdd(SparkContext spark, List<Stage.Task> tasks, Map<Integer, JavaPairRDD<BlockKey, byte[]>> shuffles,
            Broadcast<Common> common) {
        this(spark, common, tasks, parentsOf(tasks, shuffles));
    }

    private TaskRdd(SparkContext spark, Broadcast<Common> common, List<Stage.Task> tasks,
            Map<Integer, RDD<Tuple2<BlockKey, byte[]>>> parents) {
        super(spark, CollectionConverters.asScala(parents.keySet().stream()
                .<Dependency<?>>map(stage -> new Reads(Objects.requireNonNull(parents.get(stage)), stage, tasks))
                .toList()).toList(), ClassTag.apply(Tuple2.class));
        this.parents = parents;
        this.common = common;
        this.tasks = IntStream.range(0, tasks.size())
                .<Partition>mapToObj(index -> new Assigned(index, tasks.get(index).work(),
                        tasks.get(index).inputs().stream().map(this::readsOf).toList()))
                .toList();
    }

    @Override
    public Partition[] getPartitions() {
        return tasks.toArray(Partition[]::new);
    }

    @Override
    public scala.collection.Iterator<Tuple2<BlockKey, byte[]>> compute(Partition partition, TaskContext context) {
        Assigned task = (Assigned) partition;
        Common given = common.value();
        int shared = given.broadcasts().size();
        Iterator<byte[]> blocks = ServiceJar.of(given.serviceJar()).run(given.job(), given.shared(), task.work(),
                input -> input < shared
                        ? given.broadcasts().get(input).iterator()
                        : new Fetched(task.inputs().get(input - shared).iterator(), context),
                context);
        return CollectionConverters.asScala(new Iterator<Tuple2<BlockKey, byte[]>>() {
            private long number;

            @Override
            public boolean hasNext() {
                return blocks.hasNext();
            }

            @Override
            public Tuple2<BlockKey, byte[]> next() {
                byte[] block = blocks.next();
                return new Tuple2<>(new BlockKey(ByteBuffer.wrap(block).getInt(), task.index(), number++), block);
            }
        });
    }

    private static Stream<Stage.Partition> partitionsOf(Stage.Task task) {
        return task.inputs().stream().flatMap(List::stream);
    }

    private static Map<Integer, RDD<Tuple2<BlockKey, byte[]>>> parentsOf(List<Stage.Task> tasks,
            Map<Integer, JavaPairRDD<BlockKey, byte[]>> shuffles) {
        Map<Integer, RDD<Tuple2<BlockKey, byte[]>>> parents = new HashMap<>();
        tasks.stream().flatMap(TaskRdd::partitionsOf)
                .forEach(read -> parents.put(read.stage(), Objects.requireNonNull(shuffles.get(read.stage())).rdd()));
        return parents;
    }

    private RDD<Tuple2<BlockKey, byte[]>> parent(int stage) {
        return Objects.requireNonNull(parents.get(stage));
    }

    private List<Read> readsOf(List<Stage.Partition> input) {
        return input.stream().map(read -> new Read(read.stage(), parent(read.stage()).partitions()[read.number()]))
                .toList();
    }

    /** Tells Spark which partitions of one earlier stage each task needs, so that it can make lost ones again. */
    private static final class Reads extends NarrowDependency<Tuple2<BlockKey, byte[]>> {
        private static final long serialVersionUID = 1;

        private final int stage;
        private final transient List<Stage.Task> tasks;

        Reads(RDD<Tuple2<BlockKey, byte[]>> parent, int stage, List<Stage.Task> tasks) {
            super(parent);
            this.stage = stage;
            this.tasks = tasks;
        }

        @Override
        public Seq<Object> getParents(int task) {
            return CollectionConverters.asScala(partitionsOf(tasks.get(task)).filter(read -> read.stage() == stage)
                    .<Object>map(Stage.Partition::number)
                    .toList()).toList();
        }
    }

    /** The blocks of one partition after another. None is fetched before its turn. */
    private final class Fetched implements Iterator<byte[]> {
        private final Iterator<Read> reads;
        private final TaskContext context;
        private Iterator<Tuple2<BlockKey, byte[]>> current = Collections.emptyIterator();
        /** Taken ahead, so that only {@link #hasNext} has Spark do anything. */
        private byte @Nullable [] ahead;

        Fetched(Iterator<Read> reads, TaskContext context) {
            this.reads = reads;
            this.context = context;
        }

        @Override
        public boolean hasNext() {
            try {
                while (ahead == null && !current.hasNext() && reads.hasNext()) {
                    Read read = reads.next();
                    current = CollectionConverters.asJava(parent(read.stage()).iterator(read.partition(), context));
                }
                if (ahead == null && current.hasNext()) {
                    ahead = current.next()._2();
                }
                return ahead != null;
            } catch (Exception failure) {
                // So that the task takes it for no fault of the job. Spark has noted for itself what was lost.
                throw new UncheckedIOException(new IOException("cannot fetch a block", failure));
            }
        }

        @Override
        public byte[] next() {
            byte[] block = Objects.requireNonNull(ahead);
            ahead = null;
            return block;
        }
    }
}
