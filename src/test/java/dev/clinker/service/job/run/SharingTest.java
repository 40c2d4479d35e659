package dev.clinker.service.job.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.clinker.service.job.store.Folders;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.GatedStore;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What owners, and other applications, that share one installation can do to each other. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharingTest {
    private static final int CONNECTIONS = 4;
    private static final int OWNER_DISK = 1 << 20;

    TestServer server;
    Client ada;
    private Client bob;

    /** The settings of the database and the store. */
    abstract List<String> installation() throws IOException;

    /** Writes to the store as another application would, and gives a check that the file is still there. */
    abstract BooleanSupplier plant(String name) throws IOException;

    @BeforeAll
    void start(@TempDir Path data) throws IOException {
        List<String> settings = new ArrayList<>(installation());
        settings.addAll(List.of(Client.keySetting("ada"), Client.keySetting("bob"), "clinker.limits.running-jobs=2",
                "clinker.limits.owner-connections=" + CONNECTIONS, "clinker.limits.owner-disk=" + OWNER_DISK,
                "clinker.limits.incoming-disk=" + OWNER_DISK / 2,
                "server.tomcat.connection-timeout=1s"));
        server = new TestServer(data, settings.toArray(String[]::new));
        ada = server.client().as("ada");
        bob = server.client().as("bob");
    }

    @AfterEach
    void expiryGivesAllTheRoomBack() {
        Folders folders = server.bean(Folders.class);
        await().untilAsserted(() -> {
            expireAll();
            assertThat(folders.storedBytes("ada") + folders.storedBytes("bob")).isZero();
        });
    }

    @AfterAll
    void stop() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void theSweepDeletesOnlyWhatTheServiceWrote(@TempDir Path elsewhere) throws IOException {
        BooleanSupplier foreign = plant(UUID.randomUUID() + "/0");
        Path foreignWork = Files.createDirectory(server.dataDirectory().resolve("work/" + UUID.randomUUID()));
        String orphan = UUID.randomUUID().toString();
        server.bean(Folders.class).begin(orphan, "ada", 1, OWNER_DISK, Instant.now());
        server.store().moveIn(Files.writeString(Files.createDirectory(elsewhere.resolve("new")).resolve("0"), "x")
                .getParent(), orphan);

        server.bean(Housekeeper.class).sweep(Instant.now().plus(Duration.ofDays(2)));

        assertThat(server.store().has(orphan)).isFalse();
        assertThat(foreign.getAsBoolean()).isTrue();
        assertThat(foreignWork).exists();
    }

    @Test
    void namesAreAtMost255Bytes() {
        String longest = "é".repeat(127) + "x";
        String tooLong = longest + "x";

        ada.post("/jobs?wait=true", Form.of(Orders.PIPELINE.replace("totals.csv", longest))
                .file("orders", longest, Orders.CSV)).expect(200);
        assertThat(ada.post("/jobs", Form.of(Orders.PIPELINE).file("orders", tooLong, Orders.CSV)).problem(422))
                .contains("file name", "256 bytes");
        for (String name : List.of("totals.csv", "order_totals")) {
            assertThat(ada.post("/jobs", Orders.form(Orders.PIPELINE.replace(name, "x".repeat(256)), Orders.CSV))
                    .problem(422)).contains("at most 255");
        }
        assertThat(ada.post("/jobs?wait=true", Orders.form(Orders.SPLIT.replace("totals.csv", longest), Orders.CSV))
                .problem(422)).contains("the job failed", "at most 255");
    }

    @Test
    void theListShowsAJobsFirstHundredFiles() {
        Reply job = ada.post("/jobs?wait=true", Orders.form(Orders.SPLIT, "item,quantity\n" + "bolt,1\n".repeat(101)));
        Reply page = ada.get("/jobs?status=succeeded");

        assertThat(job.expect(200).json().at("/outputs")).hasSize(101);
        assertThat(ada.get(job.at("/outputs/100/href")).text()).isEqualTo("item,quantity,total\nbolt,1,2\n");
        assertThat(page.json().at("/jobs/0/outputs")).hasSize(100);
        assertThat(page.at("/jobs/0/outputCount")).isEqualTo("101");
        assertThat(bob.get("/jobs").json().at("/jobs")).isEmpty();
    }

    @Test
    void anOwnerHoldsOnlyAShareOfTheConnectionsAndOnlyUntilTheyHangUp() throws IOException {
        List<Socket> waiting = new ArrayList<>();
        try (GatedStore.Gate gate = server.store().holdReading()) {
            String job = ada.post("/jobs", Orders.longForm()).expect(202).location();
            gate.awaitArrival();
            await().until(() -> {
                waiting.add(ada.open("GET " + job + (waiting.size() % 2 == 0 ? "?wait=true" : "/outputs/totals")
                        + " HTTP/1.1"));
                return waiting.size() > CONNECTIONS && ada.get(job).status() == 429;
            });

            assertThat(ada.get(job).problem(429)).contains("`clinker.limits.owner-connections`");
            bob.post("/jobs?wait=true", Orders.form()).expect(200);
            ada.get("/actuator/health/readiness").expect(200);

            for (Socket socket : waiting) {
                socket.shutdownOutput();
            }
            for (Socket socket : waiting) {
                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8)).matches("(?s)HTTP/1.1 4.*");
            }
            assertThat(ada.get(job).at("/status")).isEqualTo("running");
        } finally {
            waiting.forEach(IOUtils::closeQuietly);
        }
    }

    @Test
    void requestsThatStallOrTrickleTimeOut() throws IOException {
        try (Socket upload = ada.open("POST /jobs HTTP/1.1", "Content-Type: " + Form.CONTENT_TYPE, "Content-Length: 9");
                Socket head = new Socket(InetAddress.getLoopbackAddress(), ada.port())) {
            head.getOutputStream().write("GET /jobs HTTP/1.1\r\nX: ".getBytes(UTF_8));
            assertDroppedThoughItTrickles(head);

            assertThat(new String(upload.getInputStream().readAllBytes(), UTF_8)).startsWith("HTTP/1.1 408");
        }
    }

    @Test
    void aFreeSlotGoesToTheOwnerWithFewestRunningJobs() {
        try (GatedStore.Gate first = server.store().holdReading()) {
            ada.post("/jobs", Orders.longForm()).expect(202);
            first.awaitArrival();
            GatedStore.Gate second = server.store().holdReading();
            ada.post("/jobs", Orders.longForm()).expect(202);
            second.awaitArrival();
            String earlier = ada.post("/jobs", Orders.form()).expect(202).location();
            String later = bob.post("/jobs", Orders.form()).expect(202).location();

            second.close();

            assertThat(bob.get(later + "?wait=true").at("/startedAt"))
                    .isLessThan(ada.get(earlier + "?wait=true").at("/startedAt"));
        }
    }

    @Test
    void anOwnerStoresNoMoreThanTheirShare() {
        Form twoFifths = Orders.form(Orders.PIPELINE, "item,quantity\n" + "bolt,1\n".repeat(OWNER_DISK / 40));
        String first = ada.post("/jobs?wait=true", twoFifths).expect(200).location();
        ada.post("/jobs?wait=true", twoFifths).expect(200);

        Reply overByItsOutput = ada.post("/jobs?wait=true", twoFifths);

        assertThat(overByItsOutput.problem(422)).contains("`clinker.limits.owner-disk`");
        assertThat(ada.post("/jobs", twoFifths).problem(507)).contains("`clinker.limits.owner-disk`");
        ada.post("/jobs", twoFifths, "Idempotency-Key", "read-to-its-end").problem(507);
        ada.post(first + "/retry").problem(507);
        bob.post("/jobs?wait=true", twoFifths).expect(200);
        ada.delete(first).expect(204);
        ada.post("/jobs?wait=true", twoFifths).expect(200);
    }

    @Test
    void aJobsWarningsCountAsStored() {
        String absent = IntStream.range(0, 500).mapToObj(number -> "f" + number).collect(Collectors.joining(", "));
        String pipeline = Orders.PIPELINE.replace("      schema:", "      on_unmapped: auto_widen\n      schema:")
                + "      exclude: [" + absent + "]\n";

        Reply job = ada.post("/jobs?wait=true", Orders.form(pipeline, Orders.CSV)).expect(200);

        assertThat(job.json().at("/warnings")).hasSize(500);
        assertThat(server.bean(Folders.class).storedBytes("ada"))
                .isGreaterThan(pipeline.length() + job.json().at("/warnings").toString().length());
    }

    @Test
    void aFailedJobSaysThatItsRejectsFoundNoRoom() {
        String pipeline = "error_handling: {strategy: continue, dlq: {max_rate: 0.5, min_records: 10000}}\n"
                + Orders.PIPELINE;
        String job = ada.post("/jobs", Orders.form(pipeline, "item,quantity\n" + "bolt,x\n".repeat(10_000))).location();

        ada.get(job + "?wait=true");
        Reply failed = ada.get(job);

        assertThat(failed.at("/error/message")).contains("max_rate");
        assertThat(failed.at("/warnings/0/message")).contains("were not kept", "`clinker.limits.owner-disk`");
        assertThat(ada.get(job + "/rejects").problem(409)).contains("lost");
    }

    @Test
    void uploadsOnTheirWayAreBoundedToo() {
        Form large = Orders.form(Orders.PIPELINE, "x".repeat(OWNER_DISK / 2));

        assertThat(ada.post("/plans/preview", large).problem(507)).contains("`clinker.limits.incoming-disk`");
        ada.post("/plans/preview", Orders.form()).expect(200);
    }

    @Test
    void aRefusedUploadThatTricklesIsDropped() throws IOException {
        try (Socket keyless = server.client().open("POST /jobs HTTP/1.1", "Content-Length: 1000000")) {
            assertDroppedThoughItTrickles(keyless);
        }
    }

    private static void assertDroppedThoughItTrickles(Socket socket) {
        await().untilAsserted(() -> assertThatThrownBy(() -> socket.getOutputStream().write('x'))
                .isInstanceOf(SocketException.class));
    }

    void expireAll() {
        server.bean(Housekeeper.class).expire(Instant.now().plus(Duration.ofDays(8)));
    }
}
