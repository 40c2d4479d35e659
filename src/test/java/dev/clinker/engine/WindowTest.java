package dev.clinker.engine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.FileText;
import dev.clinker.engine.job.JobError;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import dev.clinker.testing.Sales;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class WindowTest {
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String WHOLE = "(ordered rows between unbounded preceding and unbounded following)";

    /** Each call, and its SQL. The window {@code tied} lacks the tie-break by input order that {@code ordered} has. */
    private static final List<Map.Entry<String, String>> CALLS = List.of(
            Map.entry("row_number()", "row_number() over ordered"),
            Map.entry("rank()", "rank() over tied"),
            Map.entry("dense_rank()", "dense_rank() over tied"),
            Map.entry("count()", "count(*) over " + WHOLE),
            Map.entry("sum(price)", "sum(price) over " + WHOLE),
            Map.entry("sum(qty)", "cast(sum(qty) over " + WHOLE + " as int)"),
            Map.entry("cumulative_sum(price)", "sum(price) over (ordered rows unbounded preceding)"),
            Map.entry("min(item)", "min(item) over " + WHOLE),
            Map.entry("max(price)", "max(price) over " + WHOLE),
            Map.entry("first().qty", "first_value(qty) over " + WHOLE),
            Map.entry("last_value(qty + gap)", "last_value(qty + gap) over " + WHOLE),
            Map.entry("lag().item", "lag(item) over ordered"),
            Map.entry("lead(17).price", "lead(price, 17) over ordered"),
            Map.entry("lag(gap).id", "lag(id, gap) over ordered"),
            Map.entry("lead(gap).qty", "lead(qty, gap) over ordered"),
            Map.entry("any(gap > 37)", "bool_or(gap > 37) over " + WHOLE),
            Map.entry("every(gap > 1)", "bool_and(gap > 1) over " + WHOLE),
            Map.entry("collect(qty).length()", "count(qty) over " + WHOLE),
            Map.entry("distinct(qty).length()", "count(distinct qty) over " + WHOLE));

    @Property(tries = 20, seed = "1")
    void agreesWithSql(@ForAll long seed) throws SQLException {
        Sales sales = new Sales(seed);
        Sales.Order order = sales.randomOrder();
        String keys = sales.pick(List.of("", "shop", "shop, item", "price", "id"));
        StringBuilder cxl = new StringBuilder();
        StringBuilder select = new StringBuilder("select *");
        for (int i = 0; i < CALLS.size(); i++) {
            String call = CALLS.get(i).getKey();
            cxl.append(" emit c%s = $window.%s%s".formatted(i, call, call.equals("sum(qty)") ? ".to_int()" : ""));
            select.append(", %s as c%s".formatted(CALLS.get(i).getValue(), i));
        }
        String tied = (keys.isEmpty() ? "" : "partition by " + keys) + " order by " + order.sql();

        Outcome outcome = sales.run(pipeline(Sales.SOURCE,
                window("sales", "group_by: [%s], sort_by: %s".formatted(keys, order.yaml()), cxl.toString()),
                csv("out", "w")));

        assertThat(outcome.text("out")).isEqualTo(sales.query(
                "%s from sales window tied as (%s), ordered as (%s, id) order by id".formatted(select, tied, tied)));
    }

    @Property(tries = 12, seed = "2")
    void framesAgreeWithDuckDb(@ForAll long seed) throws SQLException {
        Sales sales = new Sales(seed);
        Sales.Order order = sales.randomOrder();
        String keys = sales.pick(List.of("", "shop", "shop, item"));
        int preceding = sales.pick(List.of(0, 1, 3, 50, 1000));
        int following = sales.pick(List.of(0, 0, 1, 7, 1000));
        String config = "group_by: [%s], sort_by: %s, frame: {preceding: %s, following: %s}"
                .formatted(keys, order.yaml(), preceding, following);

        Outcome outcome = sales.run(pipeline(Sales.SOURCE, window("sales", config, """
                emit a = $window.sum(price) emit b = $window.avg(qty) emit c = $window.min(item) \
                emit d = $window.max(qty) emit e = $window.count() emit f = $window.lag(1).id"""), csv("out", "w")));

        assertThat(outcome.text("out")).isEqualTo(sales.queryDuckDb("""
                select *, sum(price) over w a, (sum(qty) over w)::double / count(qty) over w b, min(item) over w c,
                  max(qty) over w d, count(*) over w e, lag(id) over w f
                from sales window w as (%s order by %s, id rows between %s preceding and %s following) order by id
                """.formatted(keys.isEmpty() ? "" : "partition by " + keys, order.sql(), preceding, following))
                .replace(".0,", ","));
    }

    @Test
    void aFrameMayBeLargerThanMemory() {
        String yaml = pipeline(numbers("a"), window("a", "group_by: [], frame: {preceding: 4000, following: 3000}",
                "emit v = $window.sum(n)"), csv("out", "w"));

        Outcome outcome = Job.of(yaml).memory(64 << 10).input("a", lines("n", 12_000, n -> n)).run();

        assertThat(outcome.text("out")).isEqualTo(lines("n,v", 12_000,
                n -> n + "," + LongStream.rangeClosed(Math.max(1, n - 4000), Math.min(12_000, n + 3000)).sum()));
    }

    @Test
    void aFailedArgumentFailsOnlyTheFramesThatHoldIt() {
        Outcome outcome = Job.of(pipeline(numbers("a"),
                window("a", "group_by: [], frame: {preceding: 1}", "emit v = $window.sum(6 / (n - 2))"),
                csv("out", "w")) + CONTINUE).input("a", lines("n", 5, n -> n)).runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo("n,v\n1,-6\n4,9\n5,5\n");
    }

    /** Over the numbers 1 to 4. A {@code !} stands for a reject. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $window.sum(6 / (n - 3))                              | ! ! ! !
            $window.cumulative_sum(6 / (n - 3)).to_int()          | -3 -9 ! !
            $window.first_value(6 / (n - 3))                      | -3 -3 -3 -3
            $window.last_value(6 / (n - 3))                       | 6 6 6 6
            $window.last_value(6 / (n - 4))                       | ! ! ! !
            if n < 3 then $window.count else $window.max(n / 0)   | 4 4 ! !
            $window.lag(2 - n).n                                  | null 2 ! !
            $window.lead(9223372036854775807).n                   | null null null null
            $window.lag(if n == 2 then null else 1).n             | null null 2 3
            $window.avg(n)                                        | 2.5 2.5 2.5 2.5
            $window.any(if n == 1 then null else false)           | null null null null
            $window.any(if n == 1 then null else n == 4)          | true true true true
            $window.every(if n == 1 then null else n == 4)        | false false false false
            $window.not_exists(n > 4)                             | true true true true
            $window.min(if n == 1 then "a" else n)                | ! ! ! !
            """)
    void edges(String expression, String expected) {
        Outcome outcome = Job.of(pipeline(numbers("a"), window("a", "group_by: []", "emit v = " + expression),
                node("output", "out", "w", "type: json, preserve_nulls: true")) + CONTINUE)
                .input("a", lines("n", 4, n -> n)).runAtAnyMemory();

        String[] results = new String[4];
        JsonMapper.shared().readTree(outcome.text("out"))
                .forEach(row -> results[row.get("n").asInt() - 1] = row.get("v").toString());
        outcome.rejects().forEach(reject -> results[reject.get("row").asInt() - 1] = "!");
        assertThat(String.join(" ", results)).isEqualTo(expected);
    }

    @Test
    void aFailedArgumentNamesTheRecordToBlame() {
        String yaml = pipeline(numbers("a"), window("a", "group_by: []", "emit v = $window.sum(6 / (n - 3))"),
                csv("out", "w"));

        JobError error = Job.of(yaml).input("a", lines("n", 4, n -> n)).runAtAnyMemory().error();

        assertThat(error.message()).contains("the argument of `$window.sum` fails for row 3 of `a.dat`");
        assertThat(new FileText(null, yaml).textAt(error.span())).isEqualTo("6 / (n - 3)");
    }

    @Test
    void aLargeResultIsNotCopiedForEachRow() {
        String yaml = pipeline(numbers("a"),
                window("a", "group_by: []", "emit v = $window.collect(n).length()"), csv("out", "w"));

        Outcome outcome = Job.of(yaml).memory(2 << 20).disk(4 << 20).input("a", lines("n", 20_000, n -> n)).run();

        assertThat(outcome.text("out")).endsWith("\n20000,20000\n");
        assertThat(Job.of(yaml).memory(Job.TINY_MEMORY).input("a", lines("n", 5000, n -> n)).run().error().message())
                .contains("the values that `w` collects for one group", "job-memory");
    }

    @Test
    void largeResultsThatOutgrowMemoryTogetherGoToDisk() {
        String yaml = pipeline(numbers("a"), transform("t", "a", "emit k = n % 40 emit s = 'x'.repeat(70000 + n)"),
                window("t", "group_by: [k]", "emit v = $window.max(s).length() - 70000"),
                node("output", "out", "w", "type: csv, exclude: [k, s]"));

        Outcome outcome = Job.of(yaml).memory(1 << 20).input("a", lines("n", 80, n -> n)).run();

        assertThat(outcome.text("out")).isEqualTo(lines("n,v", 80, n -> n + "," + (n > 40 ? n : n + 40)));
    }

    @Test
    void aContainerInAKeyRejectsItsRecordInItsTurn() {
        Outcome outcome = Job.of(pipeline(numbers("a"), transform("t", "a", "emit k = if n == 2 then [n] else 0"),
                window("t", "group_by: [k]", "emit v = $window.count / (n - 1)"), csv("out", "w")) + CONTINUE)
                .input("a", lines("n", 3, n -> n)).runAtAnyMemory();

        assertThat(outcome.rejects()).extracting(reject -> reject.get("record").toString())
                .containsExactly("{\"n\":1,\"k\":0}", "{\"n\":2,\"k\":[2]}");
        assertThat(outcome.text("out")).isEqualTo("n,k,v\n3,0,1\n");
    }

    private static String window(String input, String window, String cxl) {
        return node("transform", "w", input, "analytic_window: {%s}, cxl: '%s'".formatted(window, cxl));
    }
}
