package dev.clinker.engine.combine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.engine.job.JobReport;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CombineTest {
    private static final long ROOMY = 64 << 20;
    private static final long SMALL = 256 << 10;
    private static final List<Long> MEMORIES = List.of(ROOMY, 512L);
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String BOTH = "cxl: 'emit a = a.n emit b = b.n'";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # where                             | match | rows        | rejects
            a.n == 6 / b.n                      | all   | 0, 2,3 3,2  | b:0
            6 / a.n == b.n                      | all   | 2,3 3,2     | a:0
            b.n != 0 and a.n == 6 / b.n         | all   | 0, 2,3 3,2  |
            a.n != 0 and 6 / a.n == b.n         | all   | 0, 2,3 3,2  |
            a.n == b.n and 6 / b.n > 0          | all   | 2,2 3,3     | a:0
            a.n >= b.n and 6 / (a.n - b.n) > 0  | all   |             | a:0 a:2 a:3
            a.n >= b.n and 6 / (a.n - b.n) > 0  | first | 3,2         | a:0 a:2
            """)
    void blamesTheRecordOnTheSideThatFails(String where, String match, String rows, String rejects) {
        for (long memory : MEMORIES) {
            Outcome outcome = join("where: '%s', match: %s, %s".formatted(where, match, BOTH))
                    .input("a", "n\n0\n2\n3\n").input("b", "n\n2\n0\n3\n").memory(memory).run();

            assertThat(rowsOf(outcome)).isEqualTo(Objects.toString(rows, ""));
            assertThat(rejectsOf(outcome)).isEqualTo(Objects.toString(rejects, ""));
            outcome.rejects().forEach(
                    reject -> assertThat(reject.path("category").asString()).isEqualTo("combine_output_row"));
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # where                                                           | rows       | rejects
            a.n == (if b.n == 1 then "one" else b.n)                          | 1, 2,2 3,3 |
            a.n > (if b.n == 3 then "three" else b.n)                         | 2,1 3,1    | a:1
            a.n == b.n and a.n >= (if b.n == 3 then "three" else b.n)         | 1,1 2,2    | a:3
            (if a.n == 1 then 1.to_decimal() else a.n) == b.n.to_float()      | 2,2 3,3    | a:1
            """)
    void comparesMixedKindsAsCxlDoes(String where, String rows, String rejects) {
        for (long memory : MEMORIES) {
            Outcome outcome = join("where: '%s', match: first, %s".formatted(where, BOTH))
                    .input("a", "n\n1\n2\n3\n").input("b", "n\n1\n2\n3\n").memory(memory).run();

            assertThat(rowsOf(outcome)).isEqualTo(rows);
            assertThat(rejectsOf(outcome)).isEqualTo(Objects.toString(rejects, ""));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, SMALL})
    void writesAllOfManyRowsOrNone(long memory) {
        int count = 30_000;
        Outcome outcome = join("where: 'a.n < b.n', match: all, cxl: 'let x = 1 / (b.n - a.n - 29999) emit b = b.n'")
                .input("a", "n\n1\n29999\n2\n30000\n").input("b", lines("n", count, n -> n)).memory(memory).run();

        assertThat(rejectsOf(outcome)).isEqualTo("a:1");
        assertThat(outcome.text("out")).startsWith(lines("b\n30000", count - 2, n -> n + 2));
        assertThat(outcome.counts("joined").out()).isEqualTo(count);
    }

    /** Comparing every pair would take ten billion steps, and pass the job's time limit. */
    @ParameterizedTest(name = "{0} in {2} bytes")
    @CsvSource(delimiter = '|', textBlock = """
            # where                                           | last row      | memory
            a.n == b.n                                        | 100000,100000 | 262144
            a.n % 2 == b.n % 2                                | 100000,2      | 262144
            a.n >= b.n and a.n < b.n + 1                      | 100000,100000 | 262144
            a.n >= b.n and a.n < b.n + 1                      | 100000,100000 | 67108864
            a.n % 2 == b.n % 2 and a.n <= b.n                 | 100000,100000 | 262144
            a.n % 2 == b.n % 2 and a.n <= b.n                 | 100000,100000 | 67108864
            a.n % 7 >= b.n % 7 - 7 and a.n >= b.n and a.n <= b.n | 100000,100000 | 67108864
            """)
    void findsTheFirstMatchWithoutTryingTheRest(String where, String lastRow, long memory) {
        String config = "where: '%s', match: first, %s".formatted(where, BOTH);
        Outcome outcome = Job.of(pipeline(numbers("s"), node("combine", "joined", "{a: s, b: s}", config),
                csv("out", "joined"))).input("s", lines("n", 100_000, n -> n)).memory(memory).run();

        assertThat(outcome.text("out")).hasLineCount(100_001).endsWith("\n" + lastRow + "\n");
    }

    @Test
    void stopsTestingPairsWhenItsTimeIsUp() {
        String many = lines("n", 3000, n -> n);
        Outcome outcome = Job.of(pipeline(numbers("s"),
                node("combine", "joined", "{a: s, b: s, c: s, d: s}",
                        "where: 'a.n != b.n and b.n != c.n and c.n + d.n == 0', on_miss: skip, " + BOTH),
                csv("out", "joined"))).input("s", many).time(Duration.ofMillis(200)).run();

        assertThat(outcome.error().message()).contains("job-time");
    }

    @Test
    void countsEveryRecord() {
        for (long memory : MEMORIES) {
            Outcome outcome = join("where: 'a.n <= b.n', match: all, on_miss: skip, "
                    + "cxl: 'filter a.n != 2 emit x = 1 / (a.n - 3)'")
                    .input("a", "n\n1\n2\n3\n9\n").input("b", "n\n4\n5\n").memory(memory).run();

            assertThat(outcome.counts("joined"))
                    .extracting(JobReport.NodeCounts::in, JobReport.NodeCounts::out, JobReport.NodeCounts::dropped,
                            JobReport.NodeCounts::rejected)
                    .containsExactly(6L, 2L, 2L, 1L);
        }
    }

    @Test
    void namesTheRecordThatPassesTheRowCap() {
        for (long memory : MEMORIES) {
            Outcome outcome = join("where: 'a.n >= b.n', match: all, max_output_rows: 5, " + BOTH)
                    .input("a", lines("n", 9, n -> n)).input("b", lines("n", 9, n -> n)).memory(memory).run();

            assertThat(outcome.error().message()).contains("`joined`", "row 3", "`max_output_rows` (5)");
        }
    }

    @Test
    void refusesToCollectMoreThanFitsInMemory() {
        Outcome outcome = join("where: 'a.n <= b.n', match: collect")
                .input("a", "n\n1\n").input("b", lines("n", 100_000, n -> n)).memory(SMALL).run();

        assertThat(outcome.error().message()).contains("`joined`", "row 1", "`match: collect`", "job-memory");
    }

    @Test
    void passesOnWhatTheDriverBringsAlong() {
        String pipeline = pipeline(numbers("a"), numbers("b"),
                node("transform", "tagged", "a",
                        "declares: [{name: tag, scope: record, type: int}], cxl: 'emit $record.tag = n * 10'"),
                node("combine", "joined", "{b: b, a: tagged}",
                        "drive: a, where: 'a.n == b.n', cxl: 'emit note = b.n emit row = $source.row'"),
                transform("read", "joined", "emit tag = $record.tag"),
                csv("out", "read"));
        for (long memory : MEMORIES) {
            Outcome outcome = Job.of(pipeline).input("a", "n,note,extra\n7,x,kept\n8,y,too\n")
                    .input("b", "n,other\n6,lost\n5,lost\n8,lost\n").memory(memory).run();

            assertThat(outcome.text("out")).isEqualTo("note,row,tag\n,1,70\n8,2,80\n");
        }
    }

    @Test
    void screensOtherInputsWithTheLastValueOfAVariableFromAboveTheDriver() {
        String pipeline = pipeline(numbers("a"), numbers("b"),
                node("transform", "noted", "a",
                        "declares: [{name: last, scope: pipeline, type: int}], cxl: 'emit $pipeline.last = n'"),
                node("combine", "joined", "{a: noted, b: b}", "where: 'a.n == b.n - $pipeline.last', " + BOTH),
                csv("out", "joined"));

        assertThat(rowsOf(Job.of(pipeline).input("a", "n\n1\n2\n").input("b", "n\n3\n4\n").run())).isEqualTo("1,3 2,4");
    }

    @Test
    void explainsItsStepsAndLineage() {
        String pipeline = pipeline(numbers("a"), numbers("b"), numbers("c"), numbers("d"),
                node("combine", "joined", "{d: d, c: c, b: b, a: a}", "drive: a, cxl: 'emit x = a.n + c.n', "
                        + "where: 'a.n == b.n and b.n != 3 and b.n < c.n and c.n != d.n'"),
                csv("out", "joined"));

        Explanation.Node joined = Explanation.of(Job.of(pipeline).plan()).nodes().get(4);

        assertThat(joined.notes().getFirst()).startsWith("the driver `a`");
        assertThat(joined.notes().subList(1, 4)).containsExactly(
                "step 1 joins `b` by a hash table on 1 key, then tests 1 term on each record found",
                "step 2 joins `c` by a range index on 1 bound",
                "step 3 joins `d` by testing every pair of records; an `==`, `<` or `>` between the inputs would be "
                        + "faster");
        assertThat(joined.columns()).containsExactly(
                new Explanation.Column("x", "nullable(int)", List.of("c.n", "a.n")));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            [a, b]             | cxl: emit x = a.n                            | wrong-shape
            {}                 | cxl: emit x = a.n                            | bad-wiring
            {a: a}             | cxl: emit x = a.n                            | bad-wiring
            {a: a, b.c: b}     | cxl: emit x = a.n                            | invalid-name
            {a: a, $b: b}      | cxl: emit x = a.n                            | invalid-name
            {a: a, b: gone}    | cxl: emit x = b.n                            | unknown-node
            {a: a, b: b}       | match: all                                   | missing-key
            {a: a, b: b}       | match: colect                                | unknown-value
            {a: a, b: b}       | cxl: filter a.n > 1                          | invalid-value
            {a: a, b: b}       | cxl: emit x = a.n, propagate_ck: some        | unknown-value
            {a: a, b: b}       | cxl: emit x = a.n, propagate_ck: {names: []} | unknown-key
            {a: a, b: b}       | cxl: emit x = a.n, propagate_ck: {named: [n]} |
            {a: a, b: b, c: b} | match: collect                               | conflict invalid-value
            {a: named, b: b}   | match: collect                               | duplicate-name
            """)
    void reportsAMistakeOnce(String input, String config, String codes) {
        Job job = Job.of(pipeline(numbers("a"), numbers("b"), transform("named", "a", "emit b = n"),
                node("combine", "joined", input, "where: a.n == b.n, " + config), csv("out", "joined")));

        assertThat(job.compile().diagnostics().stream()
                .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                .map(found -> found.code().id())
                .collect(Collectors.joining(" ")))
                .isEqualTo(Objects.toString(codes, ""));
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, 512})
    void matchesMustAgreeByDefault(long memory) {
        Outcome outcome = join("where: 'a.n == b.n / 10', cxl: 'filter b.n != 41 emit a = a.n emit b = b.n % 10 / 5'")
                .input("a", "n\n1\n2\n3\n4\n").input("b", "n\n10\n20\n11\n20\n10\n27\n40\n41\n").memory(memory).run();

        assertThat(rowsOf(outcome)).isEqualTo("1,0 3,");
        assertThat(outcome.rejects()).map(reject -> reject.path("message").asString()).satisfiesExactly(
                message -> assertThat(message).contains("row 2 of `b.dat` and row 6 of `b.dat`", "values for `b`"),
                message -> assertThat(message).contains("row 7 of `b.dat` and row 8 of `b.dat`", "`filter`"));
    }

    @Test
    void anAggregatesRowsAreNamedByTheirValues() {
        Outcome outcome = Job.of(pipeline(numbers("a"),
                node("aggregate", "b", "a", "group_by: [n], cxl: 'emit c = count(*)'"),
                node("combine", "joined", "{a: a, b: b}", "where: 'a.n >= b.n', " + BOTH), csv("out", "joined")))
                .input("a", "n\n7\n8\n").run();

        assertThat(outcome.error().message()).containsPattern("whose `n` is .*7.* and one whose `n` is .*8");
    }

    /** Trying every repeat would take ten billion steps. */
    @ParameterizedTest
    @CsvSource({"a.n % 2 == b.n % 2, 67108864", "a.n % 2 == b.n % 2, 262144", "a.n > b.n, 67108864",
            "a.n > b.n, 262144"})
    void repeatedMatchesCostNoTime(String where, long memory) {
        Outcome outcome = join("where: '%s', cxl: 'emit b = b.n / 10'".formatted(where))
                .input("a", lines("n", 100_000, n -> n + 20)).input("b", lines("n", 100_000, n -> 10 + n % 4))
                .memory(memory).run();

        assertThat(outcome.text("out")).isEqualTo(lines("b", 100_000, n -> 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cxl: emit m = b.n                            | m;1
            cxl: emit m = b.n, keep: driver              | n,m,iban;1,1,ZZ01
            cxl: emit n = b.n * 10, keep: driver         | n,iban;10,ZZ01
            cxl: filter b.n == 1, keep: driver           | n,iban;1,ZZ01
            cxl: emit iban = 0, keep: driver             | n,iban;1,0
            cxl: emit m = a.n, keep: driver, drive: b    | n,m,mill;1,1,x
            """)
    void keepsTheDriverOnlyWhenAsked(String config, String expected) {
        for (long memory : MEMORIES) {
            Outcome outcome = join("where: a.n == b.n, " + config)
                    .input("a", "n,iban\n1,ZZ01\n").input("b", "n,mill\n1,x\n").memory(memory).run();

            assertThat(outcome.text("out")).isEqualTo(expected.replace(';', '\n') + "\n");
        }
    }

    private static Job join(String config) {
        return Job.of(pipeline(numbers("a"), numbers("b"), node("combine", "joined", "{a: a, b: b}", config),
                csv("out", "joined")) + CONTINUE);
    }

    private static String rowsOf(Outcome outcome) {
        return outcome.text("out").lines().skip(1).collect(Collectors.joining(" "));
    }

    private static String rejectsOf(Outcome outcome) {
        return outcome.rejects().stream()
                .map(reject -> reject.path("file").asString().replace(".dat", ":") + reject.path("record").path("n"))
                .collect(Collectors.joining(" "));
    }
}
