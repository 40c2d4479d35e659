package dev.clinker.engine.combine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Joins whose other inputs are many times the job's memory. */
class SpilledJoinTest {
    private static final long SMALL = 256 << 10;
    private static final int COUNT = 20_000;
    /** All of 0 to {@code COUNT - 1}, in no order. */
    private static final String SHUFFLED = lines("n", COUNT, n -> n * 7919 % COUNT);
    private static final String ASCENDING = lines("n", COUNT, n -> n);

    @ParameterizedTest(name = "{0}, {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # where                                        | settings
            a.n == b.n and a.n % 5 == c.n                  | match: first
            a.n % 5 == c.n and a.n * 2 == b.n              | match: all, on_miss: skip
            a.n == b.n and b.n % 5 >= c.n                  | match: all
            a.n / 4 == b.n / 4 and a.n != b.n and a.n == c.n | match: first
            a.n / 4 == b.n / 4 and b.n % 5 == c.n          | match: first, on_miss: skip
            a.n == c.n and c.n * 1000 == b.n               | match: first
            a.n == b.n % 2 and a.n == c.n                  | match: all
            1000 / (a.n - 7) == b.n and a.n % 5 == c.n     | match: first
            """)
    void joinsALargeInputAndASmallOneAsInMemory(String where, String settings) {
        String config = "where: '%s', %s, cxl: 'emit a = a.n emit b = b.n emit c = c.n'".formatted(where, settings);
        Job job = Job.of(pipeline(numbers("a"), numbers("b"), numbers("c"),
                node("combine", "joined", "{a: a, b: b, c: c}", config), csv("out", "joined"))
                + "error_handling: {strategy: continue}\n")
                .input("a", SHUFFLED).input("b", ASCENDING).input("c", "n\n3\n1\n2\n");
        Outcome inMemory = job.run().succeeded();

        Outcome spilled = job.memory(SMALL).run();

        assertThat(inMemory.counts("joined").spilledBytes()).isZero();
        assertThat(spilled.counts("joined").spilledBytes()).isPositive();
        spilled.isSameResultAs(inMemory);
    }

    @Test
    void writesAColumnOfTheDriverToDiskOnceOrIfUnreadNever() {
        String text = "x".repeat(200);
        String wide = lines("n,read,unread", COUNT, n -> n * 7919 % COUNT + "," + text + "," + text);
        String source = """
                - {type: source, name: a, config: {type: csv, schema: [{name: n, type: int},
                   {name: read, type: string}, {name: unread, type: string}]}}
                """;
        Outcome outcome = Job.of(pipeline(source, numbers("b"),
                node("combine", "joined", "{a: a, b: b}", "where: 'a.n == b.n', cxl: 'emit n = b.n emit read = read'"),
                csv("out", "joined"))).input("a", wide).input("b", ASCENDING).memory(SMALL).run();

        assertThat(outcome.text("out")).hasLineCount(COUNT + 1).startsWith("n,read\n7919," + text + "\n");
        assertThat(outcome.counts("joined").spilledBytes()).isBetween(200L * COUNT, 2 * 200L * COUNT);
    }

    @Test
    void takesTheFirstOfAKeyThatHalfOfAllRecordsHave() {
        Outcome outcome = join("where: 'a.n == (if b.n % 2 == 0 then 0 else b.n)', match: first, cxl: 'emit b = b.n'")
                .input("a", "n\n0\n5\n4\n0\n").input("b", ASCENDING).memory(SMALL).run();

        assertThat(outcome.text("out")).isEqualTo("b\n2\n5\n\"\"\n2\n");
    }

    /** Keeping every match of the first step would write two hundred million trails. */
    @Test
    void anInnerJoinKeepsOneMatchThatNoLaterStepReads() {
        String config = "where: 'a.n % 2 == b.n % 2 and a.n >= c.n', match: first, on_miss: skip, "
                + "cxl: 'emit b = b.n emit c = c.n'";
        Outcome outcome = Job.of(pipeline(numbers("s"), node("combine", "joined", "{a: s, b: s, c: s}", config),
                csv("out", "joined"))).input("s", ASCENDING).memory(SMALL).disk(32 << 20).run();

        assertThat(outcome.text("out")).isEqualTo(lines("b,c", COUNT, n -> 2 - n % 2 + ",1"));
    }

    @Test
    void longKeysNeedNoRoomUnlessTheyAreRanges() {
        assertThat(onLongKeys("==").memory(SMALL).run().text("out")).isEqualTo("b\n3\n");
        assertThat(onLongKeys("<=").memory(8 << 20).run().text("out")).isEqualTo("b\n3\n");
        assertThat(onLongKeys("<=").memory(SMALL).run().error().message())
                .contains("`joined`", "long keys", "job-memory");
    }

    private static Job onLongKeys(String relation) {
        return join("where: '(\"x\".repeat(50000) + a.n.to_string()) " + relation
                + " (\"x\".repeat(50000) + b.n.to_string())', match: first, cxl: 'emit b = b.n'")
                .input("a", "n\n3\n").input("b", lines("n", 40, n -> n));
    }

    @Test
    void tracesAKeyOnce() {
        Outcome outcome = join("where: 'a.n.debug(\"key\") == b.n', cxl: 'emit b = b.n'")
                .input("a", "n\n9\n8\n").input("b", ASCENDING).memory(SMALL).run();

        assertThat(outcome.warnings()).containsExactly("`joined`: key: 9", "`joined`: key: 8");
    }

    private static Job join(String config) {
        return Job.of(pipeline(numbers("a"), numbers("b"), node("combine", "joined", "{a: a, b: b}", config),
                csv("out", "joined")));
    }
}
