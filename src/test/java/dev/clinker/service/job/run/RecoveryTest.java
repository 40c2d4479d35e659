package dev.clinker.service.job.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.GatedStore;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecoveryTest {

    @Test
    void everyAcceptedJobEndsAfterARestart(@TempDir Path data) throws IOException {
        TestServer first = new TestServer(data, "clinker.limits.running-jobs=1");
        GatedStore.Gate gate = first.store().holdReading();
        String stopped = first.client().post("/jobs", Orders.longForm()).at("/id");
        gate.awaitArrival();
        String crashedOnce = first.client().post("/jobs", Orders.form()).at("/id");
        String crashedThrice = first.client().post("/jobs", Orders.form()).at("/id");
        shutDown(first, gate);
        JdbcClient offline = JdbcClient.create(
                new DriverManagerDataSource("jdbc:sqlite:" + data.resolve("database/jobs.sqlite")));
        markAsCrashed(offline, crashedOnce, 1);
        markAsCrashed(offline, crashedThrice, 3);
        Path spill = Files.createDirectories(data.resolve("work/clinker-work-left/over"));

        try (TestServer second = new TestServer(data)) {
            Client client = second.client();

            assertThat(client.get("/jobs/" + stopped + "/outputs/totals").text()).isEqualTo(Orders.LONG_TOTALS);
            assertThat(client.get("/jobs/" + crashedOnce + "/outputs/totals").text()).isEqualTo(Orders.TOTALS);
            assertThat(client.get("/jobs/" + crashedThrice + "?wait=true").at("/job/error/code"))
                    .isEqualTo("interrupted");
            assertThat(Results.attempts(second, stopped)).isEqualTo(1);
            assertThat(Results.attempts(second, crashedOnce)).isEqualTo(2);
            assertThat(spill).doesNotExist();
        }
    }

    @Test
    void aJobWhoseLaterAttemptNeverEndsRunsAgain() {
        TestServer server = TestServer.shared();
        Job lost;
        try (GatedStore.Gate gate = server.store().holdPublishing()) {
            String id = server.client().post("/jobs", Orders.longForm()).at("/id");
            gate.awaitArrival();
            lost = server.bean(JobRepository.class).find(id).orElseThrow();
            markAsCrashed(server.bean(JdbcClient.class), id, 2);
        }
        server.bean(JobQueue.class).beat();

        Results.assertWhole(server.client(), lost.id());
        assertThat(Results.attempts(server, lost.id())).isEqualTo(3);
        await().until(() -> !server.folders().contains(lost.resultsFolder()));
    }

    @ParameterizedTest(name = "after {0} hours: {1}")
    @CsvSource({"23, 200", "25, 503"})
    void aSweepSparesAnUploadOrElseNoJobIsMade(int hours, int status) throws IOException {
        TestServer server = TestServer.shared();
        CompletableFuture<Reply> reply;
        try (GatedStore.Gate gate = server.store().holdUploaded()) {
            reply = CompletableFuture.supplyAsync(() -> server.client().post("/jobs?output=totals", Orders.form()));
            gate.awaitArrival();
            server.bean(Housekeeper.class).sweep(Instant.now().plus(Duration.ofHours(hours)));
        }

        reply.join().expect(status);
    }

    @Test
    void aNewDatabaseIsRefusedTheFilesOfAnother(@TempDir Path data) throws IOException {
        Files.writeString(Files.createDirectories(data.resolve("files/installation")).resolve("id"), "another");

        assertThatThrownBy(() -> new TestServer(data)).rootCause().hasMessageContaining("belongs to another database");
    }

    @Test
    void oldJobsAreRemoved() throws IOException {
        TestServer server = TestServer.shared();
        Housekeeper housekeeper = server.bean(Housekeeper.class);
        Path files = server.dataDirectory().resolve("files");
        String id = server.client().post("/jobs?wait=true", Orders.form()).at("/id");
        Path results = files.resolve(server.bean(JobRepository.class).find(id).orElseThrow().resultsFolder());

        housekeeper.sweep(Instant.now().plus(Duration.ofDays(6)));
        Instant expiry = Instant.parse(server.client().get("/jobs/" + id).at("/expiresAt"));
        housekeeper.expire(expiry.minusMillis(1));
        assertThat(server.client().get("/jobs/" + id + "/outputs/totals").text()).isEqualTo(Orders.TOTALS);

        housekeeper.expire(expiry.plusMillis(1));
        server.client().get("/jobs/" + id).problem(404);
        assertThat(files.resolve(id)).doesNotExist();
        assertThat(results).doesNotExist();
    }

    /** The held job fails as one does that the shutdown interrupts. */
    private static void shutDown(TestServer server, GatedStore.Gate heldJob) {
        RunningAttempts running = server.bean(RunningAttempts.class);
        CompletableFuture<Void> closing = CompletableFuture.runAsync(server::close);
        await().until(running::isShuttingDown);
        heldJob.fail();
        closing.join();
    }

    /** Leaves the rows as {@code kill -9} does. */
    private static void markAsCrashed(JdbcClient database, String id, int attempts) {
        database.sql("""
                update jobs set status = 'RUNNING', attempt_id = 'dead', heartbeat_at = 0, attempts = ? where id = ?
                """).params(attempts, id).update();
    }
}
