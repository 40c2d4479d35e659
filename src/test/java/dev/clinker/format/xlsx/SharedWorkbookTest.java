package dev.clinker.format.xlsx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedWorkbookTest {
    private static final String PIPELINE = """
            pipeline: {name: close}
            nodes:
              - {type: source, name: rows, config: {type: csv, schema: [{name: a, type: int}]}}
              - {type: output, name: total, input: sum, config: {type: xlsx, path: c.xlsx, options: {sheet: Sum}}}
              - {type: output, name: every, input: rows, config: {type: xlsx, path: c.xlsx, options: {sheet: All}}}
              - {type: output, name: none, input: large, config: {path: c.xlsx, LAST}}
              - {type: transform, name: large, input: rows, config: {cxl: filter a < 0}}
              - {type: aggregate, name: sum, input: rows, config: {group_by: [], cxl: emit total = sum(a)}}
            """;

    @Test
    void sheetsStandInTheOrderOfTheNodes() throws IOException {
        String numbers = IntStream.rangeClosed(1, 20_000).mapToObj(Integer::toString).collect(Collectors.joining("\n"));
        Outcome outcome = Job.of(PIPELINE.replace("LAST", "type: xlsx")).input("rows", "a\n" + numbers).run();

        assertThat(outcome.succeeded().report().files()).map(written -> written.file().name() + " " + written.records())
                .containsExactlyInAnyOrder("total 1", "every 20000", "none 0");
        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(outcome.bytes("none")))) {
            List<Sheet> sheets = book.getSheets().toList();
            assertThat(sheets).map(Sheet::getName).containsExactly("Sum", "All", "Sheet1");
            assertThat(sheets.get(0).read()).map(row -> row.getCellText(0)).containsExactly("total", "200010000");
            assertThat(sheets.get(1).read()).hasSize(20_001);
            assertThat(sheets.get(2).read()).map(row -> row.getCellText(0)).containsExactly("a");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: xlsx, options: {sheet: ALL}   | two outputs write the `sheet` `ALL`
            type: xlsx, split: {max_records: 5} | neither a `split`
            type: csv                           | two downloads have the path
            """)
    void whatCannotShareAPathIsRefused(String config, String message) {
        assertThat(Job.of(PIPELINE.replace("LAST", config)).compile().diagnostics()).singleElement()
                .extracting(Diagnostic::message).asString().contains(message);
    }
}
