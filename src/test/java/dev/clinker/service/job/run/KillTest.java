package dev.clinker.service.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.ServerProcess;
import dev.clinker.service.testing.ServerProcess.Command;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KillTest {

    @Test
    void jobsThatWereQueuedRunningAndPublishingAllEndWhole(@TempDir Path data) throws IOException {
        List<String> started = new ArrayList<>();
        String ended;
        String queued;
        try (ServerProcess server = new ServerProcess(data, List.of("clinker.limits.running-jobs=3"))) {
            ended = server.client().post("/jobs?wait=true", Orders.longForm()).expect(200).at("/id");
            for (Command hold : List.of(Command.HOLD_STORED, Command.HOLD_PUBLISHING, Command.HOLD_READING)) {
                server.tell(hold);
                started.add(server.client().post("/jobs", Orders.longForm()).expect(202).at("/id"));
                server.tell(Command.AWAIT_ARRIVAL);
            }
            queued = server.client().post("/jobs", Orders.longForm(), "Idempotency-Key", "k").expect(202).at("/id");
            server.kill();
        }

        // No heartbeat can be missed within the test's time, so only the start itself can have freed the jobs.
        try (TestServer server = new TestServer(data, "clinker.queue.heartbeat-interval=1h")) {
            for (String id : started) {
                Results.assertWhole(server.client(), id);
                assertThat(Results.attempts(server, id)).isEqualTo(2);
            }
            for (String id : List.of(ended, queued)) {
                Results.assertWhole(server.client(), id);
                assertThat(Results.attempts(server, id)).isEqualTo(1);
            }
            assertThat(server.client().post("/jobs", Orders.longForm(), "Idempotency-Key", "k").at("/id"))
                    .isEqualTo(queued);

            server.bean(Housekeeper.class).sweep(Instant.now());
            assertThat(server.folders()).as("two for each job, and the installation's").hasSize(5 * 2 + 1);
        }
    }
}
