package dev.clinker.service.job.web;

import dev.clinker.service.job.JobDownloads;
import dev.clinker.service.job.JobService;
import dev.clinker.service.job.JobService.JobOptions;
import dev.clinker.service.job.Labels;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobRepository.JobQuery;
import dev.clinker.service.job.store.JobStatus;
import dev.clinker.service.security.Caller;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.upload.SubmissionReader;
import dev.clinker.service.web.ApiDescription;
import dev.clinker.service.web.Problem;
import dev.clinker.service.web.QueryParameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/jobs")
@Tag(name = "Jobs")
class JobController {
    private static final String KEY = "Idempotency-Key";
    private static final String KEY_DOC = "Makes a repeated request answer with the first one's job.";
    private static final String WAIT_DOC = "`true` holds the call until the job ends; a time such as `45s`, at most"
            + " that long.";
    private static final String REJECTS_DOC = "`allow` lets a call that waits succeed though records were rejected.";
    private static final String FORMAT_DOC = "`text` prints diagnostics as a compiler does. A call that waits then"
            + " gets a line for each rule of the checks, and a failure as text.";
    private static final String OUTPUT_DOC = "Waits, and answers with this output.";
    private static final String LABEL_DOC = "`KEY:VALUE`, up to 16 times.";
    private static final String WARNINGS = "Clinker-Warnings";
    private static final String WARNINGS_DOC = "With `output`: how many `warnings` the job at `Location` has.";
    private static final int MAX_KEY_LENGTH = 255;

    private final JobService jobs;
    private final JobDownloads downloads;
    private final SubmissionReader submissions;
    private final Transfers transfers;
    private final Limits limits;

    JobController(JobService jobs, JobDownloads downloads, SubmissionReader submissions, Transfers transfers,
            Limits limits) {
        this.jobs = jobs;
        this.downloads = downloads;
        this.submissions = submissions;
        this.transfers = transfers;
        this.limits = limits;
    }

    @PostMapping
    @Operation(summary = "Run a pipeline on files that are sent or referred to")
    @RequestBody(ref = ApiDescription.JOB_FORM)
    @ApiResponse(responseCode = "202", description = "The job is on disk and will run; `Location` is its address.")
    @ApiResponse(responseCode = "200", description = "The job that was waited for, or its `output`.", headers = {
            @Header(name = WARNINGS, description = WARNINGS_DOC, schema = @Schema(type = "integer"))}, content = {
                    @Content(mediaType = "application/json", schema = @Schema(implementation = JobView.class)),
                    @Content(mediaType = "*/*", schema = @Schema(type = "string", format = "binary"))})
    @ApiResponse(responseCode = "409", description = "The idempotency key was used for other content.")
    @ApiResponse(responseCode = "413", description = "The upload is past a limit.")
    @ApiResponse(responseCode = "422", description = "No job was made, and `diagnostics` or `detail` says why; or the"
            + " `job` that was waited for did not succeed, or rejected records.")
    @ApiResponse(responseCode = "429", description = "Too many of your jobs are queued, or of your calls are open.")
    @ApiResponse(responseCode = "503", description = "The time is up, and the `job` is still going.")
    @ApiResponse(responseCode = "507", description = "The server's disk is full, or your share of it.")
    @Nullable
    ResponseEntity<JobView> submitJob(Caller caller,
            @Parameter(description = WAIT_DOC, example = "true") @RequestParam @Nullable String wait,
            @Parameter(description = OUTPUT_DOC) @RequestParam @Nullable String output,
            @Parameter(description = REJECTS_DOC) @RequestParam @Nullable String rejects,
            @Parameter(description = FORMAT_DOC) @RequestParam @Nullable String format,
            @Parameter(description = LABEL_DOC) @RequestParam(required = false) List<String> label,
            @Parameter(description = KEY_DOC) @RequestHeader(KEY) @Nullable String key,
            HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        Optional<Waiting> waiting = Waiting.parse(wait, rejects, format, output != null);
        JobOptions options = options(caller, key, output, request);
        Job job;
        try (Submission submission = submissions.readForm(caller, request)) {
            job = jobs.submit(submission, options);
        }
        return answerNew(caller, job, waiting, output, request, response);
    }

