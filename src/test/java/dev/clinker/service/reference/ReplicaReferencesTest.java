package dev.clinker.service.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.job.run.Housekeeper;
import dev.clinker.service.testing.ServerProcess;
import dev.clinker.service.testing.Servers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A replica on PostgreSQL and S3, whose stores are two folders of another bucket. */
class ReplicaReferencesTest extends ReferencesTest {
    private S3Client s3;
    private String bucket;

    @Override
    List<String> installation() {
        List<String> all = new ArrayList<>(Servers.newInstallation());
        s3 = Servers.s3Client();
        bucket = Servers.newBucket();
        for (String store : List.of("landing", "outbox")) {
            all.addAll(s3Store(store, Servers.s3(), bucket));
            all.add("clinker.stores." + store + ".s3.prefix=" + store);
        }
        return all;
    }

    @Override
    int manyObjects() {
        return 1010;
    }

    @Override
    void put(String store, String key, String content) {
        s3.putObject(it -> it.bucket(bucket).key(store + "/" + key), RequestBody.fromString(content));
    }

    @Override
    Map<String, String> objects(String store, String prefix) {
        return s3.listObjectsV2(it -> it.bucket(bucket).prefix(store + "/" + prefix)).contents().stream()
                .map(S3Object::key)
                .filter(key -> !key.endsWith("/"))
                .collect(Collectors.toMap(key -> key.substring(store.length() + 1),
                        key -> s3.getObjectAsBytes(it -> it.bucket(bucket).key(key)).asUtf8String()));
    }

    @Test
    void curlResumesOnAnotherReplicaAfterOneIsKilled() throws Exception {
        Path file = largeFile();
        try (ServerProcess other = new ServerProcess(directory.resolve("other"), settings)) {
            Process curl = startSlowUpload(other.client().as("ada"), file);
            other.kill();
            assertThat(curl.waitFor()).isNotZero();
        }

        resume(file);
        // The kill may have come while a piece was being stored.
        server.bean(Housekeeper.class).sweep(Instant.now().plus(Duration.ofDays(2)));
    }
}
