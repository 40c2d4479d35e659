package dev.clinker.service.preview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.clinker.engine.Engine;
import dev.clinker.service.plan.PlanService;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.Workspace;
import dev.clinker.service.testing.Orders;
import dev.clinker.service.testing.TestServer;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.channels.ByteArraySeekableByteChannel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import tools.jackson.databind.json.JsonMapper;

/** The limits, on the shared server's engine but with settings of their own. */
class PreviewsTest {
    private final TestServer server = TestServer.shared();

    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource({"preview.disk, 10B", "job-disk, 10B", "preview.time, 1ns"})
    void namesTheSettingThatEndedIt(String setting, String value) throws Exception {
        Previews previews = previews(setting, value);
        Parts parts = parts();

        assertThat(catchThrowableOfType(Problem.class, () -> run(previews, parts)).detail())
                .contains("`clinker.limits." + setting + "`");
    }

    @Test
    void turnsAwayOneTooManyUntilAPlaceIsFree() throws IOException {
        Trials trials = trials(limits(Map.of("limits.preview.running", "1", "limits.preview.time", "1ms")));

        Problem refusal = trials.run("ada",
                first -> catchThrowableOfType(Problem.class, () -> trials.run("ada", second -> "ran")));
        String third = trials.run("ada", scratch -> "ran");

        assertThat(refusal).hasMessageStartingWith("503");
        assertThat(refusal.detail()).contains("`clinker.limits.preview.running`");
        assertThat(third).isEqualTo("ran");
    }

    private Previews previews(String setting, String value) {
        Limits limits = limits(Map.of("limits." + setting, value));
        return new Previews(server.bean(PlanService.class), server.bean(Engine.class), trials(limits),
                JsonMapper.shared(), limits);
    }

    private Trials trials(Limits limits) {
        return new Trials(server.bean(Workspace.class), limits);
    }

    private static Limits limits(Map<String, String> settings) {
        return new Binder(new MapConfigurationPropertySource(settings)).bindOrCreate("limits", Limits.class);
    }

    private static Parts parts() {
        List<Part> parts = List.of(
                new Part(Part.PIPELINE, "pipeline.yaml", Orders.PIPELINE.length(), null, new Part.Uploaded("yaml")),
                new Part("orders", "march.csv", Orders.CSV.length(), null, new Part.Uploaded("csv")));
        return new Parts("ada", parts, part -> {
            if (part.name().equals(Part.PIPELINE)) {
                return ByteArraySeekableByteChannel.wrap(Orders.PIPELINE.getBytes(UTF_8));
            }
            return ByteArraySeekableByteChannel.wrap(Orders.CSV.getBytes(UTF_8));
        });
    }

    private Path run(Previews previews, Parts parts) throws Exception {
        Path answer = directory.resolve("answer.json");
        previews.run(parts, previews.sizeFor(20), () -> Files.newOutputStream(answer));
        return answer;
    }
}
