package dev.clinker.service.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A draft keeps within a preview's limits. */
class DraftLimitsTest {
    @TempDir
    private Path directory;

    @Test
    void memory() {
        try (TestServer server = new TestServer(directory, "clinker.limits.preview.memory=4MB")) {
            assertThat(draft(server, "t\n" + ("x".repeat(100_000) + "\n").repeat(40)).expect(200).text())
                    .startsWith("# Drafted from the first 21 records only");
            draft(server, "t\n" + "x".repeat(256 * 1024)).expect(200);
            assertThat(draft(server, "t\n" + "x".repeat(256 * 1024 + 1)).problem(422))
                    .contains("`clinker.limits.preview.memory`");
        }
    }

    @Test
    void time() {
        try (TestServer server = new TestServer(directory, "clinker.limits.preview.time=1ms")) {
            assertThat(draft(server, "t\n" + "x\n".repeat(2_000_000)).problem(422))
                    .contains("`clinker.limits.preview.time`");
        }
    }

    private static Reply draft(TestServer server, String sample) {
        return server.client().post("/plans/draft", new Form().file("file", "sample.csv", sample));
    }
}
