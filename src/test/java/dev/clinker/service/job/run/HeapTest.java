package dev.clinker.service.job.run;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.service.testing.Form;
import dev.clinker.service.testing.Reply;
import dev.clinker.service.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each job would fill the server's small heap if every node kept a copy of its one long record. */
class HeapTest {
    private static final int NODES = 55;
    private static final String LONG_RECORD = "s\n" + "x".repeat(3_500_000) + "\n";
    private static final String SOURCE = """
            - {type: source, name: n0, config: {type: csv, schema: [{name: s, type: string}]}}
            """;

    private static ServerProcess server;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        server = new ServerProcess(data, List.of("clinker.limits.running-jobs=2"));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void manyOutputsWriteIt() throws IOException {
        Reply job = run(each(i -> node("output", "n" + i, "n0", "type: xml, path: " + i + ".xml.gz")));

        assertThat(job.expect(200).at("/records/written")).isEqualTo(Integer.toString(NODES));
    }

    @Test
    void manyDistinctsRememberIt() throws IOException {
        Reply job = run(each(i -> transform("n" + i, "n" + (i - 1), "distinct")) + csv("out", "n" + NODES));

        assertThat(job.expect(200).at("/records/written")).isEqualTo("1");
    }

    @Test
    void manyCombinesLookItUp() throws IOException {
        Reply job = run(combines("a.s.length() == b.s.length()"));

        assertThat(job.expect(200).at("/records/written")).isEqualTo("1");
    }

    @Test
    void manyCombinesThatJoinOnItFailByName() throws IOException {
        Reply job = run(combines("a.s == b.s"));

        assertThat(job.expect(422).at("/job/error/message")).contains("for one record", "clinker.limits.job-memory");
    }

    @Test
    void manyParquetOutputsFailByName() throws IOException {
        Reply job = run(each(i -> node("output", "n" + i, "n0", "type: parquet")));

        assertThat(job.expect(422).at("/job/error/message")).contains("cannot be held", "clinker.limits.job-memory");
    }

    private static String combines(String where) {
        String config = "where: %s, cxl: emit s = b.s".formatted(where);
        return each(i -> node("combine", "n" + i, "{a: n%s, b: n0}".formatted(i - 1), config))
                + csv("out", "n" + NODES);
    }

    private static String each(IntFunction<String> node) {
        return IntStream.rangeClosed(1, NODES).mapToObj(node).collect(Collectors.joining());
    }

    private static Reply run(String nodes) throws IOException {
        return server.client().post("/jobs?wait=true",
                Form.of(pipeline(SOURCE, nodes)).file("n0", "long.csv", LONG_RECORD));
    }
}
