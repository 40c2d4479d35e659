package dev.clinker.engine.cluster;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.merge;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobReport.ClusterUse.Fallback;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the cases are too small to show: that the work is really shared out, and ends the same all the same. */
class ClusterTest {
    private static final int SPLITS = 12;
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String ROWS = lines("id,k,v", 600,
            id -> "%s,%s,%s".formatted(id, id % 50 == 0 ? "" : id * 31 % 37, id * 17 % 23));

    private static String source(String name) {
        return "- {type: source, name: %s, config: {type: csv, schema: [{name: id, type: int}, ".formatted(name)
                + "{name: k, type: {nullable: int}}, {name: v, type: int}]}}\n";
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "transform | cxl: 'distinct by k  emit q = 100 / v'",
            "transform | analytic_window: {group_by: [k], sort_by: [v]}, cxl: 'emit q = 100 / $window.lag(1).v'",
            "aggregate | group_by: [k, v], cxl: 'emit q = 100 / (sum(id) % 5)  emit last = last(id)'",
            "aggregate | group_by: [k], cxl: 'emit ids = join(id.to_string(), \" \")  emit q = median(100 / v)'",
            "aggregate | group_by: [], cxl: 'emit total = sum(v)  emit kinds = count_distinct(k)'",
            "cull | partition_by: [k], order_by: [v], removed_to: gone, rules: [{name: r, drop_group_when: "
                    + "'100 / (sum(v) % 7) > 30'}]"})
    void aNodeThatGroupsGivesItsRowsAndRejectsInTheOrderOfOneMachine(String kindAndConfig) {
        String[] parts = kindAndConfig.split(" \\| ");
        String nodes = pipeline(source("a"), node(parts[0], "step", "a", parts[1]), csv("out", "step"));

        Outcome lenient = sameOnCluster(Job.of(CONTINUE + nodes).input("a", ROWS));
        sameOnCluster(Job.of(nodes).input("a", ROWS));

        assertThat(lenient.succeeded().report().cluster().fallbacks()).isEmpty();
        assertThat(lenient.report().cluster().shuffledBytes()).isPositive();
    }

    @Test
    void twoLargeInputsAreJoinedInAGridAndTheirRejectsCountedOnce() {
        Outcome outcome = sameOnCluster(Job.of(CONTINUE + pipeline(source("a"), source("b"), source("c"),
                node("combine", "joined", "{a: a, b: b, c: c}", "where: 'a.k == 600 / b.v and a.v == 60 / c.k', "
                        + "match: first, on_miss: null_fields, cxl: 'emit a = a.id  emit b = b.id  emit c = c.id'"),
                csv("out", "joined"))).input("a", ROWS).input("b", ROWS).input("c", ROWS));

        assertThat(outcome.counts("joined").rejected()).isPositive();
        assertThat(outcome.report().cluster().fallbacks()).isEmpty();
    }

    @Test
    void oneToOnePairsByKeyAndGivesBothPortsInOrder() {
        Outcome outcome = sameOnCluster(Job.of(pipeline(source("a"), source("b"),
                node("combine", "paired", "{a: a, b: b}", "where: 'a.k == b.k and a.v < b.v', match: one_to_one, "
                        + "unmatched_to: {a: open, b: spare}, cxl: 'emit a = a.id  emit b = b.id'"),
                csv("pairs", "paired"), csv("open", "paired.open"), csv("spare", "paired.spare")))
                .input("a", ROWS).input("b", ROWS));

        assertThat(Stream.of("pairs", "open", "spare")).allMatch(name -> outcome.counts(name).out() > 10);
        assertThat(outcome.report().cluster().fallbacks()).isEmpty();
    }

    @Test
    void aCheckNamesTheSameFirstExamples() {
        Outcome outcome = sameOnCluster(Job.of(pipeline(source("a"), source("b"),
                node("check", "gate", "{a: a, b: b}", "rules: [{name: u, unique: [a.k, a.v], severity: warn}, "
                        + "{name: twice, unique: [a.k], severity: warn}, "
                        + "{name: known, values: [a.k], in: [b.v], severity: warn}, "
                        + "{name: total, check: 'sum(a.v) > sum(b.id)', severity: warn}]"),
                csv("out", "a"))).input("a", ROWS).input("b", ROWS));

        assertThat(outcome.report().checks().get(2).examples()).hasSize(10);
        assertThat(outcome.report().cluster().fallbacks()).isEmpty();
    }

    /** The rows of `merged` wait for the variable, while those of `copy` are totalled by the same tasks. */
    @Test
    void aCheckKeepsTheTotalsOfOneInputWhileAnotherWaits() {
        Outcome outcome = sameOnCluster(Job.of(pipeline(source("a"), source("b"),
                node("transform", "counted", "a", "declares: [{name: n, scope: pipeline, type: int, default: 0}], "
                        + "cxl: 'emit $pipeline.n = $pipeline.n + 1'"),
                transform("copy", "b", "emit id = id"), merge("merged", "a", "b"),
                node("check", "gate", "{merged: merged, copy: copy, counted: counted}",
                        "rules: [{name: all, check: 'count(merged.id) - count(copy.id) == $pipeline.n'}]"),
                csv("out", "a"))).input("a", ROWS).input("b", ROWS));

        assertThat(outcome.succeeded().warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sort_order: [{field: k, order: desc}]", "split: {max_records: 70}",
            "sort_order: [v], split: {max_bytes: 900}"})
    void tasksMakeTheBytesOfASortedOrSplitOutput(String config) {
        Outcome outcome = sameOnCluster(
                Job.of(pipeline(source("a"), node("output", "out", "a", "type: csv, " + config))).input("a", ROWS));

        assertThat(outcome.succeeded().report().cluster().fallbacks()).isEmpty();
    }

    @Test
    void rowsAreNumberedOnAcrossFilesThatAreSplitOrNot() throws IOException {
        Outcome outcome = sameOnCluster(Job.of(pipeline(source("a"), transform("t", "a", "emit n = $source.row"),
                csv("out", "t"))).input("a/1.csv", ROWS).input("a/2.csv.gz", gzip(ROWS)).input("a/3.csv", ROWS));

        assertThat(outcome.text("out")).endsWith(",1800\n");
        assertThat(outcome.report().cluster().fallbacks())
                .containsExactly(new Fallback("a", "one task reads all of `2.csv.gz`, which cannot be split"));
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "type: json, options: {format: ndjson} | type: json, options: {format: ndjson}, schema: [{name: id, "
                    + "type: int}, {name: absent, type: {nullable: int}}], on_unmapped: drop",
            "type: fixed_width, schema: [{name: id, type: int, width: 5}], include_unmapped: false, mapping: [id] | "
                    + "type: fixed_width, schema: [{name: id, type: int, width: 5}]"})
    void tasksShareAFileOfLines(String writtenAndRead) {
        String[] configs = writtenAndRead.split(" \\| ");
        byte[] file = Job.of(pipeline(source("a"), node("output", "out", "a", configs[0]))).input("a", ROWS).run()
                .bytes("out");

        Outcome outcome = sameOnCluster(Job.of(pipeline("- {type: source, name: a, config: {" + configs[1] + "}}\n",
                transform("t", "a", "emit n = $source.row"), csv("out", "t"))).input("a", file));

        assertThat(outcome.succeeded().report().cluster().fallbacks()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2048, 0", "32768, 1"})
    void tasksShareTheRowGroupsOfAParquetFileThatHasSeveral(int rowsOfAGroup, int fallbacks, @TempDir Path directory)
            throws IOException, SQLException {
        Path file = directory.resolve("a.parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duckDb.createStatement()) {
            sql.execute("COPY (SELECT range AS id FROM range(30000)) TO '%s' (ROW_GROUP_SIZE %s)".formatted(file,
                    rowsOfAGroup));
        }

        Job job = Job.of(pipeline(
                "- {type: source, name: a, config: {type: parquet, schema: [{name: id, type: int}]}}\n",
                transform("t", "a", "emit n = $source.row"), csv("out", "t"))).input("a", Files.readAllBytes(file));

        Outcome outcome = job.runOnCluster(SPLITS, 0);

        outcome.endsAs(job.run(), "on a cluster");
        assertThat(outcome.text("out")).endsWith("\n29999,30000\n");
        assertThat(outcome.report().cluster().fallbacks()).hasSize(fallbacks);
        assertThat(outcome.report().cluster().tasks() > SPLITS / 2).isEqualTo(fallbacks == 0);
    }

    @Test
    void theJobSaysWhatFellBackToOneTaskOrToTheServer() {
        Outcome outcome = sameOnCluster(Job.of(pipeline(source("a"), source("b"),
                node("combine", "ranged", "{a: a, b: b}", "where: 'a.v < b.v', match: first, on_miss: skip, "
                        + "cxl: 'emit a = a.id'"),
                node("output", "out", "ranged", "type: parquet"))).input("a", ROWS).input("b", ROWS));

        assertThat(outcome.report().cluster().fallbacks()).containsExactly(
                new Fallback("ranged", "one task takes all rows, because `b` is too large to broadcast, and has no "
                        + "`==` with typed columns of the driver"),
                new Fallback("out", "the server takes all rows, because the bytes of each depend on those before it"));
    }

    @Test
    void aPlanWhoseRecordsFailTogetherStaysOnTheServerAndSaysSo() {
        Outcome outcome = Job.of(CONTINUE + pipeline(source("a").replace("type: csv", "type: csv, correlation_key: k"),
                csv("out", "a"))).input("a", ROWS).runOnCluster(SPLITS, 0);

        assertThat(outcome.succeeded().report().cluster()).isNull();
        assertThat(outcome.warnings()).containsExactly("the job runs on one server, and not on the cluster, because "
                + "the records of `a` fail together, by `correlation_key`");
    }

    /** Quoted line ends, stray quotes, blank and repeated lines and every line end, in splits of 5 to 12 bytes. */
    @ParameterizedTest
    @MethodSource("seeds")
    void anyCsvGivesTheSameRowsLinesAndFaultInSplits(int seed) {
        Random random = new Random(seed);
        List<String> cells = List.of("x", "", "27\" screen", "\"a,b\"", "\"two\nlines\"", "\"\n\"", "\"1,2\r\n3,4\n\"",
                "\"\"\"\n\"\"\"", "é");
        List<String> ends = List.of("\n", "\n", "\r\n", "\r", "\n\n", "\na,b\n", ",extra\n");
        StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFFa,b\n" : "A title\n\na,b\r\n");
        for (int row = random.nextInt(12); row > 0; row--) {
            text.append(cells.get(random.nextInt(cells.size()))).append(',')
                    .append(cells.get(random.nextInt(cells.size()))).append(ends.get(random.nextInt(ends.size())));
        }
        text.append(List.of("", "x,y", "x,\"open\nfor,good\n", "x,y\n\u001A").get(random.nextInt(4)));
        Job job = Job.of(CONTINUE + pipeline("- {type: source, name: a, config: {type: csv, schema: "
                + "[{name: a, type: string}, {name: b, type: string}]}}\n",
                transform("t", "a", "emit n = $source.row  emit q = 1 / (b.length() - 1)"), csv("out", "t")))
                .input("a", text.toString());

        job.runOnCluster(text.length() / (1 + seed % 7) + 1, 0).endsAs(job.run(), "in splits of " + text);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("files", 150));
    }

    private static Outcome sameOnCluster(Job job) {
        Outcome outcome = job.runOnCluster(SPLITS, 0);
        outcome.endsAs(job.run(), "on a cluster");
        assertThat(outcome.report().cluster().tasks()).isGreaterThan(SPLITS / 2);
        return outcome;
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
