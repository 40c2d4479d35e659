package dev.clinker.bench;

import dev.clinker.engine.Engine;
import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.job.JobContext;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.engine.job.JobReport;
import dev.clinker.format.Input;
import dev.clinker.plan.CompiledPlan;
import dev.clinker.plan.bind.BoundPlan;
import dev.clinker.plan.bind.PlanBinder;
import dev.clinker.plan.bind.Upload;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.storage.SyncingFile;
import dev.clinker.testing.Job;
import dev.clinker.testing.RealCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Runs four workloads on two Spark workers of one core each, on one of them, and in Spark SQL on both, and prints a
 * table. Each side keeps one driver, and warms it up on a tenth of the rows, where their rows are also compared.
 */
public final class OnSpark {
    private static final List<String> WORKLOADS = List.of("transform", "aggregate-wide", "join", "sort");
    private static final Path CLUSTER = Options.WORK.resolve("cluster");
    private static final Path FILES = Options.WORK.resolve("cluster-files");
    private static final long SPLIT_BYTES = 128 << 20;
    private static final long BROADCAST_BYTES = 64 << 20;
    private static final int ESTIMATED_WORKERS = 50;
    private static final JobLimits LIMITS = new JobLimits(1L << 30, 200L << 30, 0, Duration.ofHours(1), 16 << 20,
            1L << 40, 10_000_000, 10);

    private final List<Workload> workloads;
    private final Data warmUp;
    private final Data data;

    /** @param serverSeconds of the job's own thread, which no worker can take over */
    private record Run(double seconds, double serverSeconds, long shuffledBytes, String sha256) {}

    private record FileInput(String name, long size, Path file) implements Input {
        @Override
        public SeekableByteChannel openChannel() throws IOException {
            return FileChannel.open(file);
        }
    }

    private OnSpark(List<Workload> workloads, Data warmUp, Data data) {
        this.workloads = workloads;
        this.warmUp = warmUp;
        this.data = data;
    }

    public static void main(String[] arguments) throws Exception {
        Options options = Options.fromProperties();
        int rows = options.rows().getLast();
        Shell.run("env", "SPARK_MODULE=sql", "PIN_WORKERS=true", "JAVA_HOME=" + System.getProperty("java.home"),
                "spark/cluster.sh", "start", CLUSTER.toString());
        try (Data warmUp = new Data(options.data(), rows / 10); Data data = new Data(options.data(), rows)) {
            System.out.printf("%n%,d rows%n%n", rows);
            new OnSpark(options.workloads().stream().filter(one -> WORKLOADS.contains(one.name())).toList(), warmUp,
                    data).run(options.rivals());
        } finally {
            Shell.run("spark/cluster.sh", "stop", CLUSTER.toString());
        }
    }

    private void run(boolean withRival) throws Exception {
        Map<Workload, Run> onOne = jobs(1);
        Map<Workload, Run> onTwo = jobs(2);
        Map<Workload, Double> inSql = withRival ? sparkSql() : Map.of();

        System.out.println("| Workload | Two workers | Spark SQL | Ratio | One worker ÷ two | Serial share | Shuffled "
                + "| " + ESTIMATED_WORKERS + " workers ÷ one, estimated |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- | --- |");
        for (Workload workload : workloads) {
            Run one = onOne.get(workload);
            Run two = onTwo.get(workload);
            Rival.requireSame(two.sha256(), one.sha256());
            double rival = inSql.getOrDefault(workload, Double.NaN);
            double serial = one.serverSeconds() / one.seconds();
            System.out.printf(Locale.ROOT, "| `%s` | %.1f s | %.1f s | %.2f | %.2f | %.0f%% | %,d MB | %.0f |%n",
                    workload.name(), two.seconds(), rival, two.seconds() / rival, one.seconds() / two.seconds(),
                    100 * serial, two.shuffledBytes() / 1_000_000, 1 / (serial + (1 - serial) / ESTIMATED_WORKERS));
        }
    }

