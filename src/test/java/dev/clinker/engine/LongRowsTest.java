package dev.clinker.engine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.testing.Job;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under these limits a row may have 2 MiB of text, and the programs of a stage may hold 8 MiB. */
class LongRowsTest {
    private static final String LONG = transform("t0", "a", "emit s = 'x'.repeat(n) emit x = '' emit y = ''");

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            transform | cxl: 'emit x = s emit y = s'
            transform | analytic_window: {group_by: []}, \
                        cxl: 'filter $window.min(s) < ($window.lag(1).s ?? $window.max(s))'
            aggregate | group_by: [s], cxl: 'emit same = min(s) == max(s)'
            aggregate | group_by: [s], cxl: 'emit x = s emit y = s'
            reshape   | partition_by: [], rules: [{name: r, when: 'true', mutate: {set: {x: s, y: s}}}]
            output    | type: csv, mapping: {one: s, two: s, three: s}
            cull      | partition_by: [s], removed_to: gone, rules: [{name: r, drop_group_when: min(s) < max(s)}]
            """)
    void aRecordCannotGrowWithoutBound(String type, String config) {
        String yaml = pipeline(numbers("a"), LONG, node(type, "grows", "t0", config),
                csv("out", type.equals("output") ? "a" : "grows"));

        job(yaml, 690_000).run().succeeded();
        JobError error = job(yaml, 700_000).run().error();

        assertThat(error.message()).contains("`grows`", "more than 2097152 bytes", "clinker.limits.job-memory");
    }

    @Test
    void aJoinedRowCannotGrowWithoutBound() {
        String config = "where: l.n == r.n, cxl: 'emit x = l.s emit y = r.s emit z = l.s'";
        String yaml = pipeline(numbers("a"), LONG, node("combine", "grows", "{l: t0, r: t0}", config),
                csv("out", "grows"));

        job(yaml, 690_000).run().succeeded();

        assertThat(job(yaml, 700_000).run().error().message()).contains("`grows`", "more than 2097152 bytes");
    }

    @Test
    void aChainCannotHoldAnyNumberOfCopies() {
        String chain = IntStream.rangeClosed(1, 9)
                .mapToObj(i -> transform("t" + i, "t" + (i - 1), "emit s = s + 'y'"))
                .collect(Collectors.joining());
        String yaml = pipeline(numbers("a"), LONG, chain, csv("out", "t9"));

        job(yaml, 830_000).run().succeeded();
        JobError error = job(yaml, 840_000).run().error();

        assertThat(error.message()).contains("`t9`", "more than 8388608 bytes", "clinker.limits.job-memory");
    }

    @Test
    void branchesCannotHoldAnyNumberOfCopiesEither() {
        String branches = IntStream.rangeClosed(1, 9)
                .mapToObj(i -> node("aggregate", "g" + i, "t0", "group_by: [], cxl: 'emit c = count(s + s)'")
                        + csv("out" + i, "g" + i))
                .collect(Collectors.joining());
        String yaml = pipeline(numbers("a"), LONG, branches);

        job(yaml, 440_000).run().succeeded();

        assertThat(job(yaml, 450_000).run().error().message()).contains("`g9`", "more than 8388608 bytes");
    }

    private static Job job(String yaml, int length) {
        return Job.of(yaml).memory(16 << 20).recordSize(1 << 20).input("a", "n\n" + length + "\n" + length + "\n");
    }
}
