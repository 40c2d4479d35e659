package dev.clinker.engine.correlation;

import static dev.clinker.engine.correlation.Runs.continuing;
import static dev.clinker.engine.correlation.Runs.rejectsOf;
import static dev.clinker.engine.correlation.Runs.run;
import static dev.clinker.format.edi.Interchanges.GS;
import static dev.clinker.format.edi.Interchanges.ISA;
import static dev.clinker.format.edi.Interchanges.UNB;
import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WholeMessageTest {
    private static final String IEA = "IEA*1*000000001~";
    private static final String ORDERS = """
            - type: source
              name: in
              config:
                {type: x12, dlq_granularity: message, options: {record: BEG},
                 schema: [{name: po, type: string, path: BEG01}]}
            """;

    /** In the table, a letter is a sound set, and brackets are a group's and an interchange's header and trailer. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            <(a ST*850*2~BEG*b~SE*9*2~ c GE*3*7~>              | a c | 1 | count
            <(a ST*850*2~BEG*b~SE*3*8~ c GE*3*7~>              | a c | 1 | control number
            <(a ST*850*2~BEG*b~ c GE*3*7~>                     | a c | 1 | `SE` is missing
            <(a ST*850*2~BEG*b~ GE*2*7~>                       | a   | 1 | `SE` is missing
            <(a b GE*9*7~ (c GE*1*7~ IEA*2*000000001~          | c   | 2 | count
            <(a b (c GE*1*7~ IEA*2*000000001~                  | c   | 2 | `GE` is missing
            <(a b GE*2*7~ IEA*1*5~ <(c GE*1*7~>                | c   | 2 | control number
            <(a ST*850*2~BEG*b~ <(c GE*1*7~>                   | c   | 2 | is missing
            <(a GE*1*7~> <(b ST*850*2~BE                       | a   | 2 | cut off
            <(a GE*1*7~> <(GE*1*7~>                            | a   | 1 | count
            """)
    void aBrokenTrailerRejectsWhatItEncloses(String sketch, String kept, int rejected, String cause) {
        String file = sketch.replaceAll("(?<![*])\\b([a-c]) ", "ST*850*1~BEG*$1~SE*3*1~").replace(" ", "")
                .replace("(", GS).replace(">", IEA).replace("<", ISA);

        Outcome outcome = run(continuing(ORDERS, csv("out", "in")).input("in", file));

        assertThat(outcome.text("out")).isEqualTo("po\n" + kept.replace(' ', '\n') + "\n");
        assertThat(outcome.rejects()).hasSize(rejected).allSatisfy(reject -> {
            assertThat(reject.path("category").asString()).isEqualTo("structural_validation");
            assertThat(reject.toString()).contains(cause);
        });
    }

    @Test
    void anInterchangeAfterACutOneMayHaveOtherDelimiters() {
        String sound = (ISA + GS + "ST*850*1~BEG*b~SE*3*1~GE*1*7~" + IEA).replace('*', '|').replace('~', '\n');

        Outcome outcome = run(continuing(ORDERS, csv("out", "in")).input("in", ISA + GS + "ST*850*1~BEG*a~" + sound));

        assertThat(outcome.text("out")).isEqualTo("po\nb\n");
        assertThat(rejectsOf(outcome)).containsExactly("in structural_validation 1");
    }

    @Test
    void aFileWithoutDelimitersIsStillABadFile() {
        assertThat(continuing(ORDERS, csv("out", "in")).input("in", "po\n1\n").run().error().message())
                .contains("`ISA`");
    }

    @Test
    void segmentsThatAreWrittenBackFallWithTheirMessageOnEveryBranch() {
        String first = "UNH+1+ORDERS'QTY+x'FTX+a'UNT+4+1'";
        String second = "UNH+1+ORDERS'QTY+2'UNT+3+1'";

        Outcome outcome = run(
                rewriting("edifact", "", "emit e01 = if seg_id == \"QTY\" then e01.to_int().to_string() else e01")
                        .input("in", UNB + first + second + "UNZ+2+R1'"));

        assertThat(outcome.text("out")).isEqualTo(UNB + second + "UNZ+1+R1'");
        assertThat(outcome.text("table")).doesNotContain("FTX");
        assertThat(outcome.rejects()).hasSize(3);
    }

    @Test
    void aValueThatCannotBeWrittenRejectsOnlyItsSet() {
        String second = "ST*850*0002~MSG*b~SE*3*0002~";
        String file = ISA + GS + "ST*850*0001~MSG*a~SE*3*0001~" + second + "GE*2*7~" + IEA;
        String spoil = "emit e01 = if e01 == \"a\" then \"5*\" else e01";

        Outcome outcome = run(rewriting("x12", "", spoil).input("in", file));

        assertThat(outcome.text("out")).isEqualTo(ISA + GS + second + "GE*1*7~" + IEA);
        assertThat(rejectsOf(outcome)).contains("out unwritable_record 2").hasSize(2);
        assertThat(rewriting("x12", "dlq_granularity: record,", spoil).input("in", file).run().error().message())
                .contains("cannot be escaped");
    }

    @Test
    void aCorrelationKeyCutsNeitherAMessageNorAGroup() {
        String sound = "UNH+4+D'FTX+d+d'UNT+3+4'";
        String file = UNB + "UNH+1+ORDERS'QTY+x+a'FTX+1+b'UNT+4+1'" + "UNH+2+B'FTX+1+b'FTX+1+c'UNT+4+2'"
                + "UNH+3+C'FTX+1+c'UNT+3+3'" + sound + "UNZ+4+R1'";
        String convert = "emit e01 = if seg_id == \"QTY\" then e01.to_int().to_string() else e01";

        Outcome outcome = run(rewriting("edifact", "correlation_key: e02,", convert).input("in", file));

        assertThat(outcome.text("out")).isEqualTo(UNB + sound + "UNZ+1+R1'");
        assertThat(outcome.rejects()).hasSize(8);
    }

    private static Job rewriting(String format, String keys, String cxl) {
        return continuing(
                "- {type: source, name: in, config: {type: %s, %s schema: {generated: {}}}}\n".formatted(format, keys),
                transform("step", "in", cxl), csv("table", "in"),
                node("output", "out", "step", "type: %s, options: {segment_newline: false}".formatted(format)));
    }
}
