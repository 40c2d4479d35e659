package dev.clinker.service.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server with a heap of 256 MB, and its probes on a port of their own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SmallServerTest {
    private static final int FILES = 10_000;
    private static final int CONNECTIONS = 8;

    private static ServerProcess server;
    private static Client probes;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            probes = new Client(free.getLocalPort());
        }
        server = new ServerProcess(data, List.of("server.tomcat.max-connections=" + CONNECTIONS,
                Client.keySetting("ada"),
                "management.server.address=127.0.0.1", "management.server.port=" + probes.port()));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aJobMayHaveAllItsFilesWithTheLongestNames() throws IOException {
        Form form = Form.of(Orders.SPLIT.replace("out/", ("x".repeat(249) + "/").repeat(4)));
        for (int number = 0; number < FILES; number++) {
            form.file("orders", "%0255d".formatted(number), "item,quantity\nbolt,1\n");
        }

        Reply job = server.client().as("ada").post("/jobs?wait=true", form).expect(200);

        assertThat(job.json().at("/outputs")).hasSize(FILES);
        assertThat(server.client().as("ada").get("/jobs?status=succeeded").json().at("/jobs/0/outputs")).hasSize(100);
    }

    @Test
    void theProbesAnswerWhenAllConnectionsAreTaken() throws IOException {
        List<Socket> silent = new ArrayList<>();
        try {
            while (silent.size() <= CONNECTIONS) {
                silent.add(new Socket(InetAddress.getLoopbackAddress(), server.client().port()));
            }
            probes.get("/actuator/health/readiness").expect(200);
            probes.get("/actuator/health/liveness").expect(200);
            probes.get("/actuator/prometheus").expect(401);
            probes.as("ada").get("/actuator/prometheus").expect(200);
        } finally {
            silent.forEach(IOUtils::closeQuietly);
        }
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void aLibraryThatCannotLoadFailsTheJobWithItsCause() throws IOException {
        Client client = server.client().as("ada");
        server.spoilTemporaryDirectory();

        Reply job = client.post("/jobs?wait=true",
                Orders.form(Orders.PIPELINE.replace("totals.csv", "totals.csv.zst"), Orders.CSV));

        assertThat(job.problem(422)).contains("temporary directory");
        client.post("/jobs?wait=true", Orders.form()).expect(200);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void itExitsWhenItsHeapRunsOut() throws IOException, InterruptedException {
        server.client();

        assertThat(server.runOutOfHeap()).isEqualTo(3);
    }
}
