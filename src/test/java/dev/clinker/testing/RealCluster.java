package dev.clinker.testing;

import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.job.JobLimits;
import dev.clinker.format.Input;
import dev.clinker.format.zip.Unzipper;
import dev.clinker.plan.PlanLimits;
import dev.clinker.plan.bind.Upload;
import dev.clinker.service.cluster.RemoteJob;
import dev.clinker.service.cluster.SparkCluster;
import dev.clinker.service.cluster.SparkDriver;
import dev.clinker.service.settings.ClusterSettings;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.StorageAddress;
import dev.clinker.service.upload.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.springframework.util.unit.DataSize;

/** One driver on a cluster that {@code spark/cluster.sh} has started, which runs any number of jobs in turn. */
public final class RealCluster implements AutoCloseable {
    private final Path files;
    private final StorageAddress storage;
    private final SparkDriver driver;
    private int jobs;

    /** @param spark Spark's settings, without their {@code spark.} */
    public RealCluster(Path cluster, Path directory, Map<String, String> spark) throws IOException {
        this.files = directory;
        this.storage = StorageAddress.of(directory);
        this.driver = new SparkDriver(new ClusterSettings(masterOf(cluster), cluster.resolve("home").toString(),
                "target", DataSize.ofBytes(0), DataSize.ofBytes(1), DataSize.ofBytes(0), 1, Duration.ofMinutes(2),
                spark), "clinker", directory);
    }

    /** The directory of the tests' cluster. Without one, the test that asks is skipped. */
    public static Path ofTests() {
        String directory = System.getenv("TEST_SPARK");
        Assumptions.assumeTrue(directory != null, "set TEST_SPARK, or use .ci/run");
        return Path.of(directory);
    }

    public static String masterOf(Path cluster) throws IOException {
        return Files.readString(cluster.resolve("master.url")).strip();
    }

    /**
     * Stores a job's files, in place of those of the one before, as the service would.
     *
     * @param sent with the pipeline and any variables
     */
    public Cluster forJob(List<Upload> sent, JobLimits limits, Cluster.Sizes sizes) throws IOException {
        FileStore store = storage.openFileStore();
        store.delete(Job.ID);
        store.delete("parts-" + jobs++);
        Files.createDirectory(files.resolve("parts-" + jobs));
        Path uploads = Files.createDirectory(files.resolve(Job.ID));

        List<Part> parts = new ArrayList<>();
        Set<Integer> zips = new HashSet<>();
        for (Upload upload : sent) {
            Input input = upload.input();
            String stored = Integer.toString(parts.size());
            try (InputStream content = input.open()) {
                Files.copy(content, uploads.resolve(stored));
            }
            if (Unzipper.mayBeArchive(input)) {
                zips.add(parts.size());
            }
            parts.add(new Part(upload.part(), input.name(), input.size(), null, new Part.Uploaded(stored)));
        }
        return new SparkCluster(new RemoteJob(Job.ID, Job.STARTED_AT, PlanLimits.DEFAULT, limits, parts, zips, Map.of(),
                storage, "parts-" + jobs), sizes, store, files, listener -> driver);
    }

    @Override
    public void close() {
        driver.close();
    }
}
