package dev.clinker.engine.aggregate;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import dev.clinker.testing.Sales;
import java.sql.SQLException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The functions that need every value of a group, or pick one of its records. */
class WholeGroupFunctionsTest {
    private static final int LARGE = 20_000;

    @Property(tries = 12, seed = "1")
    void agreeWithDuckDb(@ForAll long seed) throws SQLException {
        Sales sales = new Sales(seed);
        String keys = sales.pick(List.of("shop", "item", "shop, item", "all"));
        String p = sales.pick(List.of("0", "0.25", "0.9", "0.37", "1"));

        Outcome outcome = sales.run(pipeline(Sales.SOURCE, transform("t", "sales", "emit all = 1"),
                node("aggregate", "g", "t", """
                        group_by: [%s], cxl: 'emit a = count_distinct(price) emit b = count_distinct(item) \
                        emit c = median(qty) emit d = percentile(price, %s).round(4) emit e = first(qty) \
                        emit f = last(price) emit g = min_by(qty, price) emit h = max_by(id, item) \
                        emit i = join(item, "+")'""".formatted(keys, p)), csv("out", "g")));

        assertThat(withoutTrailingZeros(outcome.text("out"))).isEqualTo(withoutTrailingZeros(sales.queryDuckDb("""
                select %1$s, count(distinct price) a, count(distinct item) b, quantile_cont(qty, 0.5) c,
                  quantile_cont(price::double, %2$s)::decimal(18, 4) d, first(qty order by id) e,
                  last(price order by id) f, first(qty order by price, id) filter (price is not null) g,
                  first(id order by item desc, id) h, string_agg(item, '+' order by id) i
                from (select *, 1 "all" from sales) group by %1$s order by min(id)
                """.formatted(keys.replace("all", "\"all\""), p))));
    }

    /** The numbers are 1 to 20,000, out of order. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count_distinct(n)                                   | 20000
            count_distinct(n % 7)                               | 7
            count_distinct((n / 2).to_string())                 | 10001
            median(n)                                           | 10000.5
            median(n % 2)                                       | 0.5
            percentile(-n.to_decimal() * 0.01, 0.9)             | -20.009
            percentile(n.to_float() * 0.25, 0.25)               | 1250.1875
            median(if n == 1 then n * 0.5 else n)               | 10000.5
            """)
    void aGroupMayBeLargerThanMemory(String call, String expected) {
        String input = lines("n", LARGE, n -> n * 7919 % LARGE + 1);
        String yaml = pipeline(numbers("a"),
                node("aggregate", "g", "a", "group_by: [], cxl: 'emit v = %s'".formatted(call)),
                csv("out", "g"),
                node("cull", "c", "a",
                        "partition_by: [], removed_to: gone, rules: [{name: r, drop_group_when: '%s == %s'}]"
                                .formatted(call, expected)),
                csv("kept", "c"),
                node("check", "k", "{a: a}", "rules: [{name: r, check: '%s == %s'}]".formatted(call, expected)));

        for (long memory : new long[]{64 << 20, 64 << 10}) {
            Outcome outcome = Job.of(yaml).memory(memory).input("a", input).run();

            assertThat(outcome.text("out")).isEqualTo("v\n" + expected + "\n");
            assertThat(outcome.text("kept")).isEqualTo("n\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            median(if n == 1 then d[0] else d[1]) | decimals with floats
            min_by(n, if n == 1 then "a" else n)  | cannot compare
            """)
    void valuesThatDoNotGoTogetherFailTheGroup(String call, String message) {
        String yaml = pipeline(numbers("a"), transform("t", "a", "emit d = [n.to_decimal(), n.to_float()]"),
                node("aggregate", "g", "t", "group_by: [], cxl: 'emit v = %s'"
                        .formatted(call)),
                csv("out", "g"));

        assertThat(Job.of(yaml).input("a", lines("n", 3000, n -> n)).runAtAnyMemory().error().message())
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            percentile(n, 90)  | constant from 0 to 1
            percentile(n, n)   | constant from 0 to 1
            join(n, "+")       | an argument of `join`
            min_by(n, [n])     | have an order
            count(distinct n)  | count_distinct(x)
            string_agg(n, "+") | did you mean `join`
            """)
    void isRefused(String call, String message) {
        String yaml = pipeline(numbers("a"),
                node("aggregate", "g", "a", "group_by: [], cxl: 'emit v = %s'".formatted(call)),
                csv("out", "g"));

        assertThat(Job.of(yaml).compile().diagnostics()).singleElement()
                .extracting(found -> found.message() + " " + found.help()).asString().contains(message);
    }

    /** DuckDB's decimals have one scale for a column. */
    private static String withoutTrailingZeros(String csv) {
        return csv.replaceAll("(\\.\\d*?)0+\\b", "$1").replace(".,", ",");
    }
}
