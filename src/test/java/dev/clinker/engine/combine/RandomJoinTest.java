package dev.clinker.engine.combine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random joins give what an SQL engine gives, and the same whether they stream or spill. */
class RandomJoinTest {
    private static final long ROOMY = 64 << 20;
    private static final List<Long> MEMORIES = List.of(ROOMY, Job.TINY_MEMORY, Job.TINY_MEMORY / 4);

    static Stream<Arguments> seeds() {
        return Stream.of(RandomJoin.Shape.values())
                .flatMap(shape -> IntStream.range(0, 72).mapToObj(seed -> Arguments.of(shape, seed)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithH2(RandomJoin.Shape shape, int seed) throws SQLException {
        String match = RandomJoin.MATCHES.get(seed % 3);
        String onMiss = RandomJoin.MISSES.get(seed / 3 % 3);
        RandomJoin join = join(shape, seed, match);
        List<List<String>> rows = narrowed(join.query(onMiss.equals("skip")), match);
        Optional<List<String>> padded = rows.stream().filter(row -> row.contains("")).findFirst();
        String strategy = seed / 18 % 2 == 0 ? "continue" : "fail_fast";

        for (long memory : MEMORIES) {
            Outcome outcome = join.job(match, onMiss, "", strategy).memory(memory).run();

            if (onMiss.equals("error") && padded.isPresent()) {
                assertThat(outcome.error().row()).as(join.where()).isEqualTo(Long.valueOf(padded.get().getFirst()));
            } else {
                assertThat(outcome.text("out").lines().skip(1)).as("%s in %s bytes", join.where(), memory)
                        .isEqualTo(rows.stream().map(row -> String.join(",", row)).toList());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void failsAndFiltersAlikeInAnyMemory(RandomJoin.Shape shape, int seed) {
        String match = RandomJoin.MATCHES.get(seed % 3);
        RandomJoin join = join(shape, seed + 1000, match);
        join.addFailingTerm();
        String filter = "filter 100 / ((b.y ?? 0) - 20) != 10";
        Job job = join.job(match, RandomJoin.MISSES.get(seed / 3 % 2), filter, "continue");
        Outcome expected = job.memory(ROOMY).run();

        job.runOnCluster(6, seed % 3 * 300L).endsAs(expected, "on a cluster, where " + join.where());
        Outcome spilled = job.memory(MEMORIES.get(1 + seed % 2)).run();

        assertThat(spilled.text("out")).as(join.where()).isEqualTo(expected.text("out"));
        assertThat(spilled.rejectLog()).isEqualTo(expected.rejectLog());
        assertThat(spilled.counts("joined")).usingRecursiveComparison().ignoringFields("spilledBytes")
                .isEqualTo(expected.counts("joined"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void findsTheSameDisagreementsInAnyMemory(RandomJoin.Shape shape, int seed) throws SQLException {
        RandomJoin join = join(shape, seed + 2000, "one");
        String onMiss = RandomJoin.MISSES.get(seed % 2);
        List<List<String>> all = join.query(onMiss.equals("skip"));
        List<String> single = all.stream()
                .filter(row -> all.stream().filter(other -> other.getFirst().equals(row.getFirst())).count() == 1)
                .map(row -> String.join(",", row))
                .toList();
        Job job = join.job("one", onMiss, "", "continue");

        Outcome roomy = job.memory(ROOMY).run();
        job.runOnCluster(6, seed % 3 * 300L).endsAs(roomy, "on a cluster, where " + join.where());
        Outcome spilled = job.memory(MEMORIES.get(1 + seed / 2 % 2)).run();

        assertThat(roomy.text("out").lines().skip(1)).as(join.where()).isEqualTo(single);
        assertThat(spilled.text("out")).isEqualTo(roomy.text("out"));
        assertThat(spilled.rejectLog()).isEqualTo(roomy.rejectLog());
    }

    private static RandomJoin join(RandomJoin.Shape shape, int seed, String match) {
        Random random = new Random(seed * 7919L);
        return new RandomJoin(random, match.equals("collect") ? 2 : 2 + seed / 9 % 2, shape);
    }

    /** From all rows to those of {@code match}. */
    private static List<List<String>> narrowed(List<List<String>> rows, String match) {
        if (match.equals("all")) {
            return rows;
        }
        Map<String, List<String>> byDriver = new LinkedHashMap<>();
        for (List<String> row : rows) {
            byDriver.merge(row.getFirst(), row, (first, next) -> match.equals("first")
                    ? first
                    : List.of(first.getFirst(), first.getLast() + " " + next.getLast()));
        }
        return List.copyOf(byDriver.values());
    }
}
