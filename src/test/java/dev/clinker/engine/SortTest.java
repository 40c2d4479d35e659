package dev.clinker.engine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import dev.clinker.testing.Sales;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortTest {
    @Property(tries = 20, seed = "7")
    void aLimitKeepsTheFirstRowsOfTheOrder(@ForAll long seed) throws SQLException {
        Sales sales = new Sales(seed);
        Sales.Order order = sales.randomOrder();
        int limit = sales.pick(List.of(0, 1, 7, 100, 1000));

        Outcome outcome = sales.run(pipeline(Sales.SOURCE,
                node("output", "top", "sales", "type: csv, limit: %s, sort_order: %s".formatted(limit, order.yaml())),
                node("output", "head", "sales", "type: csv, limit: " + limit)));

        String query = "select * from sales order by %s fetch first " + limit + " rows only";
        assertThat(outcome.text("top")).isEqualTo(sales.query(query.formatted(order.sql() + ", id")));
        assertThat(outcome.text("head")).isEqualTo(sales.query(query.formatted("id")));
        assertThat(List.of(outcome.counts("top"), outcome.counts("head"))).extracting(NodeCounts::dropped)
                .containsOnly((long) Math.max(0, sales.rows().size() - limit));
    }

    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String LOOSE = "- {type: source, name: a, config: {type: json, "
            + "schema: [{name: k, type: any}]}}\n";

    @Property(tries = 25, seed = "1")
    void outputsAndSourcesSortAsSqlDoes(@ForAll long seed) throws SQLException {
        Sales sales = new Sales(seed);
        Sales.Order order = sales.randomOrder();
        String sorted = "sort_order: " + order.yaml();
        String expected = sales.query("select * from sales order by " + order.sql() + ", id");

        Outcome outputs = sales.run(pipeline(Sales.SOURCE,
                node("output", "encoded", "sales", "type: csv, " + sorted),
                node("output", "rows", "sales", "type: csv, split: {max_records: 1000}, " + sorted)));
        Outcome source = sales.run(pipeline(Sales.SOURCE + "    " + sorted + "\n", csv("out", "sales")));

        assertThat(List.of(outputs.text("encoded"), outputs.text("rows"), source.text("out"))).containsOnly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1, null, 2.5, "x" | both int and string values | 4
            true, 1           | both bool and int values   | 2
            null, [1]         | array values               | 2
            """)
    void valuesWithNoOrderFailTheJobUnderAnyStrategy(String values, String cause, long row) {
        String input = Stream.of(values.split(", ", -1)).map(value -> "{\"k\":" + value + "}").toList().toString();

        JobError error = Job.of(pipeline(LOOSE, node("output", "out", "a", "type: json, sort_order: [k]")) + CONTINUE)
                .input("a", input).runAtAnyMemory().error();

        assertThat(error.message()).contains("cannot sort by `k`", cause);
        assertThat(error.row()).isEqualTo(row);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", split: {max_records: 1000}", ", path: '{source_file}.csv'"})
    void aWritersRejectsKeepInputOrder(String more) {
        String yaml = pipeline(numbers("a"),
                transform("t", "a", "emit v = if n % 20 == 0 then {'k': n} else n"),
                node("output", "out", "t", "type: csv, sort_order: [{field: n, order: desc}]" + more));
        String input = lines("n", 70, n -> n);

        Outcome outcome = Job.of(yaml + CONTINUE).input("a", input).runAtAnyMemory();

        assertThat(outcome.rejects()).extracting(reject -> reject.get("record").toString())
                .containsExactly("{\"n\":20,\"v\":{\"k\":20}}", "{\"n\":40,\"v\":{\"k\":40}}",
                        "{\"n\":60,\"v\":{\"k\":60}}");
        assertThat(outcome.text("out")).startsWith("n,v\n70,70\n69,69\n");
        assertThat(outcome.counts("out").out()).isEqualTo(67);
        assertThat(Job.of(yaml).input("a", input).runAtAnyMemory().error().row()).isEqualTo(20);
    }

    @Test
    void eachInputFileIsSortedByItself() {
        Outcome outcome = Job.of(pipeline(numbers("a"),
                node("output", "out", "a", "type: csv, path: '{source_file}.csv', sort_order: [n]")))
                .input("a/x.csv", "n\n4\n2\n").input("a/y.csv", "n\n3\n1\n").runAtAnyMemory();

        assertThat(List.of(outcome.text("x.csv"), outcome.text("y.csv"))).containsExactly("n\n2\n4\n", "n\n1\n3\n");
    }

    @Test
    void aDroppedRecordDoesNotWidenTheHeader() {
        Outcome outcome = Job.of(pipeline(LOOSE,
                node("output", "out", "a", "type: csv, sort_order: [{field: k, null_order: drop}]")))
                .input("a", "[{\"k\":2.5,\"x\":1},{\"k\":null,\"y\":2},{\"k\":2}]").runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo("k,x\n2,\n2.5,1\n");
        assertThat(outcome.counts("out").dropped()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"warn", "error"})
    void aDeclaredOrderThatHoldsSpillsNothingAndRejectsOnce(String onUnsorted) {
        Outcome outcome = Job.of(declared(onUnsorted) + CONTINUE).memory(Job.TINY_MEMORY)
                .input("a", lines("n", 2000, n -> n == 7 ? "x" : n / 2)).run().succeeded();

        assertThat(outcome.counts("a")).isEqualTo(new JobReport.NodeCounts("a", 2000, 1999, 0, 1, 0));
        assertThat(outcome.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8, 9, 300})
    void theFirstRecordOutOfOrderIsNamedWhereverChunksAreCut(int row) {
        String input = lines("n", 300, n -> n == row ? 0 : n);

        assertThat(Job.of(declared("error")).input("a", input).runAtAnyMemory().error().row()).isEqualTo(row);
        assertThat(Job.of(declared("warn")).input("a", input).runAtAnyMemory().warnings()).singleElement()
                .asString().contains("row " + row + " is out of the declared `sort_order` (`n`)");
    }

    private static String declared(String onUnsorted) {
        return pipeline(numbers("a").replace("type: csv", "type: csv, sort_order: [n], on_unsorted: " + onUnsorted),
                csv("out", "a"));
    }
}
