package dev.clinker.service.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailingStoreTest {

    private final TestServer server = TestServer.shared();
    private final Client client = server.client();

    /** The job writes five files: its pipeline and its input, then two outputs and its rejects. */
    @Test
    void whicheverWriteFailsNoJobSucceedsWithoutAllItsBytes() throws IOException {
        Form form = Orders.form("error_handling: {strategy: continue}\n" + Orders.SPLIT, Orders.CSV + "screw,many\n");
        List<String> folders = server.folders();
        List<Integer> statuses = new ArrayList<>();

        for (int write = 1; write <= 6; write++) {
            server.store().failWrite(write);
            Reply reply = client.post("/jobs?wait=true&rejects=allow", form);
            server.store().failWrite(0);

            statuses.add(reply.status());
            if (reply.status() == 422) {
                assertFailedAndRetriable(reply);
            } else if (reply.status() == 200) {
                assertWhole(reply);
            }
            if (reply.location() != null) {
                client.delete(reply.location()).expect(204);
            }
            assertThat(server.folders()).isSubsetOf(folders);
        }

        assertThat(statuses).containsExactly(500, 500, 422, 422, 422, 200);
    }

    private void assertFailedAndRetriable(Reply reply) {
        assertThat(reply.at("/job/error/code")).isEqualTo(JobError.STORAGE_FAILURE);
        assertThat(reply.json().at("/job/outputs")).isEmpty();
        client.get(reply.location() + "/outputs/totals").problem(409);

        String again = client.post(reply.location() + "/retry").expect(202).location();
        assertWhole(client.get(again + "?wait=true&rejects=allow").expect(200));
        client.delete(again).expect(204);
    }

    private void assertWhole(Reply job) {
        assertThat(client.get(job.at("/outputs/0/href")).text()).isEqualTo("item,quantity,total\nbolt,12,24\n");
        assertThat(client.get(job.at("/outputs/1/href")).text()).isEqualTo("item,quantity,total\nnut,5,10\n");
        assertThat(client.get(job.location() + "/rejects").at("/value")).isEqualTo("many");
    }
}
