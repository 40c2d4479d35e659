package dev.clinker.engine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import dev.clinker.testing.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DistinctTest {
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String COUNTER = "declares: [{name: kept, scope: pipeline, type: int, default: 0}], ";

    @Property(tries = 15, seed = "1")
    void agreesWithSets(@ForAll long seed) {
        Random random = new Random(seed);
        List<Integer> numbers = random.ints(1500, 0, 300 + random.nextInt(2000)).boxed().toList();
        String cxl = "filter n % 7 != 0 distinct by n emit m = 60 / (n % 11) trace 'seen' let half = n / 2 "
                + "distinct by half emit $pipeline.kept = $pipeline.kept + 1 emit place = $pipeline.kept";
        Set<Integer> seen = new HashSet<>();
        Set<Integer> halves = new HashSet<>();
        StringBuilder expected = new StringBuilder("n,m,place\n");
        List<Integer> rejected = new ArrayList<>();
        for (int n : numbers) {
            if (n % 7 == 0 || !seen.add(n)) {
                continue;
            }
            if (n % 11 == 0) {
                rejected.add(n);
            } else if (halves.add(n / 2)) {
                expected.append("%s,%s,%s\n".formatted(n, 60 / (n % 11), halves.size()));
            }
        }
        Job job = Job.of(pipeline(numbers("a"), node("transform", "t", "a", COUNTER + "cxl: \"" + cxl + "\""),
                csv("out", "t")) + CONTINUE).input("a", lines("n", numbers.size(), row -> numbers.get(row - 1)));

        Outcome outcome = job.runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo(expected.toString());
        assertThat(outcome.rejects()).extracting(reject -> reject.get("record").get("n").asInt()).isEqualTo(rejected);
        assertThat(outcome.counts("t").spilledBytes()).isZero();
        assertThat(job.memory(Job.TINY_MEMORY).run().counts("t").spilledBytes()).isPositive();
    }

    @Test
    void rejectsAboveAndBelowItComeInOneOrderWhateverTheMemory() {
        String yaml = pipeline(numbers("a"), transform("above", "a", "emit x = 1 / (n % 97)"),
                transform("t", "above", "distinct by n emit y = 1 / (n % 89)"),
                transform("below", "t", "emit z = 1 / (n % 83)"), csv("out", "below"));

        Outcome outcome = Job.of(yaml + CONTINUE).input("a", lines("n", 1000, n -> n % 101 == 0 ? "x" : n))
                .runAtAnyMemory();

        assertThat(outcome.rejects()).hasSize(9 + 10 + 11 + 12);
    }

    @Test
    void worksUnderAWindowAndGivesWayToASort() {
        String yaml = pipeline(numbers("a"),
                node("transform", "t", "a", "analytic_window: {group_by: []}, "
                        + "cxl: 'let k = $window.lead(1).n distinct by k emit next = k'"),
                node("output", "out", "t", "type: csv, sort_order: [next]"));

        Outcome outcome = Job.of(yaml).input("a", lines("n", 1201, n -> n % 600)).runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo(lines("n,next", 600, n -> (n + 598) % 600 + "," + (n - 1)) + "1,\n");
    }

    @Test
    void aKeyMayDependOnEarlierVerdicts() {
        Job job = counting("let k = n - $pipeline.kept / 2 distinct by k emit $pipeline.kept = $pipeline.kept + 1 "
                + "let third = n / 3 distinct by third");
        Set<Integer> keys = new HashSet<>();
        Set<Integer> thirds = new HashSet<>();
        StringBuilder expected = new StringBuilder("n\n");
        for (int n = 1; n <= 1000; n++) {
            if (keys.add(n - keys.size() / 2) && thirds.add(n / 3)) {
                expected.append(n).append('\n');
            }
        }

        assertThat(job.runAtAnyMemory().text("out")).isEqualTo(expected.toString());
    }

    @Test
    void keysThatFollowAVariableMustFitInMemory() {
        Job job = counting("let k = \"x\".repeat(200).concat(n + $pipeline.kept) distinct by k");

        assertThat(job.memory(Job.TINY_MEMORY).run().error().message()).contains("`distinct`", "job-memory");
    }

    @Test
    void aFilterBeforeItMayCountWhatItKept() {
        Job job = counting("filter $pipeline.kept < 400 let half = (n + 1) / 2 distinct by half "
                + "emit $pipeline.kept = $pipeline.kept + 1");

        assertThat(job.runAtAnyMemory().text("out")).isEqualTo(lines("n", 400, n -> 2 * n - 1));
    }

    @Test
    void aFailureAfterItTakesBackAVariableWrittenBeforeIt() {
        Job job = counting("emit $pipeline.kept = $pipeline.kept + 1 let k = $pipeline.kept distinct by k "
                + "filter 1000 / (n - 900) != 0");

        // The record after the failed one brings the same key again.
        assertThat(job.runAtAnyMemory().text("out")).isEqualTo(lines("n", 998, n -> n < 900 ? n : n + 2));
    }

    private static Job counting(String cxl) {
        String transform = node("transform", "t", "a", COUNTER + "cxl: '" + cxl + "'");
        return Job.of(pipeline(numbers("a"), transform, csv("out", "t")) + CONTINUE)
                .input("a", lines("n", 1000, n -> n));
    }

    @Test
    void comparesCarriedFieldsByNameInAnyMemory() {
        String yaml = Nodes.pipeline(Nodes.numbers("a"), Nodes.transform("t", "a", "distinct"), Nodes.csv("out", "t"));
        String first = Nodes.lines("n,ref,note", 3000, n -> "1,r" + n + ",x");

        Outcome outcome = Job.of(yaml).memory(Job.TINY_MEMORY).input("a/1", first)
                .input("a/2", Nodes.lines("note,n,ref", 3001, n -> "x,1,r" + n)).run();

        assertThat(outcome.text("out")).isEqualTo(first + "1,r3001,x\n");
    }
}
