package dev.clinker.service.job.web;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.engine.job.JobReport.Records;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.plan.SpanView;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** A job as the API shows it. */
@Schema(name = "Job")
record JobView(
        String id,
        @Schema(description = "The pipeline's name.") String pipeline,
        JobStatus status,
        @JsonFormat(pattern = TIME, timezone = "UTC") Instant createdAt,
        @JsonFormat(pattern = TIME, timezone = "UTC") @Schema(nullable = true) @Nullable Instant startedAt,
        @JsonFormat(pattern = TIME, timezone = "UTC") @Schema(nullable = true) @Nullable Instant finishedAt,
        @JsonFormat(pattern = TIME, timezone = "UTC") @Schema(nullable = true) @Nullable Instant expiresAt,
        Progress progress,
        Records records,
        List<NodeCounts> nodes,
        @ArraySchema(schema = @Schema(implementation = Output.class)) Stream<Output> outputs,
        @Schema(description = COUNT_DOC) int outputCount,
        List<JobWarning> warnings,
        @Nullable Failure error) {

    /** Of one width, so that times sort as text. */
    private static final String TIME = "uuuu-MM-dd'T'HH:mm:ss.SSSSSSX";

    private static final String COUNT_DOC = "How many files the job has; 0 unless it succeeded. `outputs` has them all,"
            + " but in a list of jobs only the first " + JobPage.OUTPUTS_SHOWN + ".";

    /** @param outputs read while the view is being sent, so that it can be sent only once */
    static JobView of(Job job, Stream<StoredOutput> outputs, Duration retention) {
        JobResult result = job.result();
        return new JobView(job.id(), job.pipeline(), job.status(), job.createdAt(), job.startedAt(), job.finishedAt(),
                job.finishedAt() == null ? null : job.finishedAt().plus(retention),
                new Progress(result.bytesRead(), result.bytesTotal()), result.records(), result.nodes(),
                outputs.map(output -> Output.of(job, output)), result.outputCount(), result.warnings(),
                result.error() == null ? null : Failure.of(result.error()));
    }

    static String location(String id) {
        return "/jobs/" + id;
    }

    record Progress(long bytesRead, long bytesTotal) {}

    @Schema(name = "JobOutput")
    record Output(String name, String file, long records, long bytes, String sha256, String href) {

        static Output of(Job job, StoredOutput output) {
            String name = output.file().name();
            String path = output.file().path();
            String address = UriUtils.encode(job.isSplit(name) ? path : name, StandardCharsets.UTF_8);
            return new Output(name, path, output.records(), output.bytes(), output.sha256(),
                    location(job.id()) + "/outputs/" + address.replace("%2F", "/"));
        }
    }

    @Schema(name = "JobError", description = "Why a job failed: the input record and the place in the pipeline.")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Failure(
            String code,
            String message,
            @Nullable String node,
            @Nullable String file,
            @Nullable Long row,
            @Nullable Long line,
            @Nullable String field,
            @Nullable String value,
            @Nullable SpanView span) {

        static Failure of(JobError error) {
            return new Failure(error.code(), error.message(), error.node(), error.file(), error.row(), error.line(),
                    error.field(), error.value(), error.span() == null ? null : SpanView.of(error.span()));
        }
    }
}
