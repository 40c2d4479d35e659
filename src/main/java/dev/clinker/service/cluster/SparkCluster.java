package dev.clinker.service.cluster;

import dev.clinker.engine.cluster.Cluster;
import dev.clinker.plan.stage.Stage;
import dev.clinker.service.settings.ClusterSettings;
import dev.clinker.service.storage.FileStore;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IOFunction;

/** One job's use of Spark. */
public final class SparkCluster implements Cluster {
    /** Each task of a shuffle keeps a buffer for each partition, and Spark a file offset. */
    private static final int MOST_PARTITIONS = 4096;

    private final byte[] job;
    private final Sizes sizes;
    private final PartStore parts;
    private final IOFunction<Listener, SparkDriver> driver;

    /** @param driver gives the same one each time. It may have to wait for its turn, and tells the listener so. */
    public SparkCluster(RemoteJob job, Sizes sizes, FileStore store, Path scratch,
            IOFunction<Listener, SparkDriver> driver) {
        this.job = job.toJson();
        this.sizes = sizes;
        this.parts = job.partsIn(store, scratch);
        this.driver = driver;
    }

    /** A shuffle gets as many partitions as the job's input has splits. */
    public static Sizes sizesFor(long inputBytes, ClusterSettings settings) {
        long splitBytes = settings.splitSize().toBytes();
        return new Sizes(splitBytes, settings.broadcastSize().toBytes(),
                Math.clamp(Math.ceilDiv(inputBytes, splitBytes), 1, MOST_PARTITIONS));
    }

    @Override
    public Sizes sizes() {
        return sizes;
    }

    @Override
    public PartStore parts() {
        return parts;
    }

    @Override
    public void run(Stage stage, Listener listener) throws IOException {
        driver.apply(listener).run(job, stage, listener);
    }
}
