package dev.clinker.service.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.service.settings.ClusterSettings;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.spark.launcher.SparkLauncher;

/**
 * A driver's process, whose {@code dev.clinker.spark.Driver} describes what the two say to each other. It ends when its
 * standard input does, and its executors with it, so none outlives this server. Belongs to one thread.
 */
public final class SparkDriver implements Closeable {
    /** The code of a {@link JobFailure} after which another attempt may well succeed. */
    public static final String LOST = "driver_lost";
    private static final String FAILED = "cluster_failure";
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(10);
    private static final String ANSWER = "clinker ";
    private static final String END = ANSWER + "0 ended 0";

    /** What the operator may change. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.executor.cores", "1",
            "spark.executor.memory", "2g",
            // Tasks keep their own rows. Spark holds only the blocks that it sorts.
            "spark.memory.fraction", "0.3",
            "spark.locality.wait", "0",
            "spark.log.level", "WARN");
    /** Records must not be readable on the network or on a worker's disk, or be shown by Spark. */
    private static final Map<String, String> FIXED = Map.of(
            "spark.authenticate", "true",
            "spark.network.crypto.enabled", "true",
            "spark.io.encryption.enabled", "true",
            "spark.ui.enabled", "false",
            "spark.eventLog.enabled", "false",
            "spark.serializer", "org.apache.spark.serializer.JavaSerializer");

    private final Process process;
    private final Duration startTimeout;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    /** A driver that is still starting reads nothing, and the job's thread must stay free to be cancelled. */
    private final ExecutorService sender = Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());
    private int serial;
    private int running;

    /** @param directory a private one for all the driver's files, to be deleted once it is closed */
    public SparkDriver(ClusterSettings settings, String name, Path directory) throws IOException {
        this.startTimeout = settings.startTimeout();
        this.process = new SparkLauncher()
                .setSparkHome(settings.home().toString())
                .setJavaHome(System.getProperty("java.home"))
                .setMaster(Objects.requireNonNull(settings.master()))
                .setDeployMode("client")
                .setAppName(name)
                .setPropertiesFile(writeProperties(settings, directory).toString())
                .setAppResource(settings.sparkJar().toString())
                .setMainClass("dev.clinker.spark.Driver")
                .addAppArgs(settings.serviceJar().toString(), directory.toAbsolutePath().toString())
                .redirectError(Redirect.INHERIT)
                .launch();
        Thread.ofPlatform().name("clinker-driver").daemon().start(this::receive);
    }

    /**
     * As {@link Cluster#run}.
     *
     * @param job from {@link RemoteJob#toJson}
     */
    void run(byte[] job, Cluster.Stage stage, Cluster.Listener listener) throws IOException {
        byte[] request = request(++serial, job, stage);
        sender.execute(() -> send(request));

        Map<Integer, byte[]> early = new HashMap<>();
        long idleSince = System.nanoTime();
        int reported = 0;
        while (reported < stage.tasks().size()) {
            listener.waiting();
            byte[] report = early.remove(reported);
            if (report != null) {
                listener.reported(report);
                reported++;
            }
            if (report != null || hear(listener, early) || running > 0) {
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince > startTimeout.toNanos()) {
                throw new JobFailure(FAILED,
                        "the cluster ran none of the job's tasks for %s s; it may be full or down, "
                                .formatted(startTimeout.toSeconds()) + "so retry the job, or tell the operator");
            }
        }
    }

    /** Returns once the process is gone. */
    @Override
    public void close() {
        sender.execute(() -> IOUtils.closeQuietly(process.getOutputStream()));
        sender.shutdown();
        try {
            process.waitFor(PATIENCE_AT_EXIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        }
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    /** In a file, since the launcher would put each setting on the command line, where any user can read it. */
    private static Path writeProperties(ClusterSettings settings, Path directory) throws IOException {
        Properties all = new Properties();
        all.putAll(DEFAULTS);
        all.putAll(settings.sparkProperties());
        all.putAll(FIXED);

        Path file = Files.createTempFile(directory, "spark", ".properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            all.store(out, null);
        }
        return file;
    }

    /** Takes in the next answer, unless none comes soon. */
    private boolean hear(Cluster.Listener listener, Map<Integer, byte[]> reports) {
        String answer;
        try {
            answer = answers.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException shuttingDown) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (answer == null) {
            return false;
        }
        String[] words = answer.split(" ");
        int of = Integer.parseInt(words[1]);
        int number = Integer.parseInt(words[3]);
        switch (of == 0 || of == serial ? words[2] : "stale") {
            case "running" -> running = number;
            case "finished" -> listener.finished(number);
            case "report" -> reports.put(number, Base64.getDecoder().decode(words[4]));
            case "failed" -> throw new JobFailure(FAILED, "the cluster gave up on a task, which could not reach the "
                    + "job's files or kept losing its executor; retry the job, or ask the operator to look at the log");
            case "ended" -> throw new JobFailure(LOST, "the cluster's driver ended before the job did");
            default -> {
            }
        }
        return true;
    }

    /** A line counts only once it has ended, since a driver may be killed in the middle of one. */
    private void receive() {
        try (InputStream in = new BufferedInputStream(process.getInputStream())) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next == '\n') {
                    Optional.of(line.toString(UTF_8).strip()).filter(text -> text.startsWith(ANSWER))
                            .ifPresent(answers::add);
                    line.reset();
                } else {
                    line.write(next);
                }
            }
        } catch (IOException closed) {
            // The driver has been ended.
        } finally {
            answers.add(END);
        }
    }

    private void send(byte[] request) {
        try {
            process.getOutputStream().write(request);
            process.getOutputStream().flush();
        } catch (IOException gone) {
            answers.add(END);
        }
    }

    private static byte[] request(int serial, byte[] job, Cluster.Stage stage) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(serial);
        out.writeInt(stage.number());
        write(out, job);
        write(out, stage.shared());
        write(out, stage.broadcasts());
        out.writeInt(stage.tasks().size());
        for (Cluster.Task task : stage.tasks()) {
            write(out, task.work());
            write(out, task.inputs());
        }
        out.writeInt(stage.partitions());
        return bytes.toByteArray();
    }

    private static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static void write(DataOutputStream out, List<List<Cluster.Partition>> inputs) throws IOException {
        out.writeInt(inputs.size());
        for (List<Cluster.Partition> input : inputs) {
            out.writeInt(input.size());
            for (Cluster.Partition partition : input) {
                out.writeInt(partition.stage());
                out.writeInt(partition.number());
            }
        }
    }
}
