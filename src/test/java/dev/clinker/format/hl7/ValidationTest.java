package dev.clinker.format.hl7;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.Category;
import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import dev.clinker.testing.Outcome;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest {
    private static final String SOURCE = "{type: hl7, options: {record: message, validate: true}, "
            + "schema: [{name: id, type: string, path: MSH-10}]}";
    private static final Map<String, String> SOUND = Map.of("EVN", "EVN||2031", "PID", "PID|||7||EXAMPLE", "PV1",
            "PV1||I", "ORC", "ORC|NW", "OBR", "OBR||||K", "OBX", "OBX||NM|K||4.1||||||F", "MSA", "MSA|AA|C0", "RXO",
            "RXO|A");

    /** A bare id stands for a sound segment. */
    private static String message(String type, String segments) {
        return "MSH|^~\\&|||||20310405||" + type + "|C1|P|2.5\r" + Stream.of(segments.split(" +"))
                .map(segment -> SOUND.getOrDefault(segment, segment) + "\r")
                .collect(Collectors.joining());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(textBlock = """
            ADT^A08,          EVN ZAA PID PV1 OBX ZBB|x
            ADT^X99^ADT_A01,  EVN PID PV1
            ACK^A01,          MSA
            ACK,              MSA
            ORU^R01,          PID OBR OBX NTE OBX ORC OBR PID PV1 OBR
            ORM^O01,          PID ORC OBR ORC RXO
            ORU^R01,          OBR OBX||TS|K||20320229235959.1234-0500||||||F
            ORU^R01,          OBR OBX||NM|K||""~-.5~+7.||||||F
            ORU^R01,          OBR OBX||ST|K||soon||||||F||||||||||||||||surplus
            """)
    void accepts(String type, String segments) {
        assertThat(TestSource.of(SOURCE).read(message(type, segments)).cleanJson()).hasSize(1);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(textBlock = """
            ADT^X99,   EVN PID PV1,                          MSH-9,  `ADT_X99`
            ../../X^Y, EVN,                                  MSH-9,  no message has the structure
            ADT^A01,   EVN PV1,                              PID,    `PID` is required before `PV1`
            ADT^A01,   EVN PID,                              PV1,    the required `PV1` is missing
            ADT^A01,   EVN PID PV1 PID,                      PID,    has no place
            ADT^A01,   EVN PID PV1 QQQ,                      QQQ,    has no place
            ORU^R01,   PID OBX,                              OBR,    `OBR` is required before `OBX`
            ORU^R01,   PID|||^^~||EXAMPLE OBR,               PID-3,  `patient_identifier_list` is empty
            ORU^R01,   PID|A||7||EXAMPLE OBR,                PID-1,  (SI)
            ORU^R01,   PID|||7||EXAMPLE||20310229 OBR,       PID-7,  (DTM)
            ORU^R01,   PID|||7~8^^^^^^2031-01||EXAMPLE OBR,  PID-3,  (DT)
            ORU^R01,   OBR OBX||NM|K||<5||||||F,             OBX-5,  `<5` is not a number
            ORU^R01,   OBR OBX||SN|K||<^five||||||F,         OBX-5,  `five` is not a number
            ORU^R01,   OBR OBX||TM|K||2460||||||F,           OBX-5,  (TM)
            ORU^R01,   OBR OBX||NM|K||5,                     OBX-11, is empty
            """)
    void rejectsTheWholeMessageAndReadsOn(String type, String segments, String location, String problem) {
        String bad = message(type, segments);

        Reading reading = TestSource.of(SOURCE).read(bad + message("ACK", "MSA"));

        assertThat(reading.failures()).singleElement().satisfies(failure -> {
            assertThat(failure.category()).isEqualTo(Category.VALIDATION_FAILURE);
            assertThat(failure.message()).contains("`C1`", " at " + location + ": ", problem);
            assertThat(failure.asRead().get("message")).hasToString(bad);
        });
        assertThat(reading.rows()).singleElement().satisfies(row -> assertThat(row.origin().row()).isEqualTo(2));
    }

    @Test
    void aLongMessageWaitsOnDisk() {
        String sound = message("ORU^R01", "OBR" + " OBX".repeat(3000));
        String source = "- {type: source, name: in, config: {type: hl7, options: {record: OBX, validate: true}, "
                + "schema: [{name: v, type: decimal, path: OBX-5}]}}\n";
        Job job = Job.of("error_handling: {strategy: continue}\n" + Nodes.pipeline(source, Nodes.csv("out", "in")))
                .input("in", sound + "PV1\r" + sound);

        Outcome outcome = job.runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo("v\n" + "4.1\n".repeat(3000));
        assertThat(outcome.rejects()).hasSize(1);
        assertThat(job.memory(Job.TINY_MEMORY).disk(1).run().error().message()).contains("disk");
    }

    /** MSH-7 is required from v2.4 on. A version without structures is checked as the nearest that has them. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({"2.3,", "2.3.1,", "2.4, 2.4", "2.5.1^USA, 2.5.1", "2.6, 2.6", "2.7.1, 2.7", "2.8, 2.8", "2.8.1, 2.8.1",
            "9, 2.5"})
    void followsTheVersionThatAMessageDeclares(String declared, String rejectedAs) {
        String undated = "MSH|^~\\&|||||||ORU^R01|C1|P|" + declared
                + "\rPID|||7||A\rOBR|1|||K\rOBX|1|NM|K|1|4||||||F\r";

        assertThat(TestSource.of(SOURCE).read(undated).failures()).hasSize(rejectedAs == null ? 0 : 1)
                .allSatisfy(failure -> assertThat(failure.message()).contains("v" + rejectedAs + " at MSH-7"));
    }
}
