package dev.clinker.service.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobReport;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Servers;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import dev.clinker.testing.RealCluster;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged service, on PostgreSQL and S3, with a real Spark cluster whose processes are killed under it. */
class ClusterIT {
    private static final String SECRET = "hunter2-7f3a9c51";
    private static final String PATIENT = "Quillfeather";
    private static final String PIPELINE = """
            pipeline:
              name: visits
              vars: {salt: {type: string}}
            error_handling: {strategy: continue}
            nodes:
              - type: source
                name: visits
                config:
                  type: csv
                  schema: [{name: patient, type: string}, {name: ward, type: int}, {name: days, type: int}]
              - type: transform
                name: firsts
                input: visits
                config:
                  cxl: |
                    distinct by patient
                    emit salted = $vars.salt + patient
                    emit share = 100 / days
              - type: output
                name: result
                input: firsts
                config: {type: csv, sort_order: [ward]}
            """;
    private static final String VARS = "{salt: " + SECRET + "}";
    private static final String VISITS = IntStream.range(0, 60_000)
            .mapToObj(row -> "\"%s\n%s\",%s,%s\n".formatted(PATIENT, row * 7 % 41_000, row % 13,
                    row % 997 == 0 ? "soon" : row % 211))
            .collect(Collectors.joining("", "patient,ward,days\n", ""));
    /** The first pass has about as many tasks as there are splits, and so has each stage after it. */
    private static final int SPLITS = 16;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    static Path directory;
    private static Path cluster;
    private static List<String> settings;
    private static Process service;
    private static Client client;

    @BeforeAll
    static void startService() throws IOException {
        cluster = RealCluster.ofTests();
        Path inbox = Files.createDirectory(directory.resolve("inbox"));
        Files.writeString(inbox.resolve("visits.csv"), VISITS);
        settings = new ArrayList<>(Servers.newInstallation());
        settings.addAll(List.of("clinker.data-dir=" + directory.resolve("data"),
                "clinker.stores.inbox.directory=" + inbox,
                "clinker.queue.heartbeat-interval=500ms",
                "clinker.cluster.master=" + RealCluster.masterOf(cluster),
                "clinker.cluster.spark-home=" + cluster.resolve("home"),
                "clinker.cluster.jars=target",
                "clinker.cluster.min-input-size=100KB",
                "clinker.cluster.split-size=" + VISITS.length() / SPLITS + "B",
                "clinker.cluster.spark.executor.memory=1g",
                "clinker.cluster.spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "clinker.cluster.spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "clinker.cluster.spark.log.level=INFO"));
        start();
    }

    @AfterAll
    static void stopService() {
        if (service != null) {
            service.destroyForcibly().onExit().join();
        }
    }

    @Test
    void givesTheSameResultThoughItsDriverTheServiceAndAnExecutorAreKilled() throws IOException {
        String job = client.post("/jobs", form().text("inputs", "{visits: {store: inbox, key: visits.csv}}"))
                .expect(202).location();

        awaitTasks(job, 1);
        List<ProcessHandle> first = processesOfJob();
        driver().destroyForcibly();
        awaitEnd(first);

        await(() -> service.children().findAny().isPresent() && executors().size() == 2);
        List<ProcessHandle> second = processesOfJob();
        service.destroyForcibly().onExit().join();
        awaitEnd(second);

        start();
        await(() -> service.children().findAny().isPresent() && executors().size() == 2);
        // In the third stage, so that what the executor has made in the second is lost too.
        awaitTasks(job, 2 * SPLITS + SPLITS / 2);
        List<ProcessHandle> third = processesOfJob();
        assertThat(third).allSatisfy(process -> assertThat(commandOf(process)).doesNotContain(SECRET, PATIENT,
                Files.readAllLines(cluster.resolve("home/conf/spark-defaults.conf")).getLast().split(" ")[1]));
        executors().getFirst().destroyForcibly();
        assertThat(status(job)).isEqualTo("running");

        await(() -> !status(job).equals("running"));
        Outcome local = Job.of(PIPELINE).input("visits/visits.csv", VISITS).vars(VARS).run();
        JsonNode ended = client.get(job).json();
        assertThat(ended.get("status").asString()).as("%s", ended).isEqualTo("succeeded");
        assertThat(client.get(job + "/outputs/result").text()).isEqualTo(local.text("result"));
        assertThat(client.get(job + "/rejects").text()).isEqualTo(local.rejectLog()).contains("soon");
        assertThat(JsonMapper.shared().treeToValue(ended.get("records"), JobReport.Records.class))
                .isEqualTo(local.report().records());
        assertThat(ended.at("/cluster/shuffledBytes").asLong()).isGreaterThan(VISITS.length());
        assertThat(ended.at("/cluster/fallbacks")).isEmpty();
        awaitEnd(processesOfJob());
        assertThat(objectsInBucket()).as("no part is left").noneMatch(key -> key.matches(".*/[-0-9a-f]{36}"));
        assertThat(logs()).contains("Lost executor", "Finished task").doesNotContain(SECRET, PATIENT);
    }

