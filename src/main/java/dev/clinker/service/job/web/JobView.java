package dev.clinker.service.job.web;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport.ClusterUse;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.engine.job.JobReport.Records;
import dev.clinker.engine.job.JobWarning;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.service.job.store.Delivery;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobResult;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.job.store.Provenance;
import dev.clinker.service.job.store.SourceInput;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.plan.SpanView;
import dev.clinker.service.upload.Part;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** A job as the API shows it. */
@Schema(name = "Job")
record JobView(
        String id,
        @Schema(description = "The pipeline's name.") String pipeline,
        @Schema(nullable = true, description = "Null if version 0.1 stored it.") @Nullable String pipelineSha256,
        @Schema(description = "Of the server that ran it.") String version,
        String owner,
        Map<String, String> labels,
        @Schema(nullable = true, description = "The job that this is a retry of.") @Nullable String retryOf,
        @Schema(description = "A value is null unless its variable is `public`.") Map<String, @Nullable Object> vars,
        JobStatus status,
        @JsonFormat(pattern = TIME, timezone = "UTC") Instant createdAt,
        @JsonFormat(pattern = TIME, timezone = "UTC") @Schema(nullable = true) @Nullable Instant startedAt,
        @JsonFormat(pattern = TIME, timezone = "UTC") @Schema(nullable = true) @Nullable Instant finishedAt,
        @JsonFormat(pattern = TIME, timezone = "UTC") @Schema(nullable = true) @Nullable Instant expiresAt,
        Progress progress,
        Records records,
        List<NodeCounts> nodes,
        @Schema(description = CLUSTER_DOC) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ClusterUse cluster,
        @Schema(description = "The rules of the pipeline's checks, once they are judged.") List<CheckResult> checks,
        @ArraySchema(schema = @Schema(implementation = Input.class)) Stream<Input> inputs,
        @Schema(description = INPUT_COUNT_DOC) int inputCount,
        @ArraySchema(schema = @Schema(implementation = Output.class)) Stream<Output> outputs,
        @Schema(description = COUNT_DOC) int outputCount,
        List<JobWarning> warnings,
        @Nullable Failure error) {

    /** Of one width, so that times sort as text. */
    private static final String TIME = "uuuu-MM-dd'T'HH:mm:ss.SSSSSSX";

    private static final String CLUSTER_DOC = "Only if the job has run on the cluster, and not on one server.";
    private static final String COUNT_DOC = "How many files the job has; 0 unless it succeeded. `outputs` has them all,"
            + " but in a list of jobs only the first " + JobPage.FILES_SHOWN + ".";
    private static final String INPUT_COUNT_DOC = "How many `inputs` the job has. A list of jobs shows only the first "
            + JobPage.FILES_SHOWN + ".";

    /** The streams are read while the view is being sent, so it can be sent only once. */
    static JobView of(Job job, Stream<SourceInput> inputs, Stream<StoredOutput> outputs, Duration retention) {
        JobResult result = job.result();
        Provenance made = job.provenance();
        Map<String, Delivery> deliveries = job.deliveries();
        return new JobView(job.id(), job.pipeline(), made.pipelineSha256(), made.version(), job.owner(), made.labels(),
                made.retryOf(), made.vars(), job.status(), job.createdAt(), job.startedAt(), job.finishedAt(),
                job.finishedAt() == null ? null : job.finishedAt().plus(retention),
                new Progress(result.bytesRead(), result.bytesTotal()), result.records(), result.nodes(),
                result.cluster(),
                result.checks(),
                inputs.map(input -> Input.of(job, input)), made.inputCount(),
                outputs.map(output -> Output.of(job, output, deliveries.get(output.file().name()))),
                result.outputCount(), result.warnings(),
                result.error() == null ? null : Failure.of(result.error()));
    }

    static String location(String id) {
        return "/jobs/" + id;
    }

    record Progress(long bytesRead, long bytesTotal) {}

    @Schema(name = "JobInput", description = "A file of the job. What does not apply, or is not known, is absent.")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Input(
            @Schema(description = "Absent if no source reads it, as with a module.") @Nullable String source,
            String file,
            long bytes,
            @Nullable String sha256,
            @Schema(description = "Once the file has been read to its end.") @Nullable Long records,
            @Schema(description = "The earlier job whose output it is.") @Nullable String job,
            @Nullable String store,
            @Nullable String key,
            @Schema(description = "An object's ETag, or a file's size and time.") @Nullable String pin,
            @Nullable String href) {

        static Input of(Job job, SourceInput reading) {
            Part part = reading.part();
            if (part.location() instanceof Part.InStore object) {
                return new Input(reading.source(), part.fileName(), part.size(), null, reading.records(), null,
                        object.store(), object.key(), object.pin(), null);
            }
            return new Input(reading.source(), part.fileName(), part.size(), part.sha256(), reading.records(),
                    part.location() instanceof Part.InResults output ? output.job() : null, null, null, null,
                    location(job.id()) + "/inputs/" + reading.input());
        }
    }

    @Schema(name = "JobOutput")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Output(String name, String file, long records, long bytes, String sha256, String href,
            @Schema(description = "Where it was delivered, if it was.") @Nullable String store, @Nullable String key,
            @Nullable Control control) {

        static Output of(Job job, StoredOutput output, @Nullable Delivery delivery) {
            String name = output.file().name();
            String path = output.file().path();
            String address = UriUtils.encode(job.isSplit(name) ? path : name, StandardCharsets.UTF_8);
            return new Output(name, path, output.records(), output.bytes(), output.sha256(),
                    location(job.id()) + "/outputs/" + address.replace("%2F", "/"),
                    delivery == null ? null : delivery.store(), delivery == null ? null : delivery.keyFor(path),
                    output.control() == null ? null : Control.of(output.control()));
        }
    }

    @Schema(name = "JobControl", description = "The first and last control numbers of a file's interchanges, and of "
            + "its groups. Each is a number, unless an EDIFACT reference has other characters or leading zeros.")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Control(Object first, Object last, @Nullable Groups groups) {
        private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,13}");

        @Schema(name = "JobGroupControl")
        record Groups(Object first, Object last) {}

        static Control of(ControlNumbersUsed used) {
            ControlNumbersUsed.Range groups = used.groups();
            return new Control(shown(used.interchanges().first()), shown(used.interchanges().last()),
                    groups == null ? null : new Groups(shown(groups.first()), shown(groups.last())));
        }

        private static Object shown(String reference) {
            return NUMBER.matcher(reference).matches() ? Long.valueOf(reference) : reference;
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
