package dev.clinker.service.job.run;

import dev.clinker.engine.Execution;
import dev.clinker.engine.cluster.Cluster;
import dev.clinker.engine.job.JobReport;
import dev.clinker.service.cluster.RemoteJob;
import dev.clinker.service.cluster.SparkCluster;
import dev.clinker.service.cluster.SparkDriver;
import dev.clinker.service.job.store.Folders;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.StoredFiles;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.settings.ClusterSettings;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.PiecesChannel;
import dev.clinker.service.storage.Stores;
import dev.clinker.service.storage.Workspace;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sends large jobs to the cluster, if the operator has set one up. */
@Component
class ClusterRuns {
    private static final Duration POLL = Duration.ofMillis(100);

    private final ClusterSettings settings;
    private final Limits limits;
    private final Stores stores;
    private final StoredFiles storedFiles;
    private final FileStore store;
    private final Folders folders;
    private final Housekeeper housekeeper;
    private final Workspace workspace;
    private final Semaphore drivers;

    /** The driver has ended by itself, and the job is left to its next attempt. */
    static final class DriverLost extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    ClusterRuns(ClusterSettings settings, Limits limits, Stores stores, StoredFiles storedFiles, FileStore store,
            Folders folders, Housekeeper housekeeper, Workspace workspace) {
        this.settings = settings;
        this.limits = limits;
        this.stores = stores;
        this.storedFiles = storedFiles;
        this.store = store;
        this.folders = folders;
        this.housekeeper = housekeeper;
        this.workspace = workspace;
        this.drivers = new Semaphore(settings.runningJobs(), true);
    }

    /** Runs the job wherever it belongs. By the time that it returns, no process or part of it is left. */
    JobReport run(Execution execution, Job job, Parts parts, Path scratch) throws IOException {
        long inputBytes = execution.report().bytesTotal();
        if (!settings.isOn() || inputBytes < settings.minInputSize().toBytes()) {
            return execution.run();
        }
        JobReport report;
        try (Lease lease = new Lease(job, scratch)) {
            report = execution.on(new SparkCluster(describe(job, parts), SparkCluster.sizesFor(inputBytes, settings),
                    store, scratch, lease::driver)).run();
        }
        if (report.error() != null && report.error().code().equals(SparkDriver.LOST)) {
            throw new DriverLost();
        }
        return report;
    }

    private RemoteJob describe(Job job, Parts parts) throws IOException {
        List<Part> all = parts.all();
        Set<Part> zips = PlanService.zipsAmong(parts);
        Map<String, List<PiecesChannel.Piece>> pieces = new HashMap<>();
        Set<String> storesRead = new HashSet<>();
        for (Part part : all) {
            if (part.location() instanceof Part.InStoredFile file) {
                pieces.computeIfAbsent(file.folder(), storedFiles::pieces);
            } else if (part.location() instanceof Part.InStore object) {
                storesRead.add(object.store());
            }
        }
        return new RemoteJob(job.id(), Objects.requireNonNull(job.startedAt()), limits.forCompiler(),
                limits.forEngine(), all,
                IntStream.range(0, all.size()).filter(at -> zips.contains(all.get(at))).boxed()
                        .collect(Collectors.toSet()),
                pieces, stores.addressFor(job.owner(), storesRead), job.resultsFolder());
    }

    /**
     * A driver, and the folder that its tasks write to, from the job's first stage on. That is the folder of the
     * attempt's results, which no sweep deletes while the attempt runs.
     */
    private final class Lease implements Closeable {
        private final Job job;
        private final Path scratch;
        private boolean hasTurn;
        private @Nullable SparkDriver driver;

        Lease(Job job, Path scratch) {
            this.job = job;
            this.scratch = scratch;
        }

        SparkDriver driver(Cluster.Listener listener) throws IOException {
            if (driver == null) {
                awaitTurn(listener);
                folders.begin(job.resultsFolder(), job.owner(), 0, Long.MAX_VALUE, Instant.now());
                try (Workspace.Directory empty = workspace.borrow()) {
                    store.moveIn(empty.path(), job.resultsFolder());
                }
                driver = new SparkDriver(settings, "clinker " + job.id(), scratch);
            }
            return driver;
        }

        @Override
        public void close() {
            if (driver != null) {
                driver.close();
            }
            if (hasTurn) {
                drivers.release();
                housekeeper.delete(job.resultsFolder());
            }
        }

        private void awaitTurn(Cluster.Listener listener) {
            try {
                while (!hasTurn) {
                    listener.waiting();
                    hasTurn = drivers.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS);
                }
            } catch (InterruptedException shuttingDown) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }
}
