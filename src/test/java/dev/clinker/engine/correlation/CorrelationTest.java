package dev.clinker.engine.correlation;

import static dev.clinker.engine.correlation.Runs.continuing;
import static dev.clinker.engine.correlation.Runs.rejectsOf;
import static dev.clinker.engine.correlation.Runs.run;
import static dev.clinker.engine.correlation.Runs.source;
import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CorrelationTest {
    private static final String KEYED = "correlation_key: k";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            type: csv                       | type: int                      | k,n;007,bad;8,1;7,2
            type: csv                       | type: date, format: "%d/%m/%Y" | k,n;1/2/2031,bad;2/2/2031,1;01/02/2031,2
            type: csv                       | type: string, default: x, trim: true | k,n; a ,bad;b,1;a,2
            type: json, options: {decimal_separator: ","} | type: decimal \
                    | {"k":1.50,"n":"bad"};{"k":2,"n":1};{"k":"1,5","n":2}
            type: json, options: {decimal_separator: ",", thousands_separator: "."} | type: decimal \
                    | {"k":1.500,"n":"bad"};{"k":1500,"n":1};{"k":"1,5","n":2}
            type: json                      | type: string, source_name: id \
                    | {"id":7,"n":"bad"};{"id":8,"n":1};{"id":"7","n":2}
            type: fixed_width | type: string, start: 0, width: 3, pad: "*" | a**x;b**1;a**2
            """)
    void findsTheGroupOfARecordThatWasNotRead(String format, String key, String file) {
        String place = format.contains("fixed") ? ", start: 3, width: 1" : "";
        String source = "- {type: source, name: a, config: {%s, %s, schema: [{name: k, %s}, {name: n, type: int%s}]}}\n"
                .formatted(format, KEYED, key, place);

        Outcome outcome = run(continuing(source, csv("out", "a")).input("a", file.replace(';', '\n')));

        assertThat(rejectsOf(outcome)).containsExactly("a type_coercion_failure 1", "out correlated 3");
    }

    @Test
    void anUntrimmedKeyThatItsLineCutsShortFindsItsGroup() {
        String source = """
                - {type: source, name: a, config: {type: fixed_width, correlation_key: k, schema: [
                    {name: n, type: int, start: 0, width: 1},
                    {name: k, type: string, start: 1, width: 3, trim: false}]}}
                """;

        Outcome outcome = run(continuing(source, csv("out", "a")).input("a", "xa\n1b\n2a  \n"));

        assertThat(rejectsOf(outcome)).containsExactly("a type_coercion_failure 1", "out correlated 3");
    }

    @Test
    void aRaggedRowBringsDownItsGroup() {
        Outcome outcome = run(continuing(source("a", KEYED), csv("out", "a")).input("a", "k,n\nx,1\ny,2\nx,3,4\n"));

        assertThat(rejectsOf(outcome)).containsExactly("a malformed_record 3", "out correlated 1");
    }

    @Test
    void eachRecordThatAnotherBecomesIsRejectedOnce() {
        Outcome outcome = run(continuing(source("a", KEYED),
                transform("twice", "a", "emit each i in [1, 2] { emit copy = i }"),
                csv("one", "twice"), csv("two", "twice")).input("a", "k,n\nx,1\nx,bad\n"));

        assertThat(rejectsOf(outcome))
                .containsExactly("a type_coercion_failure 2", "one correlated 1", "one correlated 1");
        assertThat(outcome.counts("two").dropped()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aggregate | a      | group_by: [], cxl: emit t = sum(n)                                  | t;5
            aggregate | by_key | group_by: [], cxl: emit t = sum(n)                                  | t;5
            transform | a      | analytic_window: {group_by: []}, cxl: emit t = $window.sum(n)       | k,n,t;y,5,5
            """)
    void aTotalCountsNoRecordOfAGroupThatFailedUpstream(String type, String input, String config, String expected) {
        Outcome outcome = run(continuing(source("a", KEYED),
                node("aggregate", "by_key", "a", "group_by: [k], cxl: emit n = sum(n)"),
                node(type, "total", input, config), csv("out", "total")).input("a", "k,n\nx,10\nx,bad\ny,5\n"));

        assertThat(outcome.text("out")).isEqualTo(expected.replace(';', '\n') + "\n");
        assertThat(rejectsOf(outcome)).hasSize(2).last().asString().startsWith("total correlated");
    }

    @Test
    void distinctSeesNoMarks() {
        Outcome outcome = run(continuing(source("a", KEYED), transform("t", "a", "distinct"), csv("out", "t"))
                .input("a", "k,n\nx,1\nx,1\n,2\n,2\n"));

        assertThat(outcome.text("out")).isEqualTo("k,n\nx,1\n,2\n");
    }

    @Test
    void aRecordThatAReshapeAddsIsOneOfItsOwn() {
        Outcome outcome = run(continuing(source("a", KEYED),
                node("reshape", "more", "a",
                        "partition_by: [k], rules: [{name: r, when: 'true', synthesize: {copy_from: trigger}}]"),
                csv("one", "more"), csv("two", "a")).input("a", "k,n\nx,1\nx,bad\n"));

        assertThat(outcome.rejects()).hasSize(3);
        assertThat(outcome.text("one")).isEqualTo("k,n\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"type: csv", "type: csv, split: {max_records: 5}", "type: csv, sort_order: [k]",
            "type: xlsx"})
    void aCarriedFieldThatOneOutputCannotHoldFailsTheGroupForAll(String format) {
        String source = "- {type: source, name: a, config: {type: json, %s, schema: [{name: k, type: string}]}}\n"
                .formatted(KEYED);
        Job job = continuing(source, node("output", "feed", "a", "type: json, options: {format: ndjson}"),
                node("output", "sheet", "a", format));

        Outcome outcome = run(job.input("a", """
                {"k":"x","seen":1}
                {"k":"y"}
                {"k":"x","odd":[{"a":1}]}
                """));

        assertThat(rejectsOf(outcome)).containsExactly("feed correlated 1", "sheet unwritable_record 3");
        assertThat(outcome.text("feed")).isEqualTo("{\"k\":\"y\"}\n");
    }

    @Test
    void aRecordThatTheOrderDropsIsNotRejected() {
        Outcome outcome = run(continuing(source("a", KEYED), transform("t", "a", "emit m = if n > 1 then n else null"),
                node("output", "out", "t", "type: csv, sort_order: [{field: m, null_order: drop}]"))
                .input("a", "k,n\nx,1\nx,2\nx,bad\n"));

        assertThat(rejectsOf(outcome)).containsExactly("a type_coercion_failure 3", "out correlated 2");
    }

    @Test
    void aTotalThatFailsBringsDownTheRecordsThatItSums() {
        Outcome outcome = run(continuing(source("a", KEYED),
                node("aggregate", "sums", "a", "group_by: [k], cxl: 'emit share = 6 / sum(n)'"),
                csv("totals", "sums"), csv("lines", "a")).input("a", "k,n\nx,1\ny,2\nx,-1\n"));

        assertThat(rejectsOf(outcome))
                .containsExactly("sums aggregate_finalize 0", "lines correlated 1", "lines correlated 3");
        assertThat(outcome.text("lines")).isEqualTo("k,n\ny,2\n");
    }

    @Test
    void aTotalAcrossTheKeyThatFailsLaterIsOneRejectAndReachesNoOutput() {
        Outcome outcome = run(continuing(source("a", KEYED),
                node("aggregate", "sums", "a", "group_by: [n], cxl: 'emit rows = count()'"),
                transform("left", "sums", "filter 6 / n > 0"), transform("right", "sums", "filter 7 / n > 0"),
                csv("one", "left"), csv("other", "right"), csv("totals", "sums"), csv("lines", "a"))
                .input("a", "k,n\nx,0\nx,2\ny,2\n"));

        assertThat(rejectsOf(outcome)).containsExactly("left type_coercion_failure 0");
        assertThat(outcome.text("totals")).isEqualTo("n,rows\n2,2\n");
        assertThat(outcome.text("lines")).isEqualTo("k,n\nx,0\nx,2\ny,2\n");
    }

    @Test
    void aTotalAcrossTheKeyDoesNotTieTogetherThoseThatLookItUp() {
        Outcome outcome = run(continuing(source("a", KEYED),
                node("aggregate", "sums", "a", "group_by: [], cxl: 'emit total = sum(n)'"),
                node("combine", "joined", "{l: a, r: sums}",
                        "where: l.n <= r.total, propagate_ck: all, cxl: 'emit n = l.n emit total = r.total'"),
                transform("checked", "joined", "filter 6 / n > 0"), csv("out", "checked"))
                .input("a", "k,n\nx,0\ny,2\n"));

        assertThat(outcome.text("out")).isEqualTo("n,total\n2,2\n");
    }

    @Test
    void aRecordThatNoTotalCountsWithholdsNone() {
        Outcome outcome = run(continuing(source("a", KEYED),
                node("aggregate", "sums", "a", "group_by: [k], cxl: 'emit total = sum(6 / n)'"),
                csv("totals", "sums")).input("a", "k,n\n,0\n,2\n"));

        assertThat(outcome.text("totals")).isEqualTo("k,total\n,3\n");
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', textBlock = """
            driver         | first   | 2;3
            all            | first   | 3
            all            | all     | 3
            all            | collect |
            driver         | collect | 2;3
            {named: [k]}   | first   | 2;3
            {named: [lot]} | first   | 1;3
            """)
    void aJoinedRowBelongsToTheGroupsThatPropagate(String propagation, String match, String written) {
        String lots = "- {type: source, name: b, config: {type: csv, correlation_key: lot, "
                + "schema: [{name: lot, type: string}, {name: n, type: int}]}}\n";
        String combine = node("combine", "j", "{a: a, b: b}", "where: a.n == b.n, propagate_ck: %s, match: %s%s"
                .formatted(propagation, match, match.equals("collect") ? "" : ", cxl: 'emit n = a.n'"));
        Job job = continuing(source("a", KEYED), lots, combine,
                node("output", "out", "j", "type: csv, mapping: [n], include_unmapped: false, include_header: false"));

        Outcome outcome = run(job.input("a", "k,n\nx,1\nx,bad\ny,2\nz,3\n")
                .input("b", "lot,n\np,1\nq,2\nq,bad\nr,3\nq,3\n"));

        assertThat(String.join(";", outcome.text("out").lines().toList())).isEqualTo(written == null ? "" : written);
    }

    @Test
    void aCombineFindsNoMatchInAGroupThatFailedUpstream() {
        Outcome outcome = run(continuing(source("heads", "dlq_granularity: record"), source("a", KEYED),
                node("combine", "j", "{h: heads, l: a}",
                        "where: h.k == l.k, match: all, on_miss: skip, cxl: 'emit k = h.k emit n = l.n'"),
                csv("out", "j")).input("heads", "k,n\nx,0\ny,0\n").input("a", "k,n\nx,1\nx,bad\ny,2\n"));

        assertThat(outcome.text("out")).isEqualTo("k,n\ny,2\n");
        assertThat(rejectsOf(outcome)).containsExactly("a type_coercion_failure 2", "j correlated 1");
    }

    @Test
    void aRowOfASelfJoinIsInBothGroups() {
        Outcome outcome = run(continuing(source("a", KEYED),
                node("combine", "j", "{l: a, r: a}", "where: l.n + 1 == r.n, on_miss: skip, propagate_ck: all, "
                        + "cxl: 'emit n = l.n'"),
                csv("out", "j")).input("a", "k,n\nw,0\nx,1\ny,2\ny,bad\nz,3\n"));

        assertThat(outcome.text("out")).isEqualTo("n\n0\n");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            t      | include_unmapped: true                 | k,n,$ck.k,m,extra;X,1,x,2,e;Y,1,y,2,e
            t      | include_unmapped: false                | k,$ck.k,m;X,x,2;Y,y,2
            t      | include_unmapped: true, mapping: [m]   | m,$ck.k,k,n,extra;2,x,X,1,e;2,y,Y,1,e
            by_key | include_unmapped: false                | k,total,$ck.k;X,1,x;Y,1,y
            across | include_unmapped: false                | n,total,$ck.aggregate.across;1,2,0
            """)
    void writesTheKeysAsRead(String input, String fields, String expected) {
        String nodes = pipeline(source("a", KEYED),
                node("transform", "t", "a", "cxl: \"emit k = k.upper()\\nemit m = n + 1\""),
                node("aggregate", "by_key", "t", "group_by: [k], cxl: 'emit total = sum(n)'"),
                node("aggregate", "across", "t", "group_by: [n], cxl: 'emit total = sum(n)'"),
                node("output", "out", input, "type: csv, include_correlation_keys: true, " + fields));
        for (String strategy : List.of("fail_fast", "continue")) {
            Job job = Job.of(nodes + "error_handling: {strategy: " + strategy + "}");

            Outcome outcome = run(job.input("a", "k,n,extra\nx,1,e\ny,1,e\n"));

            assertThat(outcome.text("out").lines()).containsExactly(expected.split(";", -1));
        }
    }

    @Test
    void aGroupSpansFilesAndFailsTheJobIfTooLargeUnderFailFast() {
        Job job = Job.of(pipeline(source("a", KEYED), csv("out", "a")) + "error_handling: {max_group_buffer: 2}");

        JobError error = job.input("a/1.csv", "k,n\ny,1\nx,1\n").input("a/2.csv", "k,n\nx,1\nx,1\n").run().error();

        assertThat(error).extracting(JobError::code, JobError::file, JobError::row)
                .containsExactly("group_size_exceeded", "1.csv", 2L);
    }

    @Test
    void farMoreGroupsFailThanMemoryHolds() {
        Job job = continuing(source("a", KEYED), csv("out", "a"))
                .input("a", lines("k,n", 9000, row -> "k" + row % 3000 + "," + (row <= 2000 ? "bad" : row)));

        Outcome outcome = run(job);

        assertThat(outcome.report().records()).isEqualTo(new JobReport.Records(9000, 3000, 6000));
    }

    @Test
    void explainShowsWhereRecordsWaitAndOnlyThere() {
        Job job = continuing(source("a", KEYED), numbers("b"), transform("t", "a", "emit m = n"), csv("held", "t"),
                csv("free", "b"));

        assertThat(Explanation.of(job.plan()).nodes())
                .filteredOn(node -> node.mode() == Explanation.Mode.BLOCKING)
                .extracting(Explanation.Node::name)
                .containsExactly("a", "held");
        assertThat(job.plan().node("b").schema().size()).isOne();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            correlation_key: kk                           | out.csv             | `kk`, which is not a column
            correlation_key: [k, k]                       | out.csv             | `k` twice
            correlation_key: k, dlq_granularity: document | out.csv             | `correlation_key`
            dlq_granularity: document                     | "{source_file}.csv" | `{source_file}`
            """)
    void refuses(String grouping, String path, String message) {
        Job job = continuing(source("a", grouping), node("output", "out", "a", "type: csv, path: " + path));

        assertThat(job.compile()).isInstanceOf(Compilation.Refused.class);
        assertThat(job.compile().diagnostics()).extracting(Diagnostic::message).singleElement().asString()
                .contains(message);
    }
}
