package dev.clinker.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One job, sent with curl as a user would send it.
 *
 * @param seconds from its {@code startedAt} to its {@code finishedAt}
 * @param roundTrip the seconds that curl took to upload, wait and download
 */
record JobRun(double seconds, double roundTrip, String sha256) {

    static JobRun of(Service service, Workload workload, List<Path> inputs, Path output)
            throws IOException, InterruptedException {
        Files.deleteIfExists(output);
        List<String> curl = new ArrayList<>(List.of("curl", "--silent", "--show-error", "--fail-with-body",
                "--output", output.toString(), "--write-out", "%{time_total} %header{location}",
                "--form", "pipeline=@" + workload.file(".yaml"),
                service.url() + "/jobs?output=result&rejects=allow"));
        inputs.forEach(input -> curl.addAll(List.of("--form", "files=@" + input)));
        String[] timeAndLocation = Shell.run(curl).split(" ");

        String address = service.url() + timeAndLocation[1].substring(timeAndLocation[1].indexOf("/jobs/"));
        JsonNode job = JsonMapper.shared().readTree(Shell.run("curl", "--silent", "--fail", address));
        Shell.run("curl", "--silent", "--fail", "--request", "DELETE", address);
        Duration time = Duration.between(
                Instant.parse(job.get("startedAt").asString()), Instant.parse(job.get("finishedAt").asString()));
        return new JobRun(
                time.toNanos() / 1e9, Double.parseDouble(timeAndLocation[0]), job.at("/outputs/0/sha256").asString());
    }
}
