package dev.clinker.engine.build;

import static dev.clinker.format.edi.Interchanges.GS;
import static dev.clinker.format.edi.Interchanges.ISA;
import static dev.clinker.format.edi.Interchanges.UNB;
import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.preview.Preview;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcknowledgeTest {
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String SET = "ST*850*0001~BEG~SE*3*0001~";
    private static final String IEA = "IEA*1*000000001~";
    private static final String SOUND = ISA + GS + SET + "GE*1*7~" + IEA;
    private static final String X12 = "type: x12, acknowledge: '997', options: {segment_newline: false}, "
            + "set: {envelope: {ISA13: '999999999'}}";
    private static final String CONTRL = "type: edifact, acknowledge: contrl, options: {segment_newline: false}, "
            + "set: {envelope: {UNB05: \"'A08'\"}}";
    private static final String ACK = "type: hl7, acknowledge: ack, options: {segment_newline: false}";
    private static final String MSH = "MSH|^~\\&|ADM|NORTH|HUB|MAIN|20310502||ADT^A01|M1|P|2.5\r";
    private static final String ADMISSION = "EVN||20310502\rPID|1||4401||EXAMPLE\rPV1|1|I\r";

    /** In the table, {@code s} is a sound set, {@code a} a 997 and {@code (} a group's header. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            (s GE*1*8~ IEA*1*1~                  | AK1*PO*7~AK9*R*1*1*0*4~
            (s (s GE*1*7~ IEA*2*1~               | AK1*PO*7~AK9*R*1*1*0*3~AK1*PO*7~AK2*850*0001~AK5*A~AK9*A*1*1*1~
            (ST*850*1~SE*5*1~ GE*01*7~ IEA*1*1~  | AK1*PO*7~AK2*850*1~AK5*R*4~AK9*R*01*1*0~
            (a s GE*2*7~ (a GE*1*7~ IEA*2*1~     | AK1*PO*7~AK2*850*0001~AK5*A~AK9*A*2*2*2~
            (GE*1*7~ IEA*1*1~                    | AK1*PO*7~AK9*R*1*0*0*5~
            (s GE*1*7~ IEA*2*1~                  | TA1*000000001*310405*0830*R*021~
            (s                                   | TA1*000000001*310405*0830*R*023~
            (a GE*1*7~ IEA*2*1~                  | ''
            TA1*1*310405*0830*A*000~ IEA*0*1~    | ''
            """)
    void saysWhatIsWrongWithEachX12Envelope(String sketch, String expected) {
        String file = ISA + sketch.replace("(", GS).replace("s", SET).replace("a", "ST*997*9~SE*2*9~").replace(" ", "");

        String answer = answering("x12", X12).input("in", file).runAtAnyMemory().text("answer");

        assertThat(Stream.of(answer.split("(?<=~)", -1)).filter(segment -> segment.matches("(AK|TA1).*"))
                .collect(Collectors.joining())).isEqualTo(expected);
        assertThat(answer.isEmpty()).isEqualTo(expected.isEmpty());
    }

    @Test
    void numbersGoOnThroughInterchangesAndFiles() {
        String twoGroups = ISA + (GS + SET + "GE*1*7~").repeat(2) + "IEA*2*1~";
        Outcome outcome = answering("x12", X12 + ", path: '{source_file}.997'")
                .input("in/a.x12", twoGroups + ISA).input("in/b.x12", SOUND).run();

        assertThat(outcome.text("a.997")).containsSubsequence("*999999999*X*", "SE*6*0001~GE*1*999999999~", "*1*X*",
                "SE*6*0001~GE*1*1~IEA*2*999999999~", "TA1*", "IEA*0*000000001~");
        assertThat(outcome.text("b.997")).endsWith("GE*1*2~IEA*1*000000002~");
        assertThat(outcome.report().files()).filteredOn(file -> file.file().path().equals("a.997")).singleElement()
                .satisfies(file -> {
                    assertThat(file.records()).isEqualTo(3);
                    assertThat(file.control().interchanges()).isEqualTo(new ControlNumbersUsed.Range("999999999", "1"));
                });
    }

    @Test
    void aLongAnswerWaitsOnDisk() {
        String sets = IntStream.rangeClosed(1, 5000).mapToObj(number -> "ST*850*%s~SE*2*%1$s~".formatted(number))
                .collect(Collectors.joining());

        Outcome outcome = answering("x12", X12).input("in", ISA + GS + sets + "GE*5000*7~" + IEA).runAtAnyMemory();

        assertThat(outcome.text("answer")).contains("AK2*850*5000~AK5*A~AK9*A*5000*5000*5000~SE*10004*0001~");
    }

    @Test
    void aContrlAnswersGroupsInTheSyntaxAndDelimitersReceived() {
        String message = "UNH|1|ORDERS;D;01B;UN!UNT|2|1!";
        String file = "UNA;|,/^!UNB|UNOW;4|INK/|WELL;ZZ|MILL;14|20310405;0830|R1||||||1!"
                + "UNG|ORDERS|A|B|20310405;0830|5!" + message + "UNE|1|5!UNG|ORDERS|A|B|20310405;0830|6!" + message
                + "UNE|1|7!UNZ|2|R1!";

        assertThat(answering("edifact", CONTRL).input("in", file).run().text("answer")).isEqualTo(
                "UNA;|,/^!UNB|UNOW;4|MILL;14|INK/|WELL;ZZ|20310409;1705|A08||||||1!UNH|1|CONTRL;4;1;UN!"
                        + "UCI|R1|INK/|WELL;ZZ|MILL;14|7!UCF|5|A|B|7!UCM|1|ORDERS;D;01B;UN|7!UCF|6|A|B|4|28|UNE!"
                        + "UNT|6|1!UNZ|1|A08!");
    }

    @Test
    void aBadUnzIsAnsweredAloneAndAContrlNotAtAll() {
        String file = UNB + "UNH+1+CONTRL:D:3:UN'UNT+2+1'UNZ+1+R1'" + UNB + "UNH+1+ORDERS'UNT+2+1'UNZ+2+R1'";

        assertThat(answering("edifact", CONTRL).input("in", file).run().text("answer"))
                .containsOnlyOnce("UNB").contains("UCI+R1+INKWELL+PAPERMILL+4+29+UNZ'UNT+3+1'");
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = ';', textBlock = """
            ADT^A01      ; XYZ^A01                  ; MSA|AR|M1/ERR||MSH^1^9|200^^HL70357|E/
            PID|1        ; NTE|1                    ; MSA|AE|M1/ERR||NTE^1|100^^HL70357|E/
            PV1|1|I      ; NK1|1/NK1|x/PV1|1|I      ; MSA|AE|M1/ERR||NK1^2^1|102^^HL70357|E/
            2.5/EVN||2031; 2.3.1/EVN||x             ; MSA|AE|M1/ERR|EVN^1^2^102&&HL70357/
            ADT^A01      ; ACK^A01                  ; ''
            """)
    void anAckSaysWhereAMessageBreaksTheStandard(String sound, String broken, String expected) {
        String file = (MSH + ADMISSION).replace(sound.replace('/', '\r'), broken.replace('/', '\r'));

        String answer = answering("hl7", ACK).input("in", file).run().text("answer");

        assertThat(StringUtils.substringAfter(answer, '\r')).isEqualTo(expected.replace('/', '\r'));
    }

    @Test
    void anAckHasItsMessagesDelimitersAndWhatIsSet() {
        String set = ", set: {header: {MSH-3-1: \"'a$b'\", MSH-10: \"'K'.concat($block.number)\"}}";
        String file = "BHS|^~\\&\rMSH#$*!@#Zoë#N#HUB$1.2$ISO#M#20310502##ADT$A01#M!F!1#T#2.5\r"
                + ADMISSION.replace('|', '#') + "BTS|1\r";

        assertThat(answering("hl7", ACK + set).input("in", file).run().text("answer")).isEqualTo(
                "MSH#$*!@#a!S!b$1.2$ISO#M#Zoë#N#20310409170530##ACK$A01$ACK#K1#T#2.5######UNICODE UTF-8\r"
                        + "MSA#AA#M!F!1\r");
    }

    @Test
    void aMessageThatAnOutputCannotEditIsNotAccepted() {
        String edit = node("output", "masked", "in", "type: hl7, edit: [{record: PID, set: {PID-5: it}}]");
        Job job = Job.of(pipeline(source("hl7"), node("output", "answer", "in", ACK), edit) + CONTINUE);

        Outcome outcome = job.input("in/a", MSH + ADMISSION)
                .input("in/b", MSH + ADMISSION.replace("EXAMPLE", "A^B") + MSH + ADMISSION).runAtAnyMemory();

        assertThat(outcome.text("answer")).containsSubsequence("MSA|AA", "MSA|AE", "207", "MSA|AA");
    }

    @Test
    void aJobThatFailsAtItsVeryEndGivesNoAnswer() {
        Job job = Job.of(pipeline(source("x12"), csv("rows", "in"), node("output", "answer", "in", X12))
                + "error_handling: {strategy: continue, dlq: {max_rate: 0.1, min_records: 1}}");

        Outcome outcome = job.input("in", SOUND.replace("SE*3", "SE*4")).run();

        assertThat(outcome.error().message()).contains("max_rate");
        assertThat(outcome.report().files()).noneMatch(file -> file.file().name().equals("answer"));
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            in   | acknowledge: '997'                                             | must set `ISA13`
            in   | acknowledge: '997', set: {envelope: {ISA13: '0'}}              | control number
            in   | acknowledge: '997', set: {envelope: {ISA13: id}}               | no column
            in   | acknowledge: '997', set: {envelope: {ISA13: 1}, heder: {}}     | did you mean `header`
            in   | acknowledge: '997', set: {envelope: {ISA13: 1}, header: {AK101: 1}} | only paths into `ST`
            in   | acknowledge: '997', set: {envelope: {ISA13: 1}}, sort_order: [id] | does not go with
            in   | acknowledge: ack                                               | type `hl7`
            step | acknowledge: '997', set: {envelope: {ISA13: 1}}                | reads a source
            """)
    void isRefusedWithThePlan(String input, String keys, String said) {
        Job job = Job.of(pipeline(source("x12"), transform("step", "in", "emit n = 1"), csv("rows", "step"),
                node("output", "answer", input, "type: x12, " + keys)) + CONTINUE);

        assertThat(job.compile().diagnostics()).singleElement().asString().contains(said);
    }

    @Test
    void explainAndPreviewShowIt(@TempDir Path scratch) {
        Job job = answering("x12", X12.replace("false", "true")).input("in", SOUND);

        Preview preview = job.preview(new Preview.Size(20, 100_000), scratch);

        assertThat(Explanation.of(job.plan()).nodes().getLast().notes()).singleElement().asString().contains("`997`");
        assertThat(preview.tables().getLast().rows()).contains("{\"segment\":\"AK5*A~\",\"envelope.ISA13\":999999999}");
    }

    private static Job answering(String format, String config) {
        return Job.of(pipeline(source(format), node("output", "answer", "in", config)) + CONTINUE);
    }

    private static String source(String format) {
        String path = Map.of("hl7", "MSH-10", "x12", "ST02", "edifact", "UNH01").get(format);
        return ("- {type: source, name: in, config: {type: %s, options: {record: message%s}, "
                + "schema: [{name: id, type: string, path: %s}]}}\n")
                .formatted(format, format.equals("hl7") ? ", validate: true" : "", path);
    }
}
