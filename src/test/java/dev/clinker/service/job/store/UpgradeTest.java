package dev.clinker.service.job.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.security.Caller;
import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.Servers;
import dev.clinker.service.testing.TestServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Opens what version 0.1 left when it was killed with three jobs ended, one running and two queued. Each archive has
 * its files, its database or a dump of it, and in {@code ended.json} what it showed of the ended jobs. The pipelines
 * named {@code outdated} were valid then, and are refused now.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UpgradeTest {
    private static final String KEEP_FOR_EVER = "clinker.limits.retention=36500d";

    private static final List<String> PROVENANCE = List.of("pipelineSha256", "version", "owner", "labels", "retryOf",
            "vars", "inputs", "inputCount");

    @TempDir
    Path released;

    @Test
    void aDataDirectory() throws IOException {
        unpack("h2");

        try (TestServer server = new TestServer(released, KEEP_FOR_EVER)) {
            assertUpgraded(server);
        }
        assertThat(released.resolve("database/jobs.mv.db")).doesNotExist();
    }

    @Test
    void postgresqlAndS3(@TempDir Path data) throws IOException {
        List<String> settings = new ArrayList<>(Servers.newInstallation());
        settings.add(KEEP_FOR_EVER);
        unpack("postgresql");
        new JdbcTemplate(new DriverManagerDataSource(Servers.valueOf("spring.datasource.url", settings)))
                .execute("create schema %s; set search_path = %<s; %s".formatted(
                        Servers.valueOf("spring.flyway.schemas", settings),
                        Files.readString(released.resolve("dump.sql"))));
        String bucket = Servers.valueOf("clinker.storage.s3.bucket", settings);
        try (S3Client s3 = Servers.s3Client()) {
            for (File file : FileUtils.listFiles(released.resolve("files").toFile(), null, true)) {
                String key = file.getParentFile().getName() + "/" + file.getName();
                s3.putObject(it -> it.bucket(bucket).key(key), RequestBody.fromFile(file));
            }
        }

        try (TestServer server = new TestServer(data, settings.toArray(String[]::new))) {
            assertUpgraded(server);
        }
    }

    /** The job was accepted earlier, so this is also how to have one run on a disk that is as good as full. */
    @Test
    void anH2FileThatTheSettingsName() throws IOException {
        unpack("h2");
        Files.move(released.resolve("database/jobs.mv.db"), released.resolve("mine.mv.db"));

        try (TestServer server = new TestServer(released, KEEP_FOR_EVER, "clinker.limits.min-free-disk=900TB",
                "spring.datasource.url=jdbc:h2:file:" + released.resolve("mine") + ";WRITE_DELAY=0")) {
            Client client = server.client();
            assertThat(client.get(jobNamed(client, "queued") + "?wait=true").problem(422))
                    .contains("the job failed", "`clinker.limits.min-free-disk`");
            assertThat(client.raw("GET " + jobNamed(client, "split") + "/outputs.zip HTTP/1.0"))
                    .startsWith("HTTP/1.1 507");
        }
        assertThat(released.resolve("mine.sqlite")).exists();
    }

    private void assertUpgraded(TestServer server) {
        Client client = server.client();
        JsonNode ended = JsonMapper.shared().readTree(released.resolve("ended.json"));
        assertThat(ended).hasSize(3);
        for (JsonNode before : ended) {
            ObjectNode now = (ObjectNode) client.get("/jobs/" + before.get("id").asString()).expect(200).json();
            assertThat(now.remove("outputCount").asInt()).isEqualTo(before.get("outputs").size());
            assertThat(now.get("version").asString()).isEqualTo("0.1.0");
            assertThat(now.remove("checks")).isEmpty();
            assertThat(now.remove(PROVENANCE)).isEqualTo(before);
        }
        String split = jobNamed(client, "split");
        assertThat(client.get(client.get(split).at("/outputs/1/href")).text())
                .isEqualTo("item,quantity,total\nnut,5,10\n");
        assertThat(client.get(split).at("/inputs/0/source")).isEqualTo("orders");
        assertThat(client.get(client.get(split).at("/inputs/0/href")).text()).startsWith("item,quantity\nbolt,12");
        assertThat(client.get(split + "/rejects").at("/value")).isEqualTo("many");
        assertThat(client.post("/jobs", Orders.form(), "Idempotency-Key", "march").problem(409))
                .contains(client.get(split).at("/id"));
        client.get(client.post(split + "/retry").expect(202).location() + "?wait=true&rejects=allow").expect(200);
        assertThat(client.get(jobNamed(client, "outdated") + "/outputs/totals").text())
                .isEqualTo("item,quantity\nBOLT,12\nNUT,5\n");
        assertThat(client.get(jobNamed(client, "outdated") + "/pipeline").text()).contains("mapping: [item]");

        assertThat(client.get(jobNamed(client, "queued") + "/outputs/totals").text()).isEqualTo(Orders.TOTALS);
        assertThat(client.get(jobNamed(client, "running") + "?wait=true").at("/records/written")).isEqualTo("60");
        Reply refused = client.get(jobNamed(client, "queued_outdated") + "?wait=true");
        assertThat(refused.problem(422)).contains("version or settings have changed", "the pipeline has");
        assertThat(refused.at("/job/error/code")).isEqualTo("plan_refused");

        client.get("/jobs").json().get("jobs").forEach(job -> client.delete("/jobs/" + job.get("id").asString()));
        assertThat(server.bean(Folders.class).storedBytes(Caller.LOCAL.owner())).isZero();
    }

    private static String jobNamed(Client client, String pipeline) {
        return "/jobs/" + client.get("/jobs?pipeline=" + pipeline).at("/jobs/0/id");
    }

    private void unpack(String name) throws IOException {
        new Expander().expand(Path.of("src/test/resources/released", name + ".zip"), released);
    }
}
