package dev.clinker.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.clinker.docs.Page.Block;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every whole pipeline in the manual. The blocks after it that are marked {@code input=PART} are its uploads, and
 * those marked {@code output=NAME} what it must write; with {@code sheet=N}, in that sheet of a workbook. One marked
 * {@code checks} is how its rules come out. A pipeline with no input must compile.
 */
class DocPipelinesTest {

    @TestFactory
    List<DynamicTest> pipelines() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Page page : Page.all()) {
            List<Block> blocks = page.blocks();
            for (int i = 0; i < blocks.size(); i++) {
                Block pipeline = blocks.get(i);
                if (pipeline.isPipeline()) {
                    List<Block> files = blocks.stream().skip(i + 1L).takeWhile(next -> !next.isPipeline()).toList();
                    tests.add(dynamicTest(page.path() + ":" + pipeline.line(), () -> run(pipeline, files)));
                }
            }
        }
        return tests;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.clinker.docs.Page#all")
    void noPipelineOrFileStandsWhereItIsNotRun(Page page) {
        assertThat(page.prose()).as("an indented or unclosed fence").doesNotContain("```", "~~~");
        boolean hasPipeline = false;
        boolean hasInput = false;
        for (Block block : page.blocks()) {
            String place = page + ":" + block.line();
            if (block.isPipeline()) {
                hasPipeline = true;
                hasInput = false;
            } else if (block.attribute("input").isPresent()) {
                assertThat(hasPipeline).as("%s follows a pipeline", place).isTrue();
                hasInput = true;
            } else if (block.attribute("output").isPresent()) {
                assertThat(hasInput).as("%s follows an input", place).isTrue();
            } else if (!block.has("prints")) {
                assertThat(block.content()).as(place).doesNotContainPattern("(?m)^\\s*nodes:");
            }
        }
    }

    private static void run(Block pipeline, List<Block> files) throws IOException {
        Job job = Job.of(pipeline.content());
        List<Block> inputs = files.stream().filter(file -> file.attribute("input").isPresent()).toList();
        inputs.forEach(file -> job.input(file.attribute("input").orElseThrow(), file.content()));
        if (inputs.isEmpty()) {
            assertThat(job.plan().outputs()).isNotEmpty();
            return;
        }
        Outcome outcome = job.run().succeeded();
        for (Block file : files) {
            String name = file.attribute("output").orElse(null);
            Optional<Integer> sheet = file.attribute("sheet").map(Integer::valueOf);
            if (name != null) {
                assertThat(sheet.isEmpty() ? asShown(outcome.text(name)) : asCsv(outcome.bytes(name), sheet.get()))
                        .isEqualTo(file.content());
            } else if (file.has("checks")) {
                assertThat(outcome.report().checks().stream().map(CheckResult::asLine).collect(Collectors.joining()))
                        .isEqualTo(file.content());
            }
        }
    }

    /** As another library reads it. */
    private static String asCsv(byte[] workbook, int sheet) throws IOException {
        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(workbook),
                new ReadingOptions(true, false))) {
            return book.getSheet(sheet - 1).orElseThrow().read().stream()
                    .map(row -> row.stream().map(DocPipelinesTest::asShown).collect(Collectors.joining(",", "", "\n")))
                    .collect(Collectors.joining());
        }
    }

    private static String asShown(Cell cell) {
        boolean isDate = Objects.toString(cell.getDataFormatString()).contains("yy");
        return isDate ? cell.asDate().toLocalDate().toString() : cell.getText();
    }

    /** A fenced block cannot show which line ends a file has, or that it lacks the last. */
    private static String asShown(String text) {
        return text.indent(0);
    }
}
