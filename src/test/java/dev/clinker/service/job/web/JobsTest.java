package dev.clinker.service.job.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.GatedStore;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import dev.clinker.testing.Nodes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobsTest {
    private static final String BAD_ROW = Orders.CSV + "washer,many\n";

    private final TestServer server = TestServer.shared();
    private final Client client = server.client();

    @Test
    void anAcceptedJobRunsAndReports() {
        Reply accepted = client.post("/jobs", Orders.form(), "Accept", "text/csv").expect(202);
        Reply job = client.get(accepted.location() + "?wait=true").expect(200);

        assertThat(accepted.at("/status")).isEqualTo("queued");
        assertThat(job.at("/status")).isEqualTo("succeeded");
        assertThat(job.at("/createdAt")).isEqualTo(accepted.at("/createdAt")).matches(".*:\\d\\d\\.\\d{6}Z");
        assertThat(Duration.between(Instant.parse(job.at("/finishedAt")), Instant.parse(job.at("/expiresAt"))))
                .hasDays(7);
        assertThat(job.json().get("progress")).hasToString("{\"bytesRead\":28,\"bytesTotal\":28}");
        assertThat(job.json().get("records")).hasToString("{\"read\":2,\"written\":2,\"rejected\":0}");
        assertThat(job.json().get("error").isNull()).isTrue();
        assertThat(client.get(job.at("/outputs/0/href")).text()).isEqualTo(Orders.TOTALS);
        assertThat(client.get(accepted.location() + "/pipeline").text()).isEqualTo(Orders.PIPELINE);
    }

    @Test
    void takesTheEmptyFieldsThatFormsSend() {
        Form form = new Form().text("files", "").file("files", "", "").text("vars", "")
                .file("files", "orders.csv", Orders.CSV).text("pipeline", Orders.PIPELINE);

        assertThat(client.post("/jobs?output=totals", form).expect(200).text()).isEqualTo(Orders.TOTALS);
    }

    @Test
    void wrongPartsMakeNoJob() {
        String pipeline = Orders.PIPELINE.replace("order_totals", "never_run");

        assertThat(client.post("/jobs", new Form().text("orders", Orders.CSV)).problem(422)).contains("`pipeline`");
        assertThat(client.post("/jobs", Form.of(pipeline)).problem(422)).contains("`orders`");
        assertThat(client.post("/jobs", Form.of(pipeline).text("pipeline", pipeline)).problem(422))
                .contains("repeated");
        assertThat(client.post("/jobs", Form.of(pipeline).text("files", Orders.CSV)).problem(422))
                .contains("no file name");
        assertThat(client.post("/jobs?output=total", Orders.form(pipeline, Orders.CSV)).problem(422))
                .contains("did you mean `totals`?");
        assertThat(client.get("/jobs?pipeline=never_run").json().get("jobs")).isEmpty();
    }

    @Test
    void aFileNameWithoutItsAtSignMakesNoJob() {
        assertThat(client.post("/jobs", Form.of(Orders.PIPELINE).text("orders", "data/march.csv")).problem(422))
                .contains("`-F orders=@FILE`");
        assertThat(client.post("/jobs", new Form().text("pipeline", "pipeline.yaml")).problem(422))
                .contains("`-F pipeline=@FILE`");
        client.post("/jobs?wait=true", Form.of(Orders.PIPELINE).text("orders", "item,quantity")).expect(200);
    }

    @Test
    void aPartWithNoBodyIsEmptyAndSparesTheNext() {
        String whole = new String(new Form().text("vars", "").text("pipeline", Orders.PIPELINE)
                .text("orders", Orders.CSV).bytes(), UTF_8);
        byte[] body = whole.replace("\r\n\r\n\r\n--", "\r\n\r\n--").getBytes(UTF_8);

        assertThat(client.send("POST", "/jobs?output=totals", body, "Content-Type", Form.CONTENT_TYPE).text())
                .isEqualTo(Orders.TOTALS);
    }

    @Test
    void nothingThatIsSentIsIgnored() {
        String job = client.post("/jobs?wait=true", Orders.form()).location();

        assertThat(client.post(job + "/cancel", Orders.form()).problem(422)).contains("takes no body");
        client.send("POST", job + "/retry", new byte[1]).problem(415);
        client.send("DELETE", job, new byte[1]).problem(422);
        client.post("/plans/explain", Orders.form()).expect(200);
        assertThat(client.post("/plans/explain", Orders.form().file("files", "spare.cxl", "")).problem(422))
                .contains("nothing reads `spare.cxl`");
        assertThat(client.post("/plans/explain", Orders.form().text("vars", "day: 1")).problem(422))
                .contains("`day`");
    }

    @Test
    void anOutputSaysHowManyWarningsItsJobHas() {
        String warned = Orders.PIPELINE.replace("nodes:", "  memory: {limit: 1K}\nnodes:");

        assertThat(client.post("/jobs?output=totals", Orders.form()).header("Clinker-Warnings")).isEqualTo("0");
        assertThat(client.post("/jobs?output=totals", Orders.form(warned, Orders.CSV)).header("Clinker-Warnings"))
                .isEqualTo("1");
    }

    @Test
    void aDownloadOfAnotherVersionIsRefused() {
        String output = client.post("/jobs?wait=true", Orders.form()).at("/outputs/0/href");
        String version = client.get(output).header("ETag");

        client.get(output, "Range", "bytes=5-", "If-Match", "\"other\"").problem(412);
        client.get(output, "If-Match", "W/" + version).problem(412);
        client.get(output, "Range", "bytes=5-", "If-Match", "\"other\", " + version).expect(206);
        client.get(output, "If-Match", "*").expect(200);
    }

    @Test
    void variablesReachTheRunButNotTheJob() {
        String pipeline = Orders.PIPELINE.replace("nodes:", "  vars: {code: {type: string}}\nnodes:")
                .replace("quantity * 2", "$vars.code");

        Reply output = client.post("/jobs?output=totals", Orders.form(pipeline, Orders.CSV).text("vars", "code: zq7"));

        assertThat(output.expect(200).text()).contains("bolt,12,zq7");
        assertThat(client.get(output.location()).expect(200).text()).doesNotContain("zq7");
    }

    @Test
    void aFailedJobNamesTheRecordAndOffersNoOutput() {
        Reply failed = client.post("/jobs?output=totals", Orders.form(Orders.PIPELINE, BAD_ROW));

        assertThat(failed.problem(422)).contains("many");
        assertThat(failed.at("/job/error/file")).isEqualTo("march.csv");
        assertThat(failed.at("/job/error/row")).isEqualTo("3");
        assertThat(failed.at("/job/error/field")).isEqualTo("quantity");
        assertThat(failed.json().at("/job/outputs")).isEmpty();
        assertThat(client.get(failed.location()).expect(200).at("/status")).isEqualTo("failed");
        client.get(failed.location() + "/outputs/totals").problem(409);
        client.get(failed.location() + "/outputs.zip").problem(409);
        client.get(failed.location() + "/rejects").expect(200);
    }

    @Test
    void rejectsFailAWaitingCallUnlessAllowed() {
        Reply refused = client.post("/jobs?output=totals", Orders.form(Orders.LENIENT, BAD_ROW));

        assertThat(refused.problem(422)).contains("rejected 1 record;", "rejects=allow");
        assertThat(refused.at("/job/status")).isEqualTo("succeeded");
        client.get(refused.location() + "?wait=true&rejects=allow").expect(200);
    }

    @Test
    void checksAreListedOrAnsweredAsText() {
        Form gate = Form.of(Nodes.pipeline(Nodes.numbers("a"), Nodes.node("check", "gate", "{a: a}",
                "rules: [{name: once, unique: [a.n]}, {name: some, check: count() > 0}]")));

        Reply broken = client.post("/jobs?wait=true&format=text", gate.file("a", "a.csv", "n\n4\n4\n")).expect(422);

        assertThat(broken.text()).isEqualTo("""
                FAILED  gate: once: 1 record has the same `a.n` as an earlier one, first `4` in `a.csv`, line 3
                ok      gate: some
                """);
        Reply job = client.get(broken.location());
        assertThat(Stream.of("/error/code", "/checks/0/passed", "/checks/0/failures", "/checks/0/examples/0/line"))
                .map(job::at).containsExactly("check_failed", "false", "1", "3");
        Form sound = new Form().file("a", "a.csv", "n\n4\n");
        assertThat(client.post(broken.location() + "/retry?wait=true&format=text", sound).expect(200).text())
                .isEqualTo("ok      gate: once\nok      gate: some\n");
        Form unreadable = new Form().file("a", "a.csv", "n\nfour\n");
        assertThat(client.post(broken.location() + "/retry?wait=true&format=text", unreadable).expect(422).text())
                .startsWith("the job failed: node `a`");
    }

    @Test
    void aWaitThatRunsOutSaysToAskAgain() {
        try (GatedStore.Gate gate = server.store().holdPublishing()) {
            Reply late = client.post("/jobs?wait=1ms&output=totals", Orders.form());
            gate.awaitArrival();

            late.problem(503);
            assertThat(late.header("Retry-After")).isEqualTo("1");
            assertThat(client.get(late.location()).at("/status")).isEqualTo("running");
            assertThat(client.get(late.location()).at("/records/read")).isEqualTo("2");
            client.post(late.location() + "/retry").problem(409);
            gate.open();
            client.get(late.location() + "?wait=10m").expect(200);
        }
    }

    @Test
    void aCancelledJobStaysSoThoughItsRunWasAboutToSucceed() {
        String job;
        try (GatedStore.Gate gate = server.store().holdPublishing()) {
            job = client.post("/jobs", Orders.form()).location();
            gate.awaitArrival();

            assertThat(client.post(job + "/cancel").expect(202).at("/status")).isEqualTo("cancelled");
        }
        await().untilAsserted(() -> assertThat(server.dataDirectory().resolve("work")).isEmptyDirectory());

        assertThat(client.get(job + "?wait=true").problem(422)).contains("cancelled");
        client.get(job + "/outputs/totals").problem(409);
        client.post(job + "/cancel").problem(409);
    }

    @Test
    void aRetryOutlivesTheJobThatItCameFrom() {
        Reply first = client.post("/jobs?wait=true", Orders.form());

        String second = client.post(first.location() + "/retry", "Idempotency-Key", "again").expect(202).location();
        assertThat(client.post(first.location() + "/retry", "Idempotency-Key", "again").location()).isEqualTo(second);
        client.delete(first.location()).expect(204);

        client.get(first.location()).problem(404);
        assertThat(server.dataDirectory().resolve("files").resolve(first.at("/id"))).doesNotExist();
        assertThat(client.get(second + "/outputs/totals").text()).isEqualTo(Orders.TOTALS);
    }

    @Test
    void simultaneousRequestsWithOneKeyMakeOneJob() {
        String pipeline = Orders.PIPELINE.replace("order_totals", "once");
        Form reordered = new Form().file("orders", "march.csv", Orders.CSV).text("pipeline", pipeline);
        List<CompletableFuture<Reply>> replies;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            replies = Stream.generate(() -> CompletableFuture.supplyAsync(
                    () -> client.post("/jobs?wait=true", Orders.form(pipeline, Orders.CSV), "Idempotency-Key", "k"),
                    threads)).limit(8).toList();
        }

        String job = client.post("/jobs", reordered, "Idempotency-Key", "k").expect(202).location();

        assertThat(replies).extracting(reply -> reply.join().expect(200).location()).containsOnly(job);
        assertThat(client.get("/jobs?pipeline=once").json().get("jobs")).hasSize(1);
        client.post("/jobs", Orders.form(pipeline, Orders.CSV.replace("12", "13")), "Idempotency-Key", "k")
                .problem(409);
    }

    @Test
    void listsPagesNewestFirst() {
        String pipeline = Orders.PIPELINE.replace("order_totals", "paged");
        List<String> ids = Stream.of(Orders.CSV, BAD_ROW, Orders.CSV)
                .map(csv -> client.post("/jobs?wait=true", Orders.form(pipeline, csv)).location().substring(6))
                .toList();

        Reply first = client.get("/jobs?status=&pipeline=paged&limit=2&cursor=").expect(200);
        Reply last = client.get("/jobs?pipeline=paged&limit=2&cursor=" + first.at("/next"));

        assertThat(first.json().findValuesAsString("id")).containsExactly(ids.get(2), ids.get(1));
        assertThat(last.json().findValuesAsString("id")).containsExactly(ids.get(0));
        assertThat(last.json().get("next").isNull()).isTrue();
        assertThat(client.get("/jobs?pipeline=paged&status=failed").json().findValuesAsString("id"))
                .containsExactly(ids.get(1));
    }

    @Test
    void isWatchedByProbesAndMetrics() {
        client.post("/jobs?wait=true", Orders.form()).expect(200);

        client.get("/actuator/health/liveness").expect(200);
        client.get("/actuator/health/readiness").expect(200);
        await().untilAsserted(() -> assertThat(client.get("/actuator/prometheus").text())
                .containsPattern("clinker_jobs_ended_total\\{status=\"succeeded\"} [1-9]")
                .containsPattern("clinker_records_read_total [1-9]")
                .contains("clinker_jobs_active{status=\"queued\"}", "clinker_job_queue_wait_seconds_bucket",
                        "clinker_job_duration_seconds_bucket", "clinker_spilled_bytes_total"));
    }
}
