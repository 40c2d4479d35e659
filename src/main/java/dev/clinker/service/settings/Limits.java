package dev.clinker.service.settings;

import dev.clinker.engine.job.JobLimits;
import dev.clinker.plan.PlanLimits;
import jakarta.validation.Valid;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import org.apache.commons.lang3.ObjectUtils;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;
import org.springframework.validation.annotation.Validated;

/**
 * The bounds on what callers may ask of this server. A misspelt one stops the start, rather than leave a default.
 *
 * @param pipelineSize of the pipeline, of its variables and of each file that the compiler reads
 * @param nodes in a pipeline; a row passes through a chain of them on one stack
 * @param nesting of YAML and CXL; the compiler recurses that deep
 * @param uploadSize of all of a job's files, and of each compressed one once expanded
 * @param files that a job may be sent, and that it may write
 * @param jobMemory see {@link #memoryPerJob()}
 * @param runningJobs see {@link #jobsAtOnce()}
 * @param queuedJobs for each owner
 * @param ownerDisk the uploads and results that are kept for one owner
 * @param ownerConnections one owner's calls at once on this server; by default, half of all its connections
 * @param incomingDisk all the uploads that this server is receiving, for a volume whose free space does not show
 */
@Validated
@ConfigurationProperties(prefix = "clinker.limits", ignoreUnknownFields = false)
public record Limits(
        @DefaultValue("1MB") @SizeBetween(min = "1B", max = "1GB") DataSize pipelineSize,
        @DefaultValue("1000") @Positive @Max(2000) int nodes,
        @DefaultValue("100") @Positive @Max(200) int nesting,
        @DefaultValue("50GB") @SizeBetween(min = "1B") DataSize uploadSize,
        @DefaultValue("10000") @Positive int files,
        @DefaultValue("64MB") @SizeBetween(min = "1B", max = "1GB") DataSize recordSize,
        @SizeBetween(min = "1MB") @Nullable DataSize jobMemory,
        @DefaultValue("200GB") @SizeBetween(min = "1B") DataSize jobDisk,
        @DefaultValue("6h") @DurationMin(millis = 1) Duration jobTime,
        @Positive @Nullable Integer runningJobs,
        @DefaultValue("1000") @Positive int queuedJobs,
        @DefaultValue("1TB") @SizeBetween(min = "1B") DataSize ownerDisk,
        @Positive @Nullable Integer ownerConnections,
        @SizeBetween(min = "1B") @Nullable DataSize incomingDisk,
        @DefaultValue("1GB") @SizeBetween(min = "0B") DataSize minFreeDisk,
        @DefaultValue("10000000") @Positive long recordSteps,
        @DefaultValue("7d") @DurationMin(seconds = 1) Duration retention,
        @DefaultValue @Valid PreviewLimits preview) {

    /** A record on its way through a sort or a join exists in many forms at once, outside the job's budget. */
    private static final int COPIES_OF_A_RECORD = 16;

    /** {@code running-jobs}, or else one for each core and at least two. */
    public int jobsAtOnce() {
        return runningJobs != null ? runningJobs : Math.max(2, Runtime.getRuntime().availableProcessors());
    }

    /** {@code job-memory} in bytes, or else a running job's share of half the heap. */
    public long memoryPerJob() {
        return jobMemory != null ? jobMemory.toBytes() : Runtime.getRuntime().maxMemory() / 2 / jobsAtOnce();
    }

    public PlanLimits forCompiler() {
        return new PlanLimits(Math.toIntExact(pipelineSize.toBytes()), nodes, nesting);
    }

    public JobLimits forEngine() {
        return within(memoryPerJob(), jobDisk, jobTime);
    }

    /** Of each kind, a job's limit or a preview's, whichever is tighter. */
    public JobLimits forPreview() {
        return within(Math.min(memoryPerJob(), preview.memoryEach()), ObjectUtils.min(jobDisk, preview.disk()),
                ObjectUtils.min(jobTime, preview.time()));
    }

    private JobLimits within(long memory, DataSize disk, Duration time) {
        int record = Math.toIntExact(Math.min(recordSize.toBytes(), memory / COPIES_OF_A_RECORD));
        return new JobLimits(memory, disk.toBytes(), minFreeDisk.toBytes(), time, record,
                uploadSize.toBytes(), recordSteps, files);
    }

    @AssertTrue(message = "`job-memory` times `running-jobs` must be less than the heap: lower one, or raise -Xmx")
    boolean isWithinHeap() {
        return jobMemory == null || jobMemory.toBytes() < Runtime.getRuntime().maxMemory() / Math.max(1, jobsAtOnce());
    }
}
