package dev.clinker.format.x12;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.format.edi.Interchanges;
import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import dev.clinker.testing.Outcome;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class X12WriterTest {
    private static final String HEADERS = "interchange: ['00', '', '00', '', ZZ, INKWELL, ZZ, PAPERMILL, '310405', "
            + "'0830', '^', '00501', '1', '0', P, ':'], "
            + "group_header: [PO, INKWELL, PAPERMILL, '20310405', '0830', '', X, '005010']";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            ST,810,77,V1;BIG,1;SE,9,9;GE,9 | ST*810*0077*V1~BIG*1~SE*3*0077~GE*1*1~
            ST,810;ST,810                  | ST*810*0001~SE*2*0001~ST*810*0002~SE*2*0002~GE*2*1~
            N1,,,x;N2                      | ST*850*0001~N1***x~N2~SE*4*0001~GE*1*1~
            BDS,ASC,1,a*b                  | ST*850*0001~BDS*ASC*3*a*b~SE*3*0001~GE*1*1~
            ST,810,2;ST,810                | ST*810*0002~SE*2*0002~ST*810*0003~SE*2*0003~GE*2*1~
            BIN,1,é*~                      | ST*850*0001~BIN*4*é*~~SE*3*0001~GE*1*1~
            """)
    void computesTheEnvelopes(String rows, String expected) {
        assertThat(write(HEADERS, rows).run().text("out"))
                .isEqualTo(Interchanges.ISA + Interchanges.GS.replace("*7*", "*1*") + expected + "IEA*1*000000001~");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            ,1       | no `seg_id`
            GS,PO    | `GS`
            N*1,a    | not a segment's id
            N1,a~b   | segment `N1` holds `~`
            N1,€     | segment `N1` holds `€`
            ST,1,1;ST,1,2;ST,1,1 | comes back
            BIN,1,a,b | segment `BIN`
            """)
    void failsTheJobRatherThanLoseASegment(String rows, String problem) {
        assertThat(write(HEADERS + ", encoding: latin-1", rows).run().error().message()).contains(problem);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INKWELL, ZZ  | INKWELL-AND-DAUGHTERS, ZZ | ISA06
            , P, ':'     | , P                       | 15 entries
            P, ':'       | P, A                      | `A` cannot be a delimiter
            '^'          | ':'                       | ISA11 and ISA16
            ZZ, INKWELL  | ZZ, 'A*B'                 | can hold no
            '1', '0'     | A1, '0'                   | ISA13
            '', X        | $vars.n, X                | GS06
            '', X        | one, X                    | GS06
            , X,         | ,                         | 7 entries
            """)
    void refusesAHeaderThatDoesNotFit(String right, String wrong, String problem) {
        assertThat(write(HEADERS.replace(right, wrong), "N1").compile().diagnostics())
                .singleElement().extracting(Diagnostic::message).asString().contains(problem);
    }

    @Test
    void refusesACarriedFieldByName() {
        Job job = Job.of(pipeline(HEADERS)).input("in", "seg_id,e01,e02,e03,note\nN1,,,,x\n");

        assertThat(job.run().error().message()).contains("`note`");
    }

    @Test
    void keepsEqualInterchangesAndGroupsApart() {
        String order = Interchanges.x12("850", "BEG*00~");
        String group = StringUtils.substringBetween(order, Interchanges.ISA, "IEA");
        String twoGroups = Interchanges.ISA + group + group + "IEA*2*000000001~";

        Outcome outcome = Interchanges.copy("x12", "").input("in/a", order + order).input("in/b", twoGroups).run();

        assertThat(outcome.text("out")).isEqualTo(order + order + twoGroups);
    }

    @Test
    void renumbersOnlyTheSetsThatClashInANewGroup() {
        String order = Interchanges.x12("850", "BEG*00~");

        String text = Interchanges.copy("x12", HEADERS.replace("'', X", "'0041', X"))
                .input("in", order + order.replace("*0001~", "*0003~") + order).run().text("out");

        assertThat(StringUtils.substringsBetween(text, "~SE*3*", "~")).containsExactly("0001", "0003", "0004");
        assertThat(text).contains("~GE*3*0041~");
    }

    @Test
    void aLineBreakInAValueIsNotWrittenForAReaderToDrop() {
        Job job = Job.of(pipeline(HEADERS)).input("in", "seg_id,e01\nMSG,\"a\nb\"\n");

        assertThat(job.run().error().message()).contains("line break");
    }

    @Test
    void thePartsOfAnElementAreData() {
        Job job = Job.of(pipeline(HEADERS));
        String header = "seg_id,e01,e02_c2,e02_r2_c1,e02_r2_c3\n";

        assertThat(job.input("in", header + "HI,,a,b,c\n").run().text("out")).contains("~HI**:a^b::c~");
        assertThat(Job.of(pipeline(HEADERS)).input("in", header + "HI,,3:1,,\n").run().error().message())
                .contains("`:`");
    }

    @Test
    void writesNothingForNoRows() {
        assertThat(Interchanges.copy("x12", HEADERS).input("in", "").run().text("out")).isEmpty();
    }

    /** @param rows with {@code ;} between them, and without their empty cells at the end */
    private static Job write(String options, String rows) {
        return Job.of(pipeline(options)).input("in", Stream.of(rows.split(";"))
                .map(row -> row + ",".repeat(3 - StringUtils.countMatches(row, ',')) + "\n")
                .collect(Collectors.joining("", "seg_id,e01,e02,e03\n", "")));
    }

    private static String pipeline(String options) {
        return Nodes.pipeline("- {type: source, name: in, config: {type: csv, schema: [{name: e01, type: string}]}}\n",
                Nodes.node("output", "out", "in",
                        "type: x12, options: {segment_newline: false, set_type: '850', %s}".formatted(options)));
    }
}