    private Map<Workload, Run> jobs(int workers) throws Exception {
        FileUtils.deleteDirectory(FILES.toFile());
        Map<Workload, Run> runs = new HashMap<>();
        try (Engine engine = new Engine(1);
                RealCluster spark = new RealCluster(CLUSTER, Files.createDirectories(FILES),
                        Map.of("cores.max", Integer.toString(workers)))) {
            for (Workload workload : workloads) {
                Run small = job(engine, spark, workload, warmUp, SPLIT_BYTES / 10, BROADCAST_BYTES / 10);
                Files.move(warmUp.output("job.csv"), warmUp.output(workload.name() + "-job.csv"),
                        StandardCopyOption.REPLACE_EXISTING);
                runs.put(workload, job(engine, spark, workload, data, SPLIT_BYTES, BROADCAST_BYTES));
                System.err.printf(Locale.ROOT, "%s on %d: %.1f s to warm up, then %s%n", workload.name(), workers,
                        small.seconds(), runs.get(workload));
            }
        }
        return runs;
    }

    /** As the service does, it hashes and syncs the output. */
    private static Run job(Engine engine, RealCluster spark, Workload workload, Data from, long splitBytes,
            long broadcastBytes) throws Exception {
        List<Upload> uploads = new ArrayList<>();
        for (String name : workload.inputs()) {
            uploads.add(upload(Upload.FILES, name, from.input(name.replace("orders", "orders-flat"))));
        }
        CompiledPlan plan = Job.of(Files.readString(workload.file(".yaml"))).plan();
        long bytes = uploads.stream().mapToLong(upload -> upload.input().size()).sum();
        Cluster cluster = spark.forJob(
                Stream.concat(Stream.of(upload("pipeline", "pipeline.yaml", workload.file(".yaml"))), uploads.stream())
                        .toList(),
                LIMITS, new Cluster.Sizes(splitBytes, broadcastBytes, (int) Math.ceilDiv(bytes, splitBytes)));
        Shell.run("sync");

        Path output = from.output("job.csv");
        MessageDigest digest = Sha256.start();
        Files.deleteIfExists(output);
        long start = System.nanoTime();
        JobReport report = engine.prepare((BoundPlan) PlanBinder.bind(plan, uploads, null),
                new JobContext(Job.ID, Job.STARTED_AT, LIMITS, FILES,
                        file -> new DigestOutputStream(SyncingFile.create(output), digest),
                        OutputStream.nullOutputStream()))
                .on(cluster).run();
        Benchmark.sync(output);
        double seconds = Benchmark.secondsSince(start);
        if (report.error() != null) {
            throw new IllegalStateException(report.error().message());
        }
        return new Run(seconds, report.cluster().serverMillis() / 1000.0, report.cluster().shuffledBytes(),
                Sha256.finish(digest));
    }

    private Map<Workload, Double> sparkSql() throws Exception {
        Map<Workload, Double> seconds = new HashMap<>();
        Path scripts = Options.SOURCES.resolve("spark-sql");
        try (SparkSql session = new SparkSql(CLUSTER)) {
            for (Workload workload : workloads) {
                Path script = scripts.resolve(workload.name() + ".sql");
                session.run(warmUp.sql(scripts.resolve("tables.sql")) + warmUp.sql(script));
                DuckDb reader = new DuckDb("csv", false);
                Rival.requireSame(warmUp.query(reader.fingerprint(warmUp.output(workload.name() + "-job.csv"))),
                        warmUp.query(reader.fingerprint(warmUp.output("spark-sql.csv").resolve("*.csv"))));

                session.run(data.sql(scripts.resolve("tables.sql")));
                long start = System.nanoTime();
                session.run(data.sql(script));
                seconds.put(workload, Benchmark.secondsSince(start));
            }
        }
        return seconds;
    }

    private static Upload upload(String part, String name, Path file) throws IOException {
        return new Upload(part, new FileInput(name, Files.size(file), file));
    }
}
