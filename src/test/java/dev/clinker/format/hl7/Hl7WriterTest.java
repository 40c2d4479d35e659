package dev.clinker.format.hl7;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.format.BadFile;
import dev.clinker.format.TestOutput;
import dev.clinker.record.Column;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import dev.clinker.testing.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Hl7WriterTest {
    private static TestOutput output(String options, String columns) {
        return TestOutput.of("{type: hl7, options: {segment_newline: false, " + options + "}}",
                Stream.of(columns.split(" ")).map(name -> Column.of(name, Type.STRING.orNull()))
                        .toArray(Column[]::new));
    }

    /** Rows are parted by {@code ;} and values by {@code ,}. */
    private static List<Row> rows(String text) {
        return Stream.of(text.split(";"))
                .map(row -> Row.of(Stream.of(row.split(",", -1))
                        .map(value -> value.isEmpty() ? Value.NULL : StringValue.of(value))
                        .toArray(Value[]::new)))
                .toList();
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = "=>", textBlock = """
            seg_id f03 f02                         => MSH,,;ZZZ,,;BTS,9,9     => ZZZ
            seg_id f02                             => MSH,;ZZZ,\\H\\a\\Zb|c\\ => ZZZ||\\H\\a\\E\\Zb\\F\\c\\E\\
            seg_id f02_c1                          => MSH,;ZZZ,\\H\\a~\\S\\   => ZZZ||\\H\\a\\R\\\\E\\S\\E\\
            seg_id f04_c2 f02_r3_c2_s2 f02_c3      => MSH,,,;ZZZ,c,b,a        => ZZZ||^^a~~^&b||^c
            """)
    void putsSegmentsTogether(String columns, String rows, String second) {
        assertThat(output("", columns).write(rows(rows)).text()).isEqualTo("MSH|^~\\&\r" + second + "\r");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = "=>", textBlock = """
            seg_id          => PID                => a message starts with `MSH`
            seg_id f02      => MSH,;,a            => a row has no `seg_id`
            seg_id          => MSH;pid|1          => `pid|1` is not three capitals
            seg_id          => MSH;BHS            => `batch_header`
            seg_id f01      => MSH,^|             => segment `MSH` declares the delimiters
            seg_id f01      => MSH,^~;ZZZ,a|b     => segment `ZZZ` holds a delimiter
            seg_id f17      => MSH,RUNES          => `RUNES`
            seg_id f17      => MSH,8859/1;ZZZ,€   => segment `ZZZ` holds `€`
            """)
    void failsRatherThanSpoilAMessage(String columns, String rows, String message) {
        assertThatThrownBy(() -> output("", columns).write(rows(rows))).isInstanceOf(BadFile.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiterString = "=>", textBlock = """
            encoding: utf-8              => seg_id f05_c2 f05           => `f05` and `f05_c2`
            encoding: utf-8              => seg_id f05_c2 f05_r1_c2_s1  => `f05_c2` and `f05_r1_c2_s1`
            batch_header: [LAB]          => seg_id                      => declares the delimiters `|LAB`
            file_header_from_doc: top    => seg_id                      => the section `top`
            """)
    void refusesAtPlanTime(String options, String columns, String message) {
        assertThat(output(options, columns).diagnostics()).singleElement()
                .satisfies(found -> assertThat(found.message()).contains(message));
    }

    @Test
    void noRowsGiveAnEmptyFile() {
        assertThat(output("file_header: [], batch_header: []", "seg_id").write().text()).isEmpty();
    }

    @Test
    void echoesTheWholeFileHeader() {
        String file = "FHS#^~\\&#LAB##A\\F\\B\rMSH|^~\\&|LAB\rFTS#0\r";

        Outcome outcome = Job.of("""
                pipeline: {name: echo}
                nodes:
                  - type: source
                    name: in
                    config:
                      type: hl7
                      schema: {generated: {}}
                      envelope: {sections: {top: {extract: {segment: FHS}, fields: {f02: string}}}}
                  - type: output
                    name: out
                    input: in
                    config: {type: hl7, options: {file_header_from_doc: top, segment_newline: false}}
                """).input("in", file).run();

        assertThat(outcome.text("out")).isEqualTo(file);
    }

    @Test
    void neverWritesASegmentUnderTheHeaderOfAnotherMessage() {
        Outcome outcome = rewriting("", "filter seg_id != \"MSH\" or set_ref == \"1\"", "")
                .input("in", "MSH|^~\\&||||||||1\rPID|||A\rMSH|^~\\&||||||||2\rOBX|||||9\r").run();

        assertThat(outcome.error().message()).contains("`OBX` read on line 4", "another message");
    }

    /** In the table, {@code #} is a CR, and {@code H} a header up to MSH-2. */
    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = "=>", textBlock = """
            H||#PID|a||b^^|#NTE|c:\\x|é#  => emit f01 = f01                     => H||#PID|a||b^^|#NTE|c:\\x|é#
            H#PID|a||b^^|#PV1|x||#       => emit f01 = f01.replace("x", "y")   => H#PID|a||b^^|#PV1|y#
            H#PID|a||b^\\.br\\^|#         => emit f01 = f01                     => H#PID|a||b^\\.br\\^|#
            H#PID|a||b^c|#               => emit f03_c2 = null                 => H#PID|a||b#
            H#PID|é#NK1|b#               => filter seg_id != "NK1"             => H||||||||||||||||UNICODE UTF-8#PID|é#
            H#PID|a#NK1|é#               => filter seg_id != "NK1"             => H#PID|a#
            """)
    void keepsTheBytesOfWhatNothingChanged(String read, String cxl, String written) {
        Outcome outcome = rewriting("split_fields: [{field: f03, components: 2}]", cxl, "")
                .input("in", spelled(read)).runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo(spelled(written));
    }

    @Test
    void aFieldThatTheOutputLacksIsAChange() {
        Outcome outcome = Job.of(Nodes.pipeline(
                "- {type: source, name: in, config: {type: hl7, schema: {generated: {}}}}\n",
                Nodes.node("output", "out", "in", "type: hl7, exclude: [f02], options: {segment_newline: false}")))
                .input("in", spelled("H#PID|1|secret||#")).run();

        assertThat(outcome.text("out")).isEqualTo(spelled("H#PID|1#"));
    }

    /** In the table, {@code F} and {@code B} are headers too. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            repeat_batches: true  => F#B#H#BTS|1#B#H#H#BTS|2#FTS|2#H#
            repeat_batches: false => H#H#H#H#
            file_header: [null]   => F#B#H#BTS|1#B#H#H#BTS|2#H#FTS|2#
            batch_header: [null]  => B#H#H#H#H#BTS|4#
            """)
    void repeatsBatchesAndCountsThemAgain(String option, String written) {
        Outcome outcome = rewriting("", "filter seg_id == \"MSH\" and f02 == null", option.replace("null", "''"))
                .input("in", spelled("F#B#H#H|x#BTS|2#B#H|x#BTS|1#B#H#H#BTS|2#FTS|3#H#")).run();

        assertThat(outcome.text("out")).isEqualTo(spelled(written));
    }

    @Test
    void aDateTimeSaysThatItIsUtcWhereTheHeaderNamesAnotherZone() {
        TestOutput output = TestOutput.of("{type: hl7, options: {segment_newline: false}}",
                Column.of("seg_id", Type.STRING), Column.of("f06", Type.ANY));

        String text = output.write(Row.of(StringValue.of("MSH"), StringValue.of("20310502-0500")),
                Row.of(StringValue.of("ZZZ"), new DateTimeValue(0, 0))).text();

        assertThat(text).endsWith("ZZZ||||||19700101000000+0000\r");
    }

    private static String spelled(String sketch) {
        return sketch.replaceAll("(?<![^#])([FB])#", "$1HS|^~\\\\&#").replaceAll("(?<![^#])H", "MSH|^~\\\\&")
                .replace('#', '\r');
    }

    private static Job rewriting(String sourceOptions, String cxl, String outputOptions) {
        return Job.of(Nodes.pipeline(
                "- {type: source, name: in, config: {type: hl7, options: {%s}, schema: {generated: {}}}}\n"
                        .formatted(sourceOptions),
                Nodes.transform("step", "in", cxl),
                Nodes.node("output", "out", "step",
                        "type: hl7, options: {segment_newline: false, " + outputOptions + "}")));
    }
}
