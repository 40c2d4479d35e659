package dev.clinker.engine.flow;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.merge;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An ordered branch that fills its lane has every other branch's buffers committed, though they are sealed. */
class EarlyCommitTest {
    private static final int COUNT = 3000;
    private static final String NUMBERS = lines("n", COUNT, n -> n);
    private static final String FILLING = transform("wide", "a", "distinct by n emit s = 'x'.repeat(4000)")
            + csv("filled", "wide");

    @Test
    void aSpoolTakesEachRowOnce() {
        assertThat(beside(merge("beside", "a", "copy") + transform("copy", "a", "emit n = n")))
                .isEqualTo(NUMBERS + NUMBERS.substring("n\n".length()));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            aggregate | a            | group_by: [n], cxl: 'emit n = sum(n)'
            transform | a            | analytic_window: {group_by: [n]}, cxl: 'emit n = $window.sum(n)'
            reshape   | a            | partition_by: [n], rules: []
            combine   | {l: a, r: a} | where: l.n == r.n, match: all, cxl: emit n = r.n
            """)
    void aBlockingNodeTakesEachRowOnce(String type, String input, String config) {
        assertThat(beside(node(type, "beside", input, config))).isEqualTo(NUMBERS);
    }

    private static String beside(String nodes) {
        return Job.of(pipeline(numbers("a"), FILLING, nodes, csv("out", "beside"))).input("a", NUMBERS)
                .runAtAnyMemory().text("out");
    }
}
