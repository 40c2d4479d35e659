package dev.clinker.service.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Client;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WorkbenchFilesTest {
    private final Client client = TestServer.shared().client();

    @ParameterizedTest
    @ValueSource(strings = {"/", "/workbench/index.html"})
    void thePageMayRunOnlyItsOwnScriptFiles(String path) {
        assertThat(client.get(path).expect(200).header("Content-Security-Policy").split("; "))
                .contains("default-src 'none'", "script-src 'self'", "connect-src 'self'");
    }

    @Test
    void everyExampleIsPackagedWithoutItsExpectedFiles() {
        JsonNode examples = client.get("/workbench/examples.json").expect(200).json();

        assertThat(examples.propertyNames())
                .containsExactlyInAnyOrder(new File("examples").list((in, name) -> new File(in, name).isDirectory()));
        assertThat(examples.get("order-report")).hasToString("[\"orders.csv\",\"pipeline.yaml\",\"products.csv\"]");
        assertThat(Path.of("examples/order-report/orders.csv"))
                .hasBinaryContent(client.get("/workbench/examples/order-report/orders.csv").body());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/workbench/vendor/ace/mode-html.js", "/webjars/ace-builds/kitchen-sink.html"})
    void theRestOfTheLibrariesIsLeftOut(String path) {
        client.get(path).expect(404);
    }

    @Test
    void theManualIsServedWithItsAnchorsAndExamples() {
        assertThat(client.get("/workbench/manual/docs/keys.md").expect(200).text()).contains("id=\"source-node\"");
        assertThat(client.get("/workbench/manual/docs/diagnostics.md").text()).contains("id=\"row-unknown-column\"");
        assertThat(client.get("/workbench/manual/examples/order-report").expect(302).header("Location"))
                .endsWith("/examples/order-report/pipeline.yaml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/docs", "/docs/none.md", "/application.yaml"})
    void theManualHasNothingElse(String path) {
        client.get("/workbench/manual" + path).expect(404);
    }

    @Test
    void aBrowserAsksAgainByContent() {
        Reply first = client.get("/workbench/scripts/main.js").expect(200);

        assertThat(first.header("Cache-Control")).isEqualTo("no-cache");
        client.get("/workbench/scripts/main.js", "If-None-Match", first.header("ETag")).expect(304);
    }
}
