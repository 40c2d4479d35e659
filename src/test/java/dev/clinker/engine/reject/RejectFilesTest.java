package dev.clinker.engine.reject;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.merge;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import com.opencsv.CSVReader;
import com.opencsv.CSVReaderBuilder;
import com.opencsv.RFC4180ParserBuilder;
import com.opencsv.exceptions.CsvException;
import dev.clinker.engine.job.JobError;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RejectFilesTest {
    private static final String TEXTS = "- {type: source, name: a, config: {type: csv, "
            + "schema: [{name: text, type: string}, {name: n, type: int}]}}\n";

    @Test
    void describesEachRejectAndKeepsItsColumns() throws Exception {
        List<List<String>> rows = read(job("path: bad.csv", TEXTS,
                node("route", "fork", "a", "conditions: {low: 1 / n < 9}, default: high"),
                transform("t", "fork.low", "emit m = 1 / (n - 1)"), csv("out", "t"))
                .input("a/in.csv", "n,text,extra\n1,one,e\n0,zero,e\nx,ex,e\n"), "bad.csv");

        assertThat(rows).map(row -> String.join("|", row.subList(2, 8)) + "|" + String.join("|", row.subList(9, 14)))
                .endsWith(
                        "in.csv|a|3|n|x|type_coercion_failure|source||true|ex|x",
                        "in.csv|a|2||0|type_coercion_failure|route_eval||true|zero|0",
                        "in.csv|a|1|m|0|type_coercion_failure|transform:t|low|true|one|1");
        assertThat(rows.getFirst()).hasSize(14).endsWith("text", "n");
        assertThat(rows.subList(1, 4)).map(row -> UUID.fromString(row.getFirst())).doesNotHaveDuplicates()
                .allMatch(id -> id.version() == 7 && id.variant() == 2);
        assertThat(Instant.parse(rows.get(1).get(1))).isEqualTo(Job.STARTED_AT);
    }

    @Test
    void rowsOfDifferentShapesShareTheirColumnsSortedByName() throws Exception {
        List<List<String>> rows = read(job("path: bad.csv, include_reason: false", TEXTS,
                node("aggregate", "sums", "a", "group_by: [text], cxl: 'emit share = 1 / sum(n)'"), csv("out", "sums"))
                .input("a/in.csv", "text,n\np,0\nq,x\n"), "bad.csv");

        assertThat(rows).map(row -> row.get(2) + "|" + String.join("|", row.subList(7, 12))).containsExactly(
                "_cxl_dlq_source_file|_cxl_dlq_stage|_cxl_dlq_route|_cxl_dlq_trigger|n|text",
                "in.csv|source||true|x|q",
                "<merged>|aggregate:sums||true||p");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", " @x", "a \"b\", c", "two\nlines", "C:\\tmp\\", "-5"})
    void noCellIsAFormulaAndARecordsOwnTextIsOtherwiseExact(String text) throws Exception {
        String quoted = '"' + text.replace("\"", "\"\"") + '"';

        List<String> row = read(job("path: bad.csv", TEXTS, csv("out", "a"))
                .input("a/=in.csv", "text,n\n" + quoted + ",=2\n"), "bad.csv").get(1);

        assertThat(row).endsWith(text.startsWith("=") ? "'" + text : text, "'=2").contains("'=in.csv");
    }

    @Test
    void aSourceWithARateButNoPathSharesTheCommonFile() throws Exception {
        Job job = job("path: bad.csv, include_source_row: false, per_source: {a: {max_rate: 1}, b: {path: b.csv}}",
                numbers("a"), numbers("b"), merge("all", "a", "b"), transform("t", "all", "emit m = 1 / n"),
                csv("out", "t")).input("a", "n\n0\n").input("b", "n\n0\nx\n");

        assertThat(read(job, "bad.csv")).hasSize(2).allMatch(row -> row.size() == 12);
        assertThat(read(job, "b.csv")).hasSize(3);
    }

    @Test
    void aJobThatFailsKeepsItsLogButHasNoRejectFile() {
        Outcome outcome = job("path: bad.csv", numbers("a"), transform("t", "a", "emit m = 1 / n"), csv("out", "t"))
                .input("a/1.csv", "n\n0\n").input("a/2.csv", "n\n\"1\n").run();

        assertThat(outcome.error().code()).isEqualTo(JobError.BAD_FILE);
        assertThat(outcome.rejects()).hasSize(1);
        assertThat(outcome.files()).doesNotContainKey("bad.csv");
    }

    @Test
    void aRouteNotesItsPortOnlyForARejectFile() {
        String route = node("route", "fork", "a", "conditions: {low: n < 9}, default: high");

        assertThat(job("max_rate: 1", numbers("a"), route, csv("out", "fork.low")).plan().node("fork").schema().size())
                .isOne();
    }

    private static Job job(String dlq, String... nodes) {
        return Job.of(pipeline(nodes) + "error_handling: {strategy: continue, dlq: {" + dlq + "}}");
    }

    private static List<List<String>> read(Job job, String path) throws IOException, CsvException {
        try (CSVReader reader = new CSVReaderBuilder(new StringReader(job.run().text(path)))
                .withCSVParser(new RFC4180ParserBuilder().build())
                .build()) {
            return reader.readAll().stream().map(List::of).toList();
        }
    }
}