    @Test
    void aCancelLeavesNoResultNoProcessAndNoFileOfTheDriver() {
        String job = client.post("/jobs", form().file("visits", "visits.csv", VISITS)).expect(202).location();
        awaitTasks(job, 1);
        List<ProcessHandle> running = processesOfJob();
        assertThat(holdsCopyOfJar(directory.toFile())).isTrue();

        client.post(job + "/cancel");

        awaitEnd(running);
        await(() -> !holdsCopyOfJar(directory.toFile()));
        assertThat(running).hasSizeGreaterThan(1);
        assertThat(status(job)).isEqualTo("cancelled");
        assertThat(client.get(job + "/outputs/result").status()).isEqualTo(409);
    }

    @Test
    void aSmallJobStaysOnTheServer() {
        String job = client.post("/jobs", Orders.form()).expect(202).location();

        assertThat(client.get(job + "/outputs/totals").text()).isEqualTo(Orders.TOTALS);
        await(() -> status(job).equals("succeeded"));
        assertThat(client.get(job).json().has("cluster")).isFalse();
    }

    @Test
    void explainSaysHowEachNodeWouldRunThere() {
        assertThat(client.post("/plans/explain?format=text", Form.of(PIPELINE)).text()).contains(
                "note: on the cluster, rows are shuffled by the key of `distinct`",
                "note: on the cluster, tasks sort ranges of the final bytes, and the server joins the parts");
    }

    private static void start() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Xmx512m", "-XX:TieredStopAtLevel=1", "-jar", "target/clinker-service.jar", "--server.port=" + port));
        settings.forEach(setting -> command.add("--" + setting));
        service = new ProcessBuilder(command).redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(directory.resolve("service.log").toFile()))
                .start();
        client = new Client(port);
        await(() -> {
            try {
                return client.get("/actuator/health/readiness").status() == 200;
            } catch (UncheckedIOException notYetListening) {
                assertThat(service.isAlive()).as(ClusterIT::logs).isTrue();
                return false;
            }
        });
    }

    private static Form form() {
        return Form.of(PIPELINE).text("vars", VARS);
    }

    private static String status(String job) {
        return client.get(job).at("/status");
    }

    private static void awaitTasks(String job, int tasks) {
        await(() -> {
            JsonNode now = client.get(job).json();
            assertThat(now.get("status").asString()).as("%s", now).isIn("queued", "running");
            return now.at("/cluster/tasks").asInt(0) >= tasks;
        });
    }

    private static void awaitEnd(List<ProcessHandle> processes) {
        await(() -> processes.stream().allMatch(process -> commandOf(process).isEmpty()));
    }

    private static void await(BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as(ClusterIT::logs).isBefore(deadline);
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    private static ProcessHandle driver() {
        return service.children().findAny().orElseThrow();
    }

    private static List<ProcessHandle> executors() {
        return Stream.of("worker1.pid", "worker2.pid")
                .map(file -> Long.parseLong(Uncheck.get(() -> Files.readString(cluster.resolve(file))).strip()))
                .flatMap(worker -> ProcessHandle.of(worker).orElseThrow().children())
                .toList();
    }

    private static List<ProcessHandle> processesOfJob() {
        return Stream.concat(service.children(), executors().stream()).toList();
    }

    /** Empty once it has ended, even if nobody has collected its status. */
    private static String commandOf(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(process.pid()), "cmdline"));
        } catch (IOException gone) {
            return "";
        }
    }

    /** Passes over what is deleted while it looks. */
    private static boolean holdsCopyOfJar(File file) {
        File[] inside = file.listFiles();
        return inside == null
                ? file.getName().equals("clinker-service.jar")
                : Stream.of(inside).anyMatch(ClusterIT::holdsCopyOfJar);
    }

    private static List<String> objectsInBucket() {
        try (S3Client s3 = Servers.s3Client()) {
            return s3.listObjectsV2(it -> it.bucket(Servers.valueOf("clinker.storage.s3.bucket", settings))).contents()
                    .stream().map(S3Object::key).toList();
        }
    }

    /** Those of the service, the drivers, the master, the workers and the executors. */
    private static String logs() {
        return Stream.of(directory, cluster)
                .flatMap(root -> FileUtils.listFiles(root.toFile(), null, true).stream())
                .filter(file -> file.getName().matches(".*\\.log|stderr|stdout"))
                .map(file -> Uncheck.get(() -> Files.readString(file.toPath(), ISO_8859_1)))
                .collect(Collectors.joining("\n"));
    }
}
