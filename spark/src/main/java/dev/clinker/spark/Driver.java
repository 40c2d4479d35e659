package dev.clinker.spark;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import scala.Function2;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/**
 * The driver of one attempt at a job. It runs the {@link Stage}s that come on its standard input, one after another,
 * and exits when that ends, as it does if the service dies. Nothing of a job is on its command line or in its settings.
 *
 * <p>Each answer is a line {@code clinker SERIAL WHAT NUMBER [BASE64]} on its standard output: {@code running} with the
 * number of tasks that now are, {@code finished} with a task's, {@code report} with a task's and its report, or
 * {@code failed}.
 */
public final class Driver {
    private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(5);

    private final JavaSparkContext spark;
    private final PrintStream answers;
    private final String serviceJar;
    /** By the number of the stage that has filled them. */
    private final Map<Integer, JavaPairRDD<TaskRdd.BlockKey, byte[]>> shuffles = new HashMap<>();
    private final Map<Integer, Integer> serialsByRdd = new ConcurrentHashMap<>();

    private Driver(JavaSparkContext spark, PrintStream answers, Path serviceJar) {
        this.spark = spark;
        this.answers = answers;
        this.serviceJar = String.valueOf(serviceJar.getFileName());
        spark.addFile(serviceJar.toUri().toString());
        spark.sc().addSparkListener(new Progress());
    }

    /** @param arguments the path of the service's jar, and a directory that the service deletes afterwards */
    public static void main(String[] arguments) throws InterruptedException {
        // Spark keeps a copy of the jar and its broadcasts there, and a driver that is ended cannot clear them away.
        System.setProperty("java.io.tmpdir", arguments[1]);
        PrintStream answers = System.out;
        System.setOut(System.err);
        BlockingQueue<Stage> stages = new LinkedBlockingQueue<>();
        Thread.ofPlatform().name("stages").daemon().start(() -> receive(stages));

        Driver driver = new Driver(new JavaSparkContext(new SparkConf()), answers, Path.of(arguments[0]));
        while (true) {
            driver.runOrReport(stages.take());
        }
    }

    private static void receive(BlockingQueue<Stage> stages) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(System.in))) {
            while (true) {
                stages.add(Stage.read(in));
            }
        } catch (IOException ended) {
            // Spark's hook stops the executors, but may hang in a job or wait for a master that is gone.
            Thread.ofPlatform().daemon().start(() -> System.exit(0));
            try {
                Thread.sleep(PATIENCE_AT_EXIT);
            } catch (InterruptedException hurried) {
                Thread.currentThread().interrupt();
            }
            Runtime.getRuntime().halt(0);
        }
    }

    private void runOrReport(Stage stage) {
        try {
            run(stage);
        } catch (Exception failure) {
            // Scala throws checked exceptions undeclared. None of them quotes a record.
            System.err.println("A stage failed: " + failure);
            answer(stage.serial(), "failed 0");
        }
    }

    private void run(Stage stage) {
        List<List<byte[]>> broadcasts = stage.broadcasts().stream().map(this::collect).toList();
        TaskRdd tasks = new TaskRdd(spark.sc(), stage.tasks(), shuffles,
                spark.broadcast(new TaskRdd.Common(serviceJar, stage.job(), stage.shared(), broadcasts)));
        serialsByRdd.put(tasks.id(), stage.serial());
        if (stage.partitions() == 0) {
            reportEachAtOnce(tasks, stage);
            return;
        }

        // A report goes through the shuffle, so that it is from the same run of its task as the rows that count.
        shuffles.put(stage.number(), JavaPairRDD.fromJavaRDD(tasks.toJavaRDD())
                .repartitionAndSortWithinPartitions(new TaskRdd.ByLabel(stage.partitions() + 1)));
        List<byte[]> reports = collect(List.of(new Stage.Partition(stage.number(), stage.partitions())));
        for (int task = 0; task < reports.size(); task++) {
            report(stage, task, reports.get(task));
        }
    }

    /** With no shuffle, a report is its task's result, and the service can begin on it while other tasks run. */
    private void reportEachAtOnce(TaskRdd tasks, Stage stage) {
        List<Object> all = IntStream.range(0, stage.tasks().size()).<Object>mapToObj(task -> task).toList();
        spark.sc().runJob(tasks, new OnlyBlock(), CollectionConverters.asScala(all).toList(), (task, report) -> {
            report(stage, (Integer) task, report);
            return BoxedUnit.UNIT;
        }, ClassTag.<byte[]>apply(byte[].class));
    }

    /** The blocks of these partitions, in their order. Those of one stage are neighbours, and are fetched together. */
    private List<byte[]> collect(List<Stage.Partition> partitions) {
        List<byte[]> blocks = new ArrayList<>();
        for (int stage : partitions.stream().map(Stage.Partition::stage).distinct().toList()) {
            int[] numbers = partitions.stream().filter(partition -> partition.stage() == stage)
                    .mapToInt(Stage.Partition::number)
                    .toArray();
            for (List<byte[]> partition : Objects.requireNonNull(shuffles.get(stage)).values()
                    .collectPartitions(numbers)) {
                blocks.addAll(partition);
            }
        }
        return blocks;
    }

    private void report(Stage stage, int task, byte[] report) {
        answer(stage.serial(), "report " + task + " " + Base64.getEncoder().encodeToString(report));
    }

    private void answer(int serial, String what) {
        answers.println("clinker " + serial + " " + what);
        answers.flush();
    }

    private static final class OnlyBlock
            implements
                Function2<TaskContext, Iterator<Tuple2<TaskRdd.BlockKey, byte[]>>, byte[]>,
                Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public byte[] apply(TaskContext context, Iterator<Tuple2<TaskRdd.BlockKey, byte[]>> blocks) {
            return blocks.next()._2();
        }
    }

    /** Spark calls it on one thread, some time after each event. */
    private final class Progress extends SparkListener {
        private final Map<Integer, Integer> serialsBySparkStage = new HashMap<>();
        private int running;

        @Override
        public void onStageSubmitted(SparkListenerStageSubmitted event) {
            CollectionConverters.asJava(event.stageInfo().rddInfos()).stream()
                    .map(rdd -> serialsByRdd.get(rdd.id()))
                    .filter(Objects::nonNull)
                    .forEach(serial -> serialsBySparkStage.put(event.stageInfo().stageId(), serial));
        }

        @Override
        public void onTaskStart(SparkListenerTaskStart event) {
            answer(0, "running " + ++running);
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd event) {
            // Spark also ends a task once more when it finds that its output is lost.
            running = Math.max(0, running - 1);
            answer(0, "running " + running);
            Integer serial = serialsBySparkStage.get(event.stageId());
            if (serial != null && event.taskInfo().successful()) {
                answer(serial, "finished " + event.taskInfo().partitionId());
            }
        }
    }
}
