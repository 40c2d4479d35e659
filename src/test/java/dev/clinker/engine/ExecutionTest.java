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
import dev.clinker.engine.job.JobReport;
import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutionTest {
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String COPY = pipeline(numbers("a"), csv("out", "a"));
    private static final String MANY = lines("n", 20_000, n -> n);

    @Test
    void aBadRecordFailsTheJobWithAllThatIsKnownOfIt() {
        String yaml = pipeline(numbers("a"), transform("t", "a", "emit m = 10 / (n - 2)"), csv("out", "t"));

        JobError error = Job.of(yaml).input("a/first.csv", "n\n1\n\n2\n3\n").run().error();

        assertThat(error)
                .extracting(JobError::code, JobError::node, JobError::file, JobError::row, JobError::line)
                .containsExactly("type_coercion_failure", "t", "first.csv", 2L, 4L);
        assertThat(error.message()).contains("node `t`, file `first.csv`, row 2, field `m`", "zero", "at 4:");
        assertThat(new FileText(null, yaml).textAt(error.span())).isEqualTo("10 / (n - 2)");
    }

    @Test
    void anErrorNamesItsColumnOnce() {
        assertThat(Job.of(COPY).input("a/first.csv", "n\nx\n").run().error().message())
                .startsWith("node `a`, file `first.csv`, row 1: line 2: column `n`: `x` is not an int");
    }

    @ParameterizedTest
    @ValueSource(longs = {Job.TINY_MEMORY, 64 << 20})
    void theFirstBadRecordIsReportedEvenIfALaterOneFailsInAnEarlierNode(long memory) {
        String yaml = pipeline(numbers("a"), transform("t", "a", "emit m = 1 / (n - 70)"), csv("out", "t"));
        String input = lines("n", 100, n -> n == 71 ? "x" : n) + "\"never closed";

        assertThat(Job.of(yaml).memory(memory).input("a", input).run().error().row()).isEqualTo(70);
    }

    @ParameterizedTest
    @ValueSource(longs = {Job.TINY_MEMORY, 64 << 20})
    void rejectsKeepInputOrderAndEveryRecordIsAccountedFor(long memory) {
        String yaml = pipeline(
                numbers("a"),
                transform("t", "a", "distinct filter n % 2 == 0 emit m = 1 / (n % 10)"),
                csv("out", "t"));

        Outcome outcome = Job.of(yaml + CONTINUE).memory(memory)
                .input("a", lines("n", 30, n -> n % 15 == 0 ? "x" : n))
                .run();

        assertThat(outcome.rejects())
                .extracting(reject -> reject.get("node").asString() + reject.get("row"))
                .containsExactly("a15", "a30", "t10", "t20");
        assertThat(outcome.report().nodes()).usingRecursiveFieldByFieldElementComparatorIgnoringFields("spilledBytes")
                .containsExactly(
                        new NodeCounts("a", 30, 28, 0, 2, 0),
                        new NodeCounts("t", 28, 12, 14, 2, 0),
                        new NodeCounts("out", 12, 12, 0, 0, 0));
        assertThat(outcome.report().records()).isEqualTo(new JobReport.Records(30, 12, 4));
    }

    @Test
    void aChunkThatOutgrowsItsAllowanceIsWrittenWholeAndOnce() {
        String yaml = pipeline(
                numbers("a"),
                transform("t", "a", "trace 'seen' emit wide = 'x'.repeat(50000)"),
                csv("out", "t"));

        Outcome outcome = Job.of(yaml).memory(1 << 20).input("a", lines("n", 60, n -> n)).run();

        assertThat(outcome.text("out")).isEqualTo(lines("n,wide", 60, n -> n + "," + "x".repeat(50_000)));
        assertThat(outcome.warnings()).hasSize(60);
        assertThat(outcome.counts("t").in()).isEqualTo(60);
    }

    @Test
    void rowNumbersCountOnAcrossFiles() {
        String yaml = pipeline(numbers("a"), transform("t", "a", "emit at = $source.row"), csv("out", "t"));

        Outcome outcome = Job.of(yaml).input("a/1.csv", "n\n7\n8\n").input("a/2.csv", "n\n9\n").run();

        assertThat(outcome.text("out")).isEqualTo("n,at\n7,1\n8,2\n9,3\n");
        assertThat(outcome.report().bytesRead()).isEqualTo(outcome.report().bytesTotal()).isEqualTo(10);
    }

    @Test
    void aDefaultCsvCopyStreamsWithItsCarriedFields() {
        String input = lines("n,note", 20_000, n -> n + ",x");

        Outcome outcome = Job.of(COPY).memory(Job.TINY_MEMORY).input("a", input).run();

        assertThat(outcome.text("out")).isEqualTo(input);
        assertThat(outcome.counts("out").spilledBytes()).isZero();
    }

    @Test
    void theHeaderHoldsOnlyTheCarriedFieldsOfWrittenRecords() {
        String yaml = pipeline(numbers("a"), transform("t", "a", "filter n > 1"), csv("out", "t"));

        assertThat(Job.of(yaml).input("a", "n,lost\n1,x\n").run().text("out")).isEqualTo("n\n");
        assertThat(Job.of(yaml).input("a/1", "n,lost\n1,x\n").input("a/2", "n,kept\n2,y\n").run().text("out"))
                .isEqualTo("n,kept\n2,y\n");
    }

    @Test
    void aRecordThatCannotBeWrittenStartsNoFile() {
        String yaml = pipeline(
                numbers("a"),
                transform("t", "a", "emit v = if n == 2 then {k: 1} else n"),
                node("output", "out", "t", "type: csv, split: {max_records: 1}"));

        Outcome outcome = Job.of(yaml + CONTINUE).input("a", "n\n1\n2\n").run().succeeded();

        assertThat(outcome.files()).containsOnlyKeys("out_0001.csv");
        assertThat(outcome.rejects().getFirst().get("category").asString()).isEqualTo("unwritable_record");
    }

    @Test
    void aCancelledJobStops() {
        Outcome outcome = Job.of(COPY).memory(Job.TINY_MEMORY).input("a", MANY).run(Execution::cancel);

        assertThat(outcome.report().state()).isEqualTo(JobReport.State.CANCELLED);
        assertThat(outcome.report().records().written()).isLessThan(100);
    }

    @Test
    void aJobThatEndsEarlySaysHowManyRejectsItCouldNotList() {
        String picky = pipeline(numbers("a"), transform("t", "a", "emit m = 1 % (n % 2)"), csv("out", "t"))
                + "error_handling: {strategy: continue}\n";

        Outcome outcome = Job.of(picky).input("a", "n\n2\n4\n5\n").run(Execution::cancel);

        assertThat(outcome.report().state()).isEqualTo(JobReport.State.CANCELLED);
        assertThat(outcome.warnings()).containsExactly("the job ended early, so only 0 of its 2 rejects are listed");
    }

    @Test
    void aJobWhoseOpenFilesCannotFitFailsBeforeItOpensAny() {
        String outputs = IntStream.range(0, 120)
                .mapToObj(number -> node("output", "out" + number, "a", "type: csv, path: " + number + ".csv.gz"))
                .collect(Collectors.joining());

        Outcome outcome = Job.of(pipeline(numbers("a"), outputs)).input("a", MANY).run();

        assertThat(outcome.error().message()).contains("the 120 outputs", "`clinker.limits.job-memory`");
        assertThat(outcome.files()).isEmpty();
    }

    @Test
    void eachLimitFailsTheJobByName() {
        String split = pipeline(numbers("a"), node("output", "out", "a", "type: csv, split: {max_records: 1}"));
        List<JobError> errors = List.of(
                Job.of(COPY).time(Duration.ZERO).input("a", MANY).run().error(),
                Job.of(COPY).disk(MANY.length() - 1).input("a", MANY).run().error(),
                Job.of(split).files(3).input("a", MANY).run().error());

        assertThat(errors).allMatch(error -> error.code().equals(JobError.LIMIT_EXCEEDED));
        assertThat(errors).extracting(error -> error.message().replaceAll(".*`clinker.limits.([a-z-]+)`.*", "$1"))
                .containsExactly("job-time", "job-disk", "files");
        Job.of(COPY).disk(MANY.length()).input("a", MANY).run().succeeded();
    }

    @Test
    void oneRecordCannotFanOutIntoMoreTextThanARecordMayHold() {
        String yaml = pipeline(
                numbers("a"),
                transform("t", "a", "emit each x in 'x'.repeat(n - 2).split('') { emit wide = 'y'.repeat(n * 50000) }"),
                csv("out", "t"));

        assertThat(Job.of(yaml).input("a", "n\n18\n").run().succeeded().counts("t").out()).isEqualTo(18);
        assertThat(Job.of(yaml).input("a", "n\n19\n").run().error().message()).contains("clinker.limits.record-size");
    }

    @Test
    void aMemoryLimitThatCannotBeGrantedGivesAWarning() {
        String yaml = COPY.replace("{name: test}", "{name: test, memory: {limit: %s}}");

        assertThat(Job.of(yaml.formatted("1G")).input("a", "n\n").run().warnings())
                .singleElement().asString().contains("job-memory");
        assertThat(Job.of(yaml.formatted("1K")).input("a", "n\n").run().warnings())
                .singleElement().asString().contains("too little");
    }

    @Test
    void aJobThatOutgrowsItsOwnMemoryLimitIsToldSo() {
        String yaml = pipeline(numbers("a"), node("aggregate", "all", "a", "group_by: [], cxl: emit r = collect(n)"),
                node("output", "out", "all", "type: json"))
                .replace("{name: test}", "{name: test, memory: {limit: 1M}}");

        assertThat(Job.of(yaml).input("a", "n\n" + "1234567\n".repeat(200_000)).run().error().message())
                .contains("the pipeline's own `memory.limit`")
                .doesNotContain("job-memory");
    }

    @Test
    void anErrorFailsTheJobWithItsCause() {
        Outcome outcome = Job.of(COPY).input("a", MANY).run(execution -> {
            throw new UnsatisfiedLinkError("no zstd-jni");
        });

        assertThat(outcome.error().message()).contains("UnsatisfiedLinkError", "temporary directory");
    }

    @Test
    void theLongestAllowedChainRuns() {
        StringBuilder chain = new StringBuilder(numbers("t0"));
        for (int i = 1; i <= 998; i++) {
            chain.append(transform("t" + i, "t" + (i - 1), "emit n = n + 1"));
        }

        Outcome outcome = Job.of(pipeline(chain.toString(), csv("out", "t998"))).input("t0", "n\n2\n").run();

        assertThat(outcome.text("out")).isEqualTo("n\n1000\n");
    }
}
