package dev.clinker.service.job.web;

import dev.clinker.service.job.DownloadBody;
import dev.clinker.service.job.JobDownloads;
import dev.clinker.service.job.JobService;
import dev.clinker.service.security.Caller;
import dev.clinker.service.web.QueryParameters;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.commons.lang3.Strings;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/jobs/{id}")
@Tag(name = "Downloads")
class DownloadController {
    private final JobService jobs;
    private final JobDownloads downloads;
    private final Transfers transfers;

    private enum RejectsFormat {
        NDJSON,
        CSV
    }

    DownloadController(JobService jobs, JobDownloads downloads, Transfers transfers) {
        this.jobs = jobs;
        this.downloads = downloads;
        this.transfers = transfers;
    }

    @GetMapping("/outputs/{*name}")
    @Operation(summary = "Download one output", description = "While the job runs, the bytes stream as they are"
            + " written, and the connection is broken if it then fails. A split output's name gives a zip.")
    @ApiResponse(responseCode = "200", description = "The output.", content = @Content(mediaType = "*/*"))
    @ApiResponse(responseCode = "206", description = "The `Range` asked for.", content = @Content(mediaType = "*/*"))
    @ApiResponse(responseCode = "409", description = "The job failed or was cancelled.")
    @ApiResponse(responseCode = "412", description = "`If-Match` names another version.")
    void getOutput(Caller caller, @PathVariable String id,
            @Parameter(description = "An output node's name, or a file's path.") @PathVariable String name,
            HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        String nameOrPath = Strings.CS.removeStart(name, "/");
        DownloadBody output = Transfers.canFollow(request)
                ? downloads.growingOutput(caller, id, nameOrPath)
                : downloads.wholeOutput(caller, id, nameOrPath);
        transfers.send(output, request, response);
    }

    @GetMapping("/outputs.zip")
    @Operation(summary = "Download every output")
    @ApiResponse(responseCode = "200", description = "A zip.", content = @Content(mediaType = "application/zip"))
    @ApiResponse(responseCode = "409", description = "The job has not succeeded.")
    void getOutputs(Caller caller, @PathVariable String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        transfers.send(downloads.allOutputs(jobs.get(caller, id)), request, response);
    }

    @GetMapping("/rejects")
    @Operation(summary = "Download the rejected records")
    @ApiResponse(responseCode = "200", description = "A line for each.", content = {
            @Content(mediaType = "application/x-ndjson"), @Content(mediaType = "text/csv")})
    @ApiResponse(responseCode = "409", description = "The job has not ended, or was cancelled.")
    void getRejects(Caller caller, @PathVariable String id,
            @Schema(allowableValues = {"ndjson", "csv"}) @RequestParam(defaultValue = "ndjson") String format,
            HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        DownloadBody rejects = switch (QueryParameters.choose("format", format, RejectsFormat.class)) {
            case NDJSON -> downloads.rejects(jobs.get(caller, id));
            case CSV -> downloads.rejectsAsCsv(jobs.get(caller, id));
        };
        transfers.send(rejects, request, response);
    }

    @GetMapping("/inputs/{number}")
    @Operation(summary = "Download an input as it was sent")
    @ApiResponse(responseCode = "200", description = "The file.", content = @Content(mediaType = "*/*"))
    void getInput(Caller caller, @PathVariable String id,
            @Parameter(description = "The end of an `href` among the job's `inputs`.") @PathVariable int number,
            HttpServletRequest request, HttpServletResponse response) throws IOException, InterruptedException {
        transfers.send(downloads.input(jobs.get(caller, id), number), request, response);
    }

    @GetMapping("/pipeline")
    @Operation(summary = "Download the pipeline as it was sent")
    @ApiResponse(responseCode = "200", description = "The YAML.", content = @Content(mediaType = "application/yaml"))
    void getPipeline(Caller caller, @PathVariable String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        transfers.send(downloads.pipeline(jobs.get(caller, id)), request, response);
    }
}
