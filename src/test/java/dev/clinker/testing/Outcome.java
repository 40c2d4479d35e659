package dev.clinker.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.engine.job.JobWarning;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** How a {@link Job} ended, with the files that it wrote by path. */
public record Outcome(JobReport report, Map<String, byte[]> files, String rejectLog) {
    private static final String REJECT_ID_AND_TIME = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12},[-0-9T:.]+Z";

    public Outcome succeeded() {
        assertThat(report.state()).as("the job, whose error is %s", report.error()).isSameAs(JobReport.State.SUCCEEDED);
        return this;
    }

    /** Checks the files, the rejects and all of the report but what was spilled. */
    public void isSameResultAs(Outcome other) {
        assertThat(report).usingRecursiveComparison().ignoringFields("nodes.spilledBytes").isEqualTo(other.report);
        assertThat(rejectLog).isEqualTo(other.rejectLog);
        other.files.forEach((path, bytes) -> assertThat(files.get(path)).as(path).isEqualTo(bytes));
    }

    /** Checks the error or else all the results, but for what tells where and in how much memory a job ran. */
    public void endsAs(Outcome other, String how) {
        assertThat(report.error()).as("the error " + how).isEqualTo(other.report.error());
        if (other.report.error() != null) {
            return;
        }
        assertThat(comparableFiles()).as("the files " + how).isEqualTo(other.comparableFiles());
        assertThat(rejectLog).as("the rejects " + how).isEqualTo(other.rejectLog);
        assertThat(report).as("the report " + how).usingRecursiveComparison()
                .ignoringFields("nodes.spilledBytes", "cluster", "warnings")
                .isEqualTo(other.report);
        assertThat(comparableWarnings()).as("the warnings " + how).isEqualTo(other.comparableWarnings());
    }

    public JobError error() {
        assertThat(report.state()).isSameAs(JobReport.State.FAILED);
        return report.error();
    }

    /** The one file with this node name or path, of a job that succeeded. */
    public byte[] bytes(String nameOrPath) {
        List<String> paths = succeeded().report.files().stream()
                .map(JobReport.WrittenFile::file)
                .filter(file -> file.name().equals(nameOrPath) || file.path().equals(nameOrPath))
                .map(file -> file.path())
                .distinct()
                .toList();
        assertThat(paths).as("the files for %s among %s", nameOrPath, files.keySet()).hasSize(1);
        return files.get(paths.getFirst());
    }

    public String text(String nameOrPath) {
        return new String(bytes(nameOrPath), UTF_8);
    }

    public List<JsonNode> rejects() {
        return rejectLog.lines().map(JsonMapper.shared()::readTree).toList();
    }

    public List<String> warnings() {
        return report.warnings().stream().map(JobWarning::message).toList();
    }

    public NodeCounts counts(String node) {
        return report.nodes().stream().filter(counts -> counts.name().equals(node)).findAny().orElseThrow();
    }

    private Map<String, String> comparableFiles() {
        Map<String, String> texts = new TreeMap<>();
        files.forEach(
                (path, bytes) -> texts.put(path, new String(bytes, ISO_8859_1).replaceAll(REJECT_ID_AND_TIME, "")));
        return texts;
    }

    private List<String> comparableWarnings() {
        return warnings().stream()
                .filter(warning -> !warning.startsWith("`memory.limit`") && !warning.contains("not on the cluster"))
                .sorted()
                .toList();
    }
}