    @GetMapping
    @Operation(summary = "List jobs, newest first")
    @ApiResponse(responseCode = "200", description = "A page of jobs.")
    ResponseEntity<JobPage> listJobs(Caller caller,
            @Parameter(schema = @Schema(implementation = JobStatus.class)) @RequestParam @Nullable String status,
            @Parameter(description = "A pipeline's name.") @RequestParam @Nullable String pipeline,
            @Parameter(description = "A `KEY:VALUE` to have.") @RequestParam(required = false) List<String> label,
            @Parameter(description = "From 1 to 1000.") @RequestParam(defaultValue = "50") int limit,
            @Parameter(description = "The last page's `next`.") @RequestParam @Nullable String cursor,
            HttpServletRequest request) {
        QueryParameters.checkPageSize(limit);
        JobQuery query = new JobQuery(
                status == null || status.isEmpty() ? null : QueryParameters.choose("status", status, JobStatus.class),
                pipeline == null || pipeline.isEmpty() ? null : pipeline,
                labels(request),
                cursor == null || cursor.isEmpty() ? null : JobPage.position(cursor),
                limit + 1);
        List<JobQuery.Position> found = jobs.list(caller, query);
        List<JobQuery.Position> listed = found.subList(0, Math.min(limit, found.size()));
        Stream<JobView> views = jobs.load(listed, query)
                .map(job -> JobView.of(job, jobs.firstInputs(job, JobPage.FILES_SHOWN).stream(),
                        jobs.firstOutputs(job, JobPage.FILES_SHOWN).stream(), limits.retention()));
        JobPage page = new JobPage(views, found.size() > limit ? JobPage.cursor(listed.getLast()) : null);
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(page);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Show a job, or wait for it")
    @ApiResponse(responseCode = "200", description = "The job; with `wait`, one that succeeded.")
    @ApiResponse(responseCode = "422", description = "The `job` waited for did not succeed, or rejected records.")
    @ApiResponse(responseCode = "503", description = "The time is up, and the `job` is still going.")
    @Nullable
    ResponseEntity<JobView> getJob(Caller caller, @PathVariable String id,
            @Parameter(description = WAIT_DOC) @RequestParam @Nullable String wait,
            @Parameter(description = REJECTS_DOC) @RequestParam @Nullable String rejects,
            @Parameter(description = FORMAT_DOC) @RequestParam @Nullable String format, HttpServletResponse response)
            throws IOException, InterruptedException {
        Optional<Waiting> waiting = Waiting.parse(wait, rejects, format, false);
        return waiting.isEmpty()
                ? answer(HttpStatus.OK, jobs.get(caller, id))
                : answerEnded(awaitClean(caller, id, waiting.get()), waiting.get(), response);
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Cancel a job")
    @ApiResponse(responseCode = "202", description = "The job is cancelled, and its work stops within a second.")
    @ApiResponse(responseCode = "409", description = "The job has already ended.")
    ResponseEntity<JobView> cancelJob(Caller caller, @PathVariable String id) {
        return answer(HttpStatus.ACCEPTED, jobs.cancel(caller, id));
    }

    @PostMapping("/{id}/retry")
    @Operation(summary = "Run an ended job again", description = "What is sent replaces the old part, and the rest is"
            + " reused. It answers as `POST /jobs` does.")
    @RequestBody(ref = ApiDescription.CHANGES)
    @ApiResponse(responseCode = "202", description = "The new job; `Location` is its address.")
    @ApiResponse(responseCode = "200", description = "The job that was waited for, or its `output`.")
    @ApiResponse(responseCode = "409", description = "The job has not ended.")
    @ApiResponse(responseCode = "422", description = "No job was made, or the one waited for did not end well.")
    @Nullable
    ResponseEntity<JobView> retryJob(Caller caller, @PathVariable String id,
            @Parameter(description = WAIT_DOC) @RequestParam @Nullable String wait,
            @Parameter(description = OUTPUT_DOC) @RequestParam @Nullable String output,
            @Parameter(description = REJECTS_DOC) @RequestParam @Nullable String rejects,
            @Parameter(description = FORMAT_DOC) @RequestParam @Nullable String format,
            @Parameter(description = LABEL_DOC) @RequestParam(required = false) List<String> label,
            @Parameter(description = KEY_DOC) @RequestHeader(KEY) @Nullable String key,
            HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        Optional<Waiting> waiting = Waiting.parse(wait, rejects, format, output != null);
        Job ended = jobs.getEnded(caller, id);
        JobOptions options = options(caller, key, output, request);
        Job job;
        try (Submission changes = submissions.readChanges(caller, request)) {
            job = jobs.retry(ended, changes, options);
        }
        return answerNew(caller, job, waiting, output, request, response);
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Cancel a job if need be, and remove it with its files")
    @ApiResponse(responseCode = "204", description = "The job is gone.")
    ResponseEntity<Void> deleteJob(Caller caller, @PathVariable String id) {
        jobs.delete(caller, id);
        return ResponseEntity.noContent().build();
    }

    /** Refuses all that can be refused before the body is read. */
    private JobOptions options(Caller caller, @Nullable String key, @Nullable String output,
            HttpServletRequest request) {
        JobOptions options = new JobOptions(checked(key), output, labels(request));
        // A repeated request needs no room, but only its body can tell that it is one.
        if (key == null) {
            jobs.requireRoom(caller, request.getContentLengthLong());
        }
        return options;
    }

    /** From the request itself, since Spring cuts a lone value at its commas. */
    private static Map<String, String> labels(HttpServletRequest request) {
        return Labels.parse(List.of(ArrayUtils.nullToEmpty(request.getParameterValues(QueryParameters.LABEL))));
    }

    /** Null once it has sent the answer itself. */
    private @Nullable ResponseEntity<JobView> answerNew(Caller caller, Job job, Optional<Waiting> waiting,
            @Nullable String output, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        if (waiting.isEmpty()) {
            return answer(HttpStatus.ACCEPTED, job);
        }
        Job ended = awaitClean(caller, job.id(), waiting.get());
        if (output == null) {
            return answerEnded(ended, waiting.get(), response);
        }
        response.setHeader(HttpHeaders.LOCATION, JobView.location(job.id()));
        response.setIntHeader(WARNINGS, ended.result().warnings().size());
        transfers.send(downloads.output(ended, output), request, response);
        return null;
    }

    /** Likewise. */
    private @Nullable ResponseEntity<JobView> answerEnded(Job job, Waiting waiting, HttpServletResponse response)
            throws IOException {
        if (!waiting.wantsText() || job.result().checks().isEmpty()) {
            return answer(HttpStatus.OK, job);
        }
        response.setHeader(HttpHeaders.LOCATION, JobView.location(job.id()));
        Problem.sendText(Waiting.asText(job.result().checks()), response);
        return null;
    }

    private Job awaitClean(Caller caller, String id, Waiting waiting) throws InterruptedException {
        Job job = jobs.await(caller, id, waiting.longest());
        waiting.requireClean(view(job));
        return job;
    }

    /** Names its type, so that an {@code Accept} header meant for an output cannot lose the job that was made. */
    private ResponseEntity<JobView> answer(HttpStatus status, Job job) {
        return ResponseEntity.status(status)
                .header(HttpHeaders.LOCATION, JobView.location(job.id()))
                .contentType(MediaType.APPLICATION_JSON)
                .body(view(job));
    }

    private JobView view(Job job) {
        return JobView.of(job, jobs.inputs(job), jobs.outputs(job), limits.retention());
    }

    private static @Nullable String checked(@Nullable String key) {
        if (key != null && (key.isBlank() || key.length() > MAX_KEY_LENGTH)) {
            throw new Problem(HttpStatus.BAD_REQUEST,
                    "`%s` must have 1 to %d characters; a UUID does well".formatted(KEY, MAX_KEY_LENGTH));
        }
        return key;
    }
}
