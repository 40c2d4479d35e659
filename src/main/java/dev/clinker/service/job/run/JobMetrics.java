package dev.clinker.service.job.run;

import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.StoredOutput;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** The {@code clinker_*} meters. All exist from the start, and the only label is a status. */
@Component
public class JobMetrics {
    private static final Duration[] BUCKETS = LongStream
            .of(10, 50, 250, 1_000, 5_000, 30_000, 120_000, 600_000, 3_600_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final Map<JobStatus, Counter> ended = new EnumMap<>(JobStatus.class);
    private final Timer queueWait;
    private final Timer duration;
    private final Counter recordsRead;
    private final Counter recordsWritten;
    private final Counter recordsRejected;
    private final Counter bytesRead;
    private final Counter bytesWritten;
    private final Counter bytesSpilled;

    JobMetrics(MeterRegistry registry, JobRepository jobs) {
        this.registry = registry;
        for (JobStatus status : JobStatus.values()) {
            if (status.hasEnded()) {
                ended.put(status, counter("jobs.ended", "Jobs that this server ended", "status", status.id()));
            } else {
                Gauge.builder("clinker.jobs.active", () -> jobs.count(status))
                        .description("Jobs of all servers that have not ended")
                        .tag("status", status.id())
                        .register(registry);
            }
        }
        queueWait = timer("job.queue.wait", "From a job's acceptance to its start");
        duration = timer("job.duration", "From a job's start to its success or failure");
        recordsRead = counter("records.read", "Records read by sources");
        recordsWritten = counter("records.written", "Records written by outputs");
        recordsRejected = counter("records.rejected", "Records rejected");
        bytesRead = counter("read.bytes", "Bytes of uploads read");
        bytesWritten = counter("written.bytes", "Bytes of outputs published");
        bytesSpilled = counter("spilled.bytes", "Bytes written to spill files");
    }

    public void ended(JobStatus status) {
        Objects.requireNonNull(ended.get(status)).increment();
    }

    void ran(Duration waited, Duration time, JobResult result, List<StoredOutput> outputs) {
        queueWait.record(waited);
        duration.record(time);
        add(recordsRead, result.records().read());
        add(recordsWritten, result.records().written());
        add(recordsRejected, result.records().rejected());
        add(bytesRead, result.bytesRead());
        add(bytesWritten, outputs.stream().mapToLong(StoredOutput::bytes).sum());
        add(bytesSpilled, result.nodes().stream().mapToLong(NodeCounts::spilledBytes).sum());
    }

    private static void add(Counter counter, long amount) {
        counter.increment((double) amount);
    }

    private Counter counter(String name, String description, String... tags) {
        return Counter.builder("clinker." + name).description(description).tags(tags).register(registry);
    }

    private Timer timer(String name, String description) {
        return Timer.builder("clinker." + name)
                .description(description)
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }
}
