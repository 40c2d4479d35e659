package dev.clinker.format.edifact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.TestSource;
import dev.clinker.format.edi.Interchanges;
import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdifactTest {
    private static final String ORDER = Interchanges.edifact("FTX+why??+a?'b");
    private static final String HEADER = "interchange: ['UNOC:3', INKWELL, PAPERMILL, '310405:0830', R1]";

    static Stream<Arguments> asTheyArrive() {
        return Stream.of(
                Arguments.of("a break after a release", ORDER.replace("?", "?\r\n"), "a'b"),
                Arguments.of("line feeds as terminators", ("UNA:+.? '" + ORDER).replace('\'', '\n'), "a\\nb"),
                Arguments.of("no release character", "UNA:+.  '" + Interchanges.edifact("FTX++why? not"), "why? not"),
                Arguments.of("date and time apart", ORDER.replace("310405:0830", "310405+0830"), "a'b"),
                Arguments.of("a tag with components", Interchanges.edifact("FTX:1:2++deep"), "deep"),
                Arguments.of("a mark that outranks the UNB", "\uFEFF" + Interchanges.edifact("FTX++Süß"), "Süß"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("asTheyArrive")
    void reads(String name, String file, String expected) {
        assertThat(Interchanges.values(texts().read(file))).isEqualTo("\"" + expected + "\"");
    }

    @Test
    void followsTheCharacterSetOfEachInterchange() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(Interchanges.edifact("FTX++Süß").replace("INKWELL", "MÜHLE").getBytes(ISO_8859_1));
        file.write(Interchanges.edifact("FTX++Мир").replace("UNOC", "UNOE").getBytes(Charset.forName("ISO-8859-5")));
        file.write(Interchanges.edifact("FTX++墨").replace("UNOC", "UNOY").getBytes(UTF_8));

        assertThat(Interchanges.values(texts().read(file.toByteArray()))).isEqualTo("\"Süß\" \"Мир\" \"墨\"");
        assertThat(Interchanges.copy("edifact", "").input("in", file.toByteArray()).run().bytes("out"))
                .isEqualTo(file.toByteArray());
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UNB+        | UNA:+.? 'UNH+ | the `UNB` that opens an interchange is missing
            UNB+        | UNA::.? 'UNB+ | `:` stands for two delimiters
            UNB+        | UNH+          | `UNB`
            UNZ+1       | UNZ+2         | has 1 message
            UNZ+1+R1'   | UNA:+.? '     | its `UNZ` is missing
            UNZ+        | UNE+          | no `UNG` is open
            UNT+3+1'    | UNH+2+X'      | its `UNT` is missing
            """)
    void namesWhatIsBroken(String right, String wrong, String problem) {
        assertThat(texts().read(ORDER.replace(right, wrong)).fatal()).contains(problem);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UNA:+.? '", "UNA:+.?*'", "UNA:+,? '", ""})
    void repeatsTheAdviceAsItWas(String advice) {
        String file = advice + Interchanges.edifact("FTX:1++3?:1*2").replace("310405:0830", "310405+0830");

        assertThat(Interchanges.copy("edifact", "").input("in", file).run().text("out")).isEqualTo(file);
    }

    @Test
    void advisesOfUnusualDelimitersEvenUnasked() {
        Job job = Interchanges.copy("edifact", "write_una: false")
                .input("in", "UNA:+.? '" + ORDER + "UNA:+,? '" + ORDER);

        assertThat(job.run().text("out")).isEqualTo(ORDER + "UNA:+,? '" + ORDER);
    }

    @Test
    void failsOnARepetitionThatTheOutputCannotHold() {
        String repeated = Interchanges.edifact("COM+1*2").replace("UNOC:3", "UNOC:4");

        assertThat(Interchanges.copy("edifact", HEADER).input("in", repeated).run().error().message())
                .contains("`COM`", "repetition");
    }

    @Test
    void spellsNumbersWithTheInterchangesMark() {
        Job job = Job.of(Nodes.pipeline("""
                - type: source
                  name: in
                  config: {type: edifact, schema: [{name: seg_id, type: string}, {name: e03, type: decimal}]}
                """, Nodes.node("output", "out", "in", "type: edifact, options: {segment_newline: false}")));
        String file = "UNA:+,? '" + Interchanges.edifact("MOA+++12.50");

        assertThat(job.input("in", file).run().text("out")).isEqualTo(file.replace("12.50", "12,50"));
    }

    private static TestSource texts() {
        return Interchanges.column("edifact", "FTX", "type: string", "FTX02");
    }

    @Test
    void levelBNeedsNoAdviceAndZerosMayFollow() {
        String file = Interchanges.edifact("FTX+a:b").replace("UNOC", "UNOB").replace(':', '\037').replace('+', '\035')
                .replace('\'', '\034');

        assertThat(Interchanges.copy("edifact", "").input("in", file + "\0\0").run().text("out")).isEqualTo(file);
    }

    @Test
    void partsAreDecodedAndReleasedAgain() {
        String source = "- {type: source, name: in, config: {type: edifact, schema: {generated: {}}, "
                + "options: {split_fields: [{field: e01, components: 2}, {field: e02, components: 4}]}}}\n";
        Job job = Job.of(Nodes.pipeline(source,
                Nodes.transform("step", "in", "emit e01_c2 = if seg_id == \"FTX\" then e01_c1 else e01_c2"),
                Nodes.node("output", "out", "step", "type: edifact, options: {segment_newline: false}")));

        assertThat(job.input("in", Interchanges.edifact("FTX+3?:1??:x")).run().text("out"))
                .isEqualTo(Interchanges.edifact("FTX+3?:1??:3?:1??"));
    }
}
