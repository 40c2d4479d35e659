package dev.clinker.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.clinker.engine.job.JobWarning;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Plays every case as a job would run it; with tiny chunks and spilling forced; and as a cluster would, in splits of a few
 * bytes. Neither may change anything.
 * {@code -Dcases=GLOB} picks other files, such as {@code src/test/resources/cases/ops-*.toml}.
 */
class ConformanceTest {
    private static final Path CASES = Path.of(System.getProperty("cases", "src/test/resources/cases/*.toml"));
    private static final String REJECT_ID_AND_TIME = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12},[-0-9T:.]+Z";

    @TestFactory
    List<DynamicNode> cases() throws IOException {
        List<DynamicNode> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(CASES.getParent(),
                CASES.getFileName().toString())) {
            for (Path file : found) {
                files.add(dynamicContainer(file.getFileName().toString(), Case.allIn(file).stream()
                        .map(one -> dynamicTest(one.name(), () -> play(one)))));
            }
        }
        assertThat(files).isNotEmpty();
        return files;
    }

    private static void play(Case one) {
        Expectations expectations = new Expectations(one);
        if (!one.error().isEmpty() && !one.error().equals("run")) {
            expectations.checkRefusal(Job.of(one.pipeline()).compile().diagnostics());
            return;
        }
        Outcome roomy = one.job().run();
        expectations.checkJob(roomy);

        checkSame(one.job().memory(Job.TINY_MEMORY).run(), roomy, "with tiny memory");
        checkSame(one.job().inSplitsOf(one.splitBytes(), 0).run(), roomy, "on a cluster that shuffles");
        if (one.pipeline().contains("combine") || one.pipeline().contains("lookup")) {
            checkSame(one.job().inSplitsOf(one.splitBytes(), Long.MAX_VALUE).run(), roomy,
                    "on a cluster that broadcasts");
        }
    }

    static void checkSame(Outcome other, Outcome roomy, String how) {
        assertThat(other.report().error()).as("the error " + how).isEqualTo(roomy.report().error());
        if (roomy.report().error() == null) {
            assertThat(filesOf(other)).as("the files " + how).isEqualTo(filesOf(roomy));
            assertThat(other.rejectLog()).as("the rejects " + how).isEqualTo(roomy.rejectLog());
            assertThat(other.report().nodes()).as("the counts " + how)
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields("spilledBytes")
                    .isEqualTo(roomy.report().nodes());
            assertThat(other.report().files()).as("the list of files " + how).isEqualTo(roomy.report().files());
            assertThat(other.report().checks()).as("the checks " + how).isEqualTo(roomy.report().checks());
            assertThat(other.report().bytesRead()).as("the progress " + how).isEqualTo(roomy.report().bytesRead());
            assertThat(warningsOf(other)).as("the warnings " + how)
                    .containsExactlyInAnyOrderElementsOf(warningsOf(roomy));
        }
    }

    private static List<JobWarning> warningsOf(Outcome outcome) {
        return outcome.report().warnings().stream()
                .filter(warning -> !warning.message().contains("`memory.limit`")
                        && !warning.message().contains("not on the cluster"))
                .toList();
    }

    private static Map<String, String> filesOf(Outcome outcome) {
        Map<String, String> files = new TreeMap<>();
        outcome.files().forEach((path, bytes) -> files.put(
                path, new String(bytes, ISO_8859_1).replaceAll(REJECT_ID_AND_TIME, "")));
        return files;
    }
}
