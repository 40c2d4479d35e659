package dev.clinker.service.testing;

import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * PostgreSQL and S3 for tests: at {@code TEST_POSTGRES_URL} and {@code TEST_S3_URL}, or else in containers if
 * {@code TEST_CONTAINERS} is {@code true}. With neither, the test that asks is skipped.
 */
public final class Servers {

    /** Both the access key and the secret one. */
    public static final String S3_KEY = "dummy";

    private static final int S3_PORT = 80;

    private static String postgresUrl = System.getenv("TEST_POSTGRES_URL");
    private static String s3Url = System.getenv("TEST_S3_URL");

    private Servers() {}

    /** The settings for a new schema and a new bucket. */
    public static List<String> newInstallation() {
        String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
        return List.of(
                "spring.datasource.url=" + postgres(),
                "spring.datasource.hikari.schema=" + schema,
                "spring.flyway.schemas=" + schema,
                "clinker.storage.s3.bucket=" + newBucket(),
                "clinker.storage.s3.endpoint=" + s3(),
                "clinker.storage.s3.path-style=true",
                "clinker.storage.s3.access-key=" + S3_KEY,
                "clinker.storage.s3.secret-key=" + S3_KEY);
    }

    public static String newBucket() {
        String bucket = "test-" + UUID.randomUUID();
        try (S3Client client = s3Client()) {
            client.createBucket(it -> it.bucket(bucket));
        }
        return bucket;
    }

    public static S3Client s3Client() {
        return S3Client.builder()
                .endpointOverride(s3())
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(S3_KEY, S3_KEY)))
                .build();
    }

    /** The value that {@link #newInstallation()} gave a setting. */
    public static String valueOf(String name, List<String> settings) {
        return settings.stream()
                .filter(setting -> setting.startsWith(name + "="))
                .map(setting -> setting.substring(name.length() + 1))
                .findFirst()
                .orElseThrow();
    }

    public static synchronized URI s3() {
        if (s3Url == null) {
            assumeContainers("TEST_S3_URL");
            GenericContainer<?> container = new GenericContainer<>("andrewgaul/s3proxy:4.1.1")
                    .withEnv("S3PROXY_IDENTITY", S3_KEY)
                    .withEnv("S3PROXY_CREDENTIAL", S3_KEY)
                    .withExposedPorts(S3_PORT);
            container.start();
            s3Url = "http://" + container.getHost() + ":" + container.getMappedPort(S3_PORT);
        }
        return URI.create(s3Url);
    }

    private static synchronized String postgres() {
        if (postgresUrl == null) {
            assumeContainers("TEST_POSTGRES_URL");
            PostgreSQLContainer container = new PostgreSQLContainer("postgres:15");
            container.withUrlParam("user", container.getUsername()).withUrlParam("password", container.getPassword());
            container.start();
            postgresUrl = container.getJdbcUrl();
        }
        return postgresUrl;
    }

    private static void assumeContainers(String address) {
        Assumptions.assumeTrue("true".equals(System.getenv("TEST_CONTAINERS")),
                "set " + address + " or TEST_CONTAINERS=true, or use .ci/run");
    }
}
