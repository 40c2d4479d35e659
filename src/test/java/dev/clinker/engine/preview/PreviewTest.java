package dev.clinker.engine.preview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.engine.job.JobReport;
import dev.clinker.record.LimitExceeded;
import dev.clinker.testing.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewTest {
    private static final long AMPLE = 1 << 20;
    private static final String SOURCE = """
            pipeline: {name: sampled}
            nodes:
              - {type: source, name: numbers, config: {type: csv, schema: [{name: n, type: int}]}}
            """;
    private static final String COPY = SOURCE + """
              - {type: output, name: copy, input: numbers, config: {type: csv}}
            """;

    @TempDir
    private Path scratch;

    @ParameterizedTest
    @ValueSource(longs = {Job.TINY_MEMORY, 64 << 20})
    void showsEveryNodeAndPortAndCountsAsAJobDoes(long memory) {
        Job job = Job.of(SOURCE + """
                  - {type: transform, name: squared, input: numbers, config: {cxl: emit square = n * n}}
                  - {type: route, name: parity, input: squared, config: {conditions: {odd: n % 2 == 1}, default: even}}
                  - type: output
                    name: odd
                    input: parity.odd
                    config:
                      type: csv
                      include_unmapped: false
                      mapping: [{area: square}]
                      sort_order: [{field: square, order: desc}]
                """).input("numbers", numbers(3)).memory(memory);

        Preview preview = preview(job, 20, AMPLE);

        assertThat(preview.tables()).extracting(Preview.Table::name)
                .containsExactly("numbers", "squared", "parity", "parity.odd", "parity.even", "odd");
        assertThat(rows(preview, "parity")).hasSize(3).isEqualTo(rows(preview, "squared"));
        assertThat(rows(preview, "parity.even")).containsExactly("{\"n\":2,\"square\":4}");
        assertThat(rows(preview, "odd")).containsExactly("{\"area\":9}", "{\"area\":1}");
        assertThat(preview.report().nodes()).usingRecursiveFieldByFieldElementComparatorIgnoringFields("spilledBytes")
                .isEqualTo(job.run().report().nodes());
    }

    @Test
    void stopsReadingOnceItHasEnough() {
        Job job = Job.of(COPY)
                .input("numbers/a.csv", numbers(2))
                .input("numbers/b.csv", numbers(500_000) + "\"never closed")
                .input("numbers/c.csv", "no,such,header\n");

        Preview preview = preview(job, 3, AMPLE);

        assertThat(rows(preview, "copy")).containsExactly("{\"n\":1}", "{\"n\":2}", "{\"n\":1}");
        assertThat(preview.report().records().read()).isEqualTo(3);
    }

    @Test
    void checksADeclaredOrderOnlyAsFarAsItReads() {
        Job job = Job.of(COPY.replace("schema:", "sort_order: [n], schema:"))
                .input("numbers", "n\n2\n1\n" + "0\n".repeat(500_000) + "\"never closed");

        assertThat(rows(preview(job, 2, AMPLE), "numbers")).containsExactly("{\"n\":1}", "{\"n\":2}");
    }

    @Test
    void readsWholeWhatAJoinLooksUp() {
        Job job = Job.of(SOURCE + """
                  - {type: source, name: prices, config: {type: csv, schema: [{name: n, type: int}]}}
                  - {type: transform, name: listed, input: prices, config: {cxl: emit price = n * 10}}
                  - type: combine
                    name: joined
                    input: {a: numbers, b: listed}
                    config: {where: a.n == b.n, cxl: emit price = b.price}
                  - {type: output, name: out, input: joined, config: {type: json}}
                """).input("numbers", "n\n900\n7\n8\n").input("prices", numbers(1000));

        Preview preview = preview(job, 2, AMPLE);

        assertThat(rows(preview, "out")).containsExactly("{\"price\":9000}", "{\"price\":70}");
        assertThat(table(preview, "listed").rows()).hasSize(2);
        assertThat(table(preview, "listed").truncated()).isTrue();
        assertThat(table(preview, "out").truncated()).isFalse();
        assertThat(preview.report().records().read()).isEqualTo(1002);
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "{strategy: fail_fast}",
            "{strategy: continue, type_error_threshold: 0.1, dlq: {path: bad.csv, max_rate: 0.1, min_records: 1}}"})
    void rejectsWhatWouldFailTheJob(String errorHandling) {
        Job job = Job.of(COPY + "error_handling: " + errorHandling).input("numbers", "n\none\n2\nthree\n");

        Preview preview = preview(job, 2, AMPLE);

        assertThat(rows(preview, "copy")).containsExactly("{\"n\":2}");
        assertThat(preview.rejects()).singleElement().asString().contains("\"record\":{\"n\":\"one\"}");
    }

    @Test
    void rejectsAWholeCorrelationGroupAsAJobUnderContinueWould() {
        Job job = Job.of(SOURCE.replace("schema:", "correlation_key: n, schema:") + """
                  - {type: transform, name: share, input: numbers, config: {cxl: emit share = 6 / ($source.row - 2)}}
                  - {type: output, name: out, input: share, config: {type: json}}
                """).input("numbers", "n\n5\n5\n7\n");

        Preview preview = preview(job, 20, AMPLE);

        assertThat(rows(preview, "out")).singleElement().asString().startsWith("{\"n\":7,");
        assertThat(preview.rejects()).hasSize(2);
    }

    @Test
    void listsCarriedFieldsAfterTheColumns() {
        Preview preview = preview(Job.of(COPY).input("numbers", "note,n\nhi,1\n"), 20, AMPLE);

        assertThat(table(preview, "numbers").columns())
                .containsExactly(new Preview.Field("n", "int", false), new Preview.Field("note", "any", true));
        assertThat(rows(preview, "numbers")).containsExactly("{\"n\":1,\"note\":\"hi\"}");
    }

    @Test
    void keepsOnlyWholeRowsAndRejectsThatFit() {
        String note = "x".repeat(1000);
        Job job = Job.of(COPY).input("numbers", "n,note\n" + ("1," + note + "\nbad," + note + "\n").repeat(10));

        Preview preview = preview(job, 20, 10_500);

        assertThat(rows(preview, "numbers")).hasSize(2).allMatch(row -> row.endsWith(note + "\"}"));
        assertThat(table(preview, "numbers").truncated()).isTrue();
        assertThat(preview.rejects()).hasSize(2).allMatch(reject -> reject.endsWith(note + "\"}}"));
        assertThat(preview.report().records()).isEqualTo(new JobReport.Records(20, 10, 10));
        assertThat(preview.files()).singleElement().satisfies(file -> {
            assertThat(file.truncated()).isTrue();
            assertThat(file.text()).contains(note).hasSizeLessThan(3000);
        });
    }

    @Test
    void refusesAPlanWhoseColumnsAloneDoNotFit() {
        assertThatThrownBy(() -> preview(Job.of(COPY).input("numbers", numbers(1)), 1, 100))
                .isInstanceOf(LimitExceeded.class)
                .hasMessageContaining("`clinker.limits.preview.size`");
    }

    private Preview preview(Job job, int rows, long bytes) {
        Preview preview = job.preview(new Preview.Size(rows, bytes), scratch);
        assertThat(preview.report().error()).isNull();
        assertThat(scratch).isEmptyDirectory();
        return preview;
    }

    private static Preview.Table table(Preview preview, String name) {
        return preview.tables().stream().filter(table -> table.name().equals(name)).findFirst().orElseThrow();
    }

    private static List<String> rows(Preview preview, String name) {
        return table(preview, name).rows();
    }

    private static String numbers(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> n + "\n").collect(Collectors.joining("", "n\n", ""));
    }
}
