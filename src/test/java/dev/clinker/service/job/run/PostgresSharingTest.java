package dev.clinker.service.job.run;

import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.Relay;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.Servers;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

class PostgresSharingTest extends SharingTest {
    private static final String URL = "spring.datasource.url";

    private Relay network;
    private String bucket;

    @Override
    List<String> installation() throws IOException {
        List<String> settings = Servers.newInstallation();
        URI database = URI.create(Servers.valueOf(URL, settings).substring("jdbc:".length()));
        bucket = Servers.valueOf("clinker.storage.s3.bucket", settings);
        network = new Relay(database.getHost(), database.getPort());
        String relayed = "127.0.0.1:" + network.port();
        return settings.stream().map(it -> it.startsWith(URL) ? it.replace(database.getAuthority(), relayed) : it)
                .toList();
    }

    @Override
    BooleanSupplier plant(String name) {
        try (S3Client s3 = Servers.s3Client()) {
            s3.putObject(it -> it.bucket(bucket).key(name), RequestBody.fromString("theirs"));
        }
        return () -> {
            try (S3Client s3 = Servers.s3Client()) {
                return s3.listObjectsV2(it -> it.bucket(bucket).prefix(name)).keyCount() == 1;
            }
        };
    }

    @Override
    @AfterAll
    void stop() throws IOException {
        super.stop();
        IOUtils.close(network);
    }

    /** The database stays silent until readiness has answered, so that cannot have waited for it. */
    @Test
    void readinessAnswersWhileTheDatabaseIsSilent() {
        network.pause();
        Reply silent = ada.get("/actuator/health/readiness");
        Reply alive = ada.get("/actuator/health/liveness");
        network.resume();

        silent.expect(503);
        alive.expect(200);
        ada.post("/jobs?wait=true", Orders.form()).expect(200);
        ada.get("/actuator/health/readiness").expect(200);
    }
}
