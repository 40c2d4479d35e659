package dev.clinker.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.diagnostic.FileText;
import dev.clinker.diagnostic.Span;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobReport.WrittenFile;
import dev.clinker.testing.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds what happened against what a case expects. */
record Expectations(Case expected) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    void checkRefusal(List<Diagnostic> diagnostics) {
        List<Diagnostic> errors = diagnostics.stream()
                .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                .toList();
        assertThat(errors).anyMatch(found -> found.code().stage().name().equalsIgnoreCase(expected.error()));
        checkCode(errors.stream().map(found -> found.code().id()).toList());
        checkMentions(errors.stream().flatMap(found -> Stream.of(found.message(), found.help())));

        FileText pipeline = new FileText(null, expected.pipeline());
        for (String text : expected.texts("at")) {
            int start = pipeline.text().lastIndexOf(text);
            Span blamed = pipeline.span(start, start + text.length());
            assertThat(errors).as("an error at %s", blamed).anyMatch(found -> overlapsInLine(found.span(), blamed));
        }
    }

    void checkJob(Outcome outcome) {
        Stream<String> warnings = outcome.warnings().stream();
        if (expected.error().equals("run")) {
            JobError error = outcome.error();
            assertThat(error.code()).isNotEqualTo(JobError.INTERNAL_ERROR);
            checkCode(List.of(error.code()));
            checkMentions(Stream.concat(warnings, textsOf(JSON.valueToTree(error))));
            return;
        }
        long rejected = expected.table().path("rejected").asLong(0);
        assertThat(outcome.succeeded().rejects()).hasSize((int) rejected);
        assertThat(outcome.report().records().rejected()).isEqualTo(rejected);
        checkMentions(Stream.concat(warnings, outcome.rejects().stream().flatMap(Expectations::textsOf)));
        checkFiles(outcome.report());
        expected.outputs().forEach((name, content) -> checkOutput(name, content, outcome.bytes(name)));
    }

    private void checkCode(List<String> codes) {
        if (expected.table().has("code")) {
            assertThat(codes).contains(expected.table().get("code").asString());
        }
    }

    private void checkFiles(JobReport report) {
        expected.table().path("records").forEachEntry((name, count) -> {
            List<WrittenFile> files = report.files().stream().filter(file -> file.file().name().equals(name)).toList();
            assertThat(files).as(name).isNotEmpty();
            assertThat(files.stream().mapToLong(WrittenFile::records).sum()).as(name).isEqualTo(count.asLong());
        });
        Set<String> listed = expected.outputs().keySet();
        Set<String> listedByPath = report.files().stream()
                .filter(file -> listed.contains(file.file().path()))
                .map(file -> file.file().name())
                .collect(Collectors.toSet());
        assertThat(report.files())
                .filteredOn(file -> listedByPath.contains(file.file().name()))
                .allMatch(file -> listed.contains(file.file().path()));
    }

    private void checkOutput(String name, JsonNode content, byte[] written) {
        if (content.has("json")) {
            assertThat(records(new String(written, UTF_8))).as(name).isEqualTo(records(content.get("json").asString()));
        } else {
            assertThat(new String(written, ISO_8859_1)).as(name)
                    .isEqualTo(new String(expected.content(content), ISO_8859_1));
        }
    }

    /** A text in capitals, such as a segment's id, must stand as a word. */
    private void checkMentions(Stream<String> texts) {
        String said = texts.filter(Objects::nonNull).collect(Collectors.joining(" "));
        for (String text : expected.texts("mentions")) {
            String pattern = text.matches("[A-Z]+") ? "(?<![a-z])" + text + "(?![a-z])" : Pattern.quote(text);
            assertThat(said).containsPattern(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
        }
    }

    /** The records of a JSON array or of NDJSON, a line each, in one spelling that keeps key order and kinds. */
    private static String records(String json) {
        Stream<JsonNode> records = json.stripLeading().startsWith("[")
                ? JSON.readTree(json).valueStream()
                : Stream.of(json.split("\n")).filter(line -> !line.isBlank()).map(JSON::readTree);
        return records.map(record -> record + "\n").collect(Collectors.joining());
    }

    private static Stream<String> textsOf(JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .filter(entry -> !entry.getKey().equals("span"))
                    .flatMap(entry -> textsOf(entry.getValue()));
        }
        return value.isArray() ? value.valueStream().flatMap(Expectations::textsOf) : Stream.of(value.asString(""));
    }

    private static boolean overlapsInLine(Span found, Span blamed) {
        return found.line() == blamed.line() && found.endLine() == blamed.line()
                && found.column() < blamed.endColumn() && blamed.column() < found.endColumn();
    }
}
