package dev.clinker.service.job.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.GatedStore;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.ServerProcess;
import dev.clinker.service.testing.ServerProcess.Command;
import dev.clinker.service.testing.Servers;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two replicas on PostgreSQL and S3: one here, and one in another process. Each runs one job at a time, so of two
 * jobs that are held up, each has one.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplicasTest {

    private static final int QUEUE_LIMIT = 3;

    @TempDir
    static Path data;

    private static List<String> settings;
    private static TestServer here;
    private static ServerProcess there;

    /** A job on each replica. */
    private record Pair(String here, String there) {}

    /** At once, on an empty database. */
    @BeforeAll
    static void start() throws IOException {
        settings = new ArrayList<>(Servers.newInstallation());
        settings.addAll(List.of("clinker.limits.running-jobs=1", "clinker.limits.queued-jobs=" + QUEUE_LIMIT,
                "clinker.queue.polling-interval=100ms", "clinker.queue.heartbeat-interval=700ms"));
        there = new ServerProcess(data.resolve("there"), settings);
        here = new TestServer(data.resolve("here"), settings.toArray(String[]::new));
        there.client();
    }

    @AfterAll
    static void stop() {
        if (there != null) {
            there.close();
        }
        if (here != null) {
            here.close();
        }
    }

    @Test
    void eitherAnswersForTheOthersJob() throws IOException {
        Pair jobs;
        CompletableFuture<Reply> download;
        try (GatedStore.Gate gate = here.store().holdReading()) {
            jobs = occupyBoth(gate, Command.HOLD_READING);
            download = CompletableFuture
                    .supplyAsync(() -> here.client().get("/jobs/" + jobs.there() + "/outputs/totals"));
            assertThat(here.client().get("/jobs/" + jobs.there() + "?wait=10ms").problem(503)).contains("running");
            there.tell(Command.OPEN);
        }

        assertThat(download.join().text()).isEqualTo(Orders.LONG_TOTALS);
        Client client = there.client();
        Results.assertWhole(client, jobs.here());
        assertThat(client.get("/jobs/" + jobs.here() + "/outputs/totals", "Range", "bytes=25-29").expect(206).text())
                .isEqualTo("12,24");
        String again = client.post("/jobs/" + jobs.here() + "/retry").expect(202).at("/id");
        client.delete("/jobs/" + jobs.here()).expect(204);
        assertThat(here.store().has(jobs.here())).isFalse();
        Results.assertWhole(here.client(), again);
    }

    @Test
    void pagesThroughJobsWhateverTheirNames() {
        Form form = Orders.form(Orders.PIPELINE.replace("order_totals", "\"paged\\0é\""), Orders.CSV);
        String first = here.client().post("/jobs?wait=true", form).expect(200).at("/id");
        String second = here.client().post("/jobs?wait=true", form).expect(200).at("/id");
        String query = "/jobs?status=succeeded&pipeline=paged%00%C3%A9&limit=1";

        Reply page = here.client().get(query).expect(200);

        assertThat(page.at("/jobs/0/id")).isEqualTo(second);
        assertThat(here.client().get(query + "&cursor=" + page.at("/next")).at("/jobs/0/id")).isEqualTo(first);
        here.bean(Housekeeper.class).expire(Instant.now().plus(Duration.ofDays(8)));
        here.client().get("/jobs/" + first).problem(404);
    }

    @Test
    void aCancelReachesTheReplicaThatRunsTheJob() throws IOException {
        Pair jobs;
        Attempt attempt;
        try (GatedStore.Gate gate = here.store().holdEndlessReading()) {
            jobs = occupyBoth(gate, Command.HOLD_READING);
            attempt = attemptHere(jobs.here()).orElseThrow();
            gate.open();

            assertThat(there.client().post("/jobs/" + jobs.here() + "/cancel").at("/status")).isEqualTo("cancelled");

            await().until(() -> attempt.awaitEnd(Duration.ZERO));
        }
        there.tell(Command.OPEN);
        here.client().get("/jobs/" + jobs.here() + "/outputs/totals").problem(409);
        Results.assertWhole(here.client(), jobs.there());
    }

    @Test
    void simultaneousRequestsKeepToTheLimitAndTheirKey() throws IOException {
        List<Reply> keyed;
        List<Reply> others;
        try (GatedStore.Gate gate = here.store().holdReading()) {
            occupyBoth(gate, Command.HOLD_READING);
            keyed = postAtOnce("Idempotency-Key", "same");
            others = postAtOnce();
            there.tell(Command.OPEN);
        }

        assertThat(keyed.stream().map(reply -> reply.expect(202).at("/id")).distinct()).hasSize(1);
        assertThat(others).extracting(Reply::status).containsOnly(202, 429);
        assertThat(others).filteredOn(reply -> reply.status() == 202).hasSize(QUEUE_LIMIT - 1);
        awaitIdle();
    }

    @Test
    void aSweepSparesWhatTheOtherIsPublishing() throws IOException {
        Pair jobs;
        try (GatedStore.Gate gate = here.store().holdStored()) {
            jobs = occupyBoth(gate, Command.HOLD_STORED);
            here.bean(Housekeeper.class).sweep(Instant.now().plus(Duration.ofDays(2)));
            there.tell(Command.OPEN);
        }

        Results.assertWhole(here.client(), jobs.there());
        Results.assertWhole(there.client(), jobs.here());
    }

    @Test
    void aReplicaThatWasTakenForDeadCannotReplaceTheResult() throws IOException, InterruptedException {
        Pair jobs;
        Job late;
        try (GatedStore.Gate gate = here.store().holdStored()) {
            jobs = occupyBoth(gate, Command.HOLD_STORED);
            late = row(jobs.there());
            there.signal("STOP");
        }
        Results.assertWhole(here.client(), jobs.there());
        Job result = row(jobs.there());

        there.signal("CONT");
        there.tell(Command.OPEN);

        await().until(() -> !here.store().has(late.resultsFolder()));
        assertThat(row(jobs.there())).isEqualTo(result);
        Results.assertWhole(there.client(), jobs.there());
    }

    @Test
    void aReplicaWithAStoreOfItsOwnIsRefused() {
        String[] withoutBucket = settings.stream().filter(it -> it.startsWith("spring.")).toArray(String[]::new);

        assertThatThrownBy(() -> new TestServer(data.resolve("apart"), withoutBucket))
                .rootCause()
                .hasMessageContaining("must share one `clinker.storage.s3.bucket`");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theJobsOfAKilledReplicaMoveToTheOther() throws IOException {
        Pair jobs;
        String queued;
        try (GatedStore.Gate gate = here.store().holdReading()) {
            jobs = occupyBoth(gate, Command.HOLD_READING);
            queued = there.client().post("/jobs", Orders.longForm()).expect(202).at("/id");
            there.kill();
        }

        for (String id : List.of(jobs.here(), jobs.there(), queued)) {
            Results.assertWhole(here.client(), id);
        }
        assertThat(Results.attempts(here, jobs.there())).isEqualTo(2);
    }

    private static Pair occupyBoth(GatedStore.Gate gateHere, Command holdThere) throws IOException {
        there.tell(holdThere);
        String first = here.client().post("/jobs", Orders.longForm()).expect(202).at("/id");
        String second = there.client().post("/jobs", Orders.longForm()).expect(202).at("/id");
        gateHere.awaitArrival();
        there.tell(Command.AWAIT_ARRIVAL);
        return attemptHere(first).isPresent() ? new Pair(first, second) : new Pair(second, first);
    }

    private static List<Reply> postAtOnce(String... headers) throws IOException {
        List<Client> clients = List.of(here.client(), there.client());
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<Reply>> replies = IntStream.range(0, 12)
                    .mapToObj(number -> clients.get(number % 2))
                    .map(client -> CompletableFuture.supplyAsync(
                            () -> client.post("/jobs", Orders.form(), headers), threads))
                    .toList();
            return replies.stream().map(CompletableFuture::join).toList();
        }
    }

    private static void awaitIdle() {
        JobRepository jobs = here.bean(JobRepository.class);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> jobs.count(JobStatus.QUEUED) + jobs.count(JobStatus.RUNNING) == 0);
    }

    private static Optional<Attempt> attemptHere(String id) {
        return here.bean(RunningAttempts.class).of(row(id));
    }

    private static Job row(String id) {
        return here.bean(JobRepository.class).find(id).orElseThrow();
    }
}
