package dev.clinker.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.dataformat.toml.TomlMapper;

/** One case of a TOML file, in any of the forms that the README beside those files lists. */
record Case(JsonNode table, Path folder) {
    private static final Path FILES = Path.of(System.getProperty("cases", "src/test/resources/cases/*.toml"));
    private static final String NDJSON = "type: json\noptions: {format: ndjson}\npreserve_nulls: true\n";

    /** By name, and at least one. */
    static List<Path> files() throws IOException {
        try (DirectoryStream<Path> found = Files.newDirectoryStream(FILES.getParent(),
                FILES.getFileName().toString())) {
            List<Path> files = StreamSupport.stream(found.spliterator(), false).sorted().toList();
            assertThat(files).isNotEmpty();
            return files;
        }
    }

    static List<Case> allIn(Path file) {
        return new TomlMapper().readTree(file).get("case").valueStream()
                .map(table -> new Case(table, file.getParent()))
                .toList();
    }

    String name() {
        return table.get("name").asString();
    }

    /** The stage that must refuse the pipeline, {@code run} if the job must fail, or empty. */
    String error() {
        return table.path("error").asString("");
    }

    List<String> texts(String key) {
        return table.path(key).valueStream().map(JsonNode::asString).toList();
    }

    String pipeline() {
        if (table.has("pipeline")) {
            return table.get("pipeline").asString();
        }
        String columns = table.has("schema") ? String.join(", ", texts("schema")) : "{name: one, type: int}";
        String source = text("source", "type: json\noptions: {format: ndjson}\nschema: [" + columns + "]");
        String start = "pipeline:\n  name: case\nnodes:\n" + node("source", "src", "", source);
        if (!table.has("expr") && !table.has("cxl")) {
            return start + node("output", "out", "src", text("output", NDJSON));
        }
        String program = table.has("expr") ? "emit v = " + text("expr", "") : text("cxl", "");
        return start + node("transform", "step", "src", "cxl: |\n" + program.indent(2))
                + node("output", "out", "step", NDJSON + "include_unmapped: false");
    }

    Job job() {
        return job(pipeline());
    }

    boolean runsAJob() {
        return error().isEmpty() || error().equals("run");
    }

    /** Of another pipeline, with this case's uploads. */
    Job job(String pipeline) {
        Job job = Job.of(pipeline);
        if (table.has("pipeline")) {
            table.path("inputs").forEachEntry((key, value) -> job.input(key, content(value)));
        } else if (table.has("input") || table.has("rows")) {
            job.input("src", content(table.get(table.has("input") ? "input" : "rows")));
        } else {
            job.input("src", "{\"one\":1}\n");
        }
        return table.has("vars") ? job.vars(table.get("vars").toString()) : job;
    }

    /** By node name or path: content to compare exactly, or a table with the key {@code json}. */
    Map<String, JsonNode> outputs() {
        Map<String, JsonNode> outputs = new LinkedHashMap<>();
        table.path("outputs").forEachEntry(outputs::put);
        if (table.has("expect")) {
            outputs.put("out", table.has("output") ? table.get("expect") : expectedRecords());
        }
        return outputs;
    }

    byte[] content(JsonNode value) {
        if (value.isString()) {
            return value.asString().getBytes(UTF_8);
        }
        if (value.has("base64")) {
            return Base64.getMimeDecoder().decode(value.get("base64").asString());
        }
        if (value.has("text")) {
            return encode(value.get("text").asString(), value.path("encoding").asString("utf-8"));
        }
        try {
            return Files.readAllBytes(folder.resolve(value.get("file").asString()));
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** The files spell encodings as Python does: {@code latin-1}, {@code utf-16-le}. */
    private static byte[] encode(String text, String encoding) {
        return text.getBytes(Charset.forName(encoding.replaceFirst("-(le|1)$", "$1")));
    }

    private JsonNode expectedRecords() {
        String expected = text("expect", "");
        if (table.has("expr")) {
            expected = expected.strip().lines().map(value -> "{\"v\":" + value + "}\n").collect(Collectors.joining());
        }
        return JsonNodeFactory.instance.objectNode().put("json", expected);
    }

    private String text(String key, String otherwise) {
        return table.has(key) ? table.get(key).asString() : otherwise;
    }

    private static String node(String type, String name, String input, String config) {
        String wiring = input.isEmpty() ? "" : "    input: " + input + "\n";
        return "  - type: " + type + "\n    name: " + name + "\n" + wiring + "    config:\n" + config.indent(6);
    }
}
