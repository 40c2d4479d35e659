package dev.clinker.testing;

import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.cluster.TaskRun;
import dev.clinker.plan.stage.Stage;
import dev.clinker.spill.Partition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/**
 * A cluster within the test's own process. Each task runs twice, and the runs take turns to count, as when a machine is
 * lost after some of what it made has been read.
 */
public final class LocalCluster implements Cluster, Cluster.PartStore {
    private final Sizes sizes;
    private final IOFunction<TaskRun.Given, TaskRun> tasks;
    private final Map<Partition, List<byte[]>> shuffled = new HashMap<>();
    private final Map<String, ByteArrayOutputStream> parts = new HashMap<>();

    public LocalCluster(Sizes sizes, IOFunction<TaskRun.Given, TaskRun> tasks) {
        this.sizes = sizes;
        this.tasks = tasks;
    }

    @Override
    public Sizes sizes() {
        return sizes;
    }

    @Override
    public PartStore parts() {
        return this;
    }

    @Override
    public OutputStream create(String name) {
        return parts.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
    }

    @Override
    public InputStream open(String name) {
        return new ByteArrayInputStream(parts.get(name).toByteArray());
    }

    @Override
    public void run(Stage stage, Listener listener) throws IOException {
        for (int task = 0; task < stage.tasks().size(); task++) {
            List<List<byte[]>> runs = List.of(run(stage, task), run(stage, task));
            for (int run = 0; run < runs.size(); run++) {
                for (byte[] block : runs.get(run)) {
                    int partition = ByteBuffer.wrap(block).getInt();
                    if ((partition + task) % runs.size() == run) {
                        shuffled.computeIfAbsent(new Partition(stage.number(), partition), unused -> new ArrayList<>())
                                .add(block);
                    }
                }
                listener.finished(task);
            }
        }
        for (byte[] report : shuffled.get(new Partition(stage.number(), stage.partitions()))) {
            listener.reported(report);
        }
    }

    private List<byte[]> run(Stage stage, int number) throws IOException {
        Task task = stage.tasks().get(number);
        List<List<Partition>> inputs = Stream.concat(stage.broadcasts().stream(), task.inputs().stream()).toList();
        List<byte[]> blocks = new ArrayList<>();
        try (TaskRun run = tasks.apply(new TaskRun.Given(stage.shared(), task.work(),
                input -> inputs.get(input).stream()
                        .flatMap(partition -> shuffled.getOrDefault(partition, List.of()).stream())
                        .iterator(),
                this))) {
            run.run().forEachRemaining(blocks::add);
        }
        return blocks;
    }
}
