package dev.clinker.engine.build;

import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ca.uhn.hl7v2.DefaultHapiContext;
import ca.uhn.hl7v2.HapiContext;
import ca.uhn.hl7v2.util.Terser;
import com.prowidesoftware.swift.io.parser.SwiftParser;
import com.prowidesoftware.swift.model.mt.mt1xx.MT103;
import dev.clinker.format.edi.Interchanges;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import io.xlate.edi.stream.EDIInputFactory;
import io.xlate.edi.stream.EDIStreamEvent;
import io.xlate.edi.stream.EDIStreamReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** StAEDI, HAPI and Prowide read what is built, edited or answered, and find nothing wrong with its envelopes. */
class OtherParsersTest {
    private static final String SOURCE = """
            - {type: source, name: rows, config: {type: csv, schema: [{name: id, type: string}, {name: day, type: date},
                {name: name, type: string}, {name: code, type: string}, {name: amount, type: decimal}]}}
            """;
    private static final String ROWS = """
            id,day,name,code,amount
            R1,2031-05-02,O'Sample + Co,A:1,1250.50
            R2,2031-05-03,Möwe & Tern,B^2?,100
            R1,2031-05-02,O'Sample + Co,C|3,7.00
            """;

    @ParameterizedTest
    @CsvSource({"invoices, 'Fountain pen, blue'", "notices, INK-9"})
    void staediReadsTheExample(String output, String value) throws Exception {
        Outcome outcome = example("csv-to-x12", "lines.csv");

        assertThat(valuesByStaedi(outcome.bytes(output), 2)).contains(value, "000000" + (output.equals("invoices")
                ? "102"
                : "502"));
    }

    @Test
    void staediReadsAnInvoic() throws Exception {
        byte[] file = built("""
                type: edifact, options: {record: LIN, message_type: "INVOIC:D:96A:UN"}, group_by: {message: [id]},
                  set: {envelope: {UNB01-1: "'UNOC'", UNB01-2: "3", UNB02-1: "'MILL'", UNB03-1: "'HUB'", UNB05: "14"},
                    header: {"BGM[380]02": id, "DTM[137]01-2": day, "DTM[137]01-3": "102", "NAD[DP]04-1": name},
                    LIN: {LIN01: $block.number, LIN03-1: code, "PRI[AAA]01-2": amount},
                    summary: {UNS01: "'S'", "MOA[86]01-2": sum(amount)}}""");

        assertThat(valuesByStaedi(file, 2)).contains("O'Sample + Co", "Möwe & Tern", "A:1", "B^2?", "1257.50");
    }

    @Test
    void hapiReadsAnOru() throws Exception {
        String[] messages = new String(built("""
                type: hl7, group_by: {message: [id]}, options: {record: OBX, within: [PID, OBR], validate: true,
                    message_type: ORU^R01^ORU_R01, segment_newline: false},
                  set: {header: {MSH-10: id, MSH-11: "'P'", MSH-12: "'2.5'"},
                    PID: {"PID-3[5=MR]-1": id, PID.patient_name.family_name: name}, OBR: {OBR-4-1: "'LYT'", OBR-7: day},
                    OBX: {OBX-1: $block.number, OBX-2: "'NM'", OBX-3-1: code, OBX-5: amount, OBX-11: "'F'"}}"""), UTF_8)
                .split("(?<=\r)(?=MSH)", -1);

        assertThat(messages).hasSize(2);
        try (HapiContext hapi = new DefaultHapiContext()) {
            Terser first = new Terser(hapi.getPipeParser().parse(messages[0]));
            Terser second = new Terser(hapi.getPipeParser().parse(messages[1]));
            assertThat(first.get("/.OBSERVATION(1)/OBX-3-1")).isEqualTo("C|3");
            assertThat(second.get("/.PID-5-1")).isEqualTo("Möwe & Tern");
            assertThat(second.get("/MSH-18")).isEqualTo("UNICODE UTF-8");
        }
    }

    @Test
    void prowideReadsAnMt103() throws Exception {
        String[] messages = new String(built("""
                type: swift, options: {record: message, basic_header: F01SMPLZZ22AXXX0000000000},
                  set: {header: {block2: "'I103OTTRZZ33XXXXN'", block3.108: id, "20": id, 23B: "'CRED'", 32A.date: day,
                    32A.currency: "'EUR'", 32A.amount: amount, 50K.account: "'ZZ10MILL01'",
                    50K.name_and_address: "'Paper Mill\\\\nOtterby'", 59.account: "'ZZ11'", 59.name_and_address: name,
                    71A: "'SHA'"}}"""), UTF_8).split("\r\n(?=\\{1:)", -1);

        assertThat(messages).hasSize(3);
        for (String message : messages) {
            SwiftParser parser = new SwiftParser(message);
            assertThat(parser.message().getType()).isEqualTo("103");
            assertThat(parser.getErrors()).isEmpty();
        }
        MT103 second = MT103.parse(messages[1]);
        assertThat(second.getSwiftMessage().getMUR()).isEqualTo("R2");
        assertThat(second.getField32A().getValue()).isEqualTo("310503EUR100,");
        assertThat(second.getField50K().getNameAndAddressLine2()).isEqualTo("Otterby");
        assertThat(second.getField59().getAccount()).isEqualTo("ZZ11");
    }

    @Test
    void staediReadsTheExamples997() throws Exception {
        assertThat(valuesByStaedi(example("x12-acknowledge", "orders.x12").bytes("answer"), 1)).contains("FA", "P");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            x12     | acknowledge: '999', set: {envelope: {ISA13: 5}}  | 2 | 005010X231A1
            x12     | edit: [{record: REF, drop: true}]                | 2 | 0002
            edifact | acknowledge: contrl, set: {envelope: {UNB05: 5}} | 1 | 29
            edifact | edit: [{record: FTX, set: {FTX01: it + ':'}}]    | 1 | a+:
            """)
    void staediReadsWhatIsAnsweredOrEdited(String format, String keys, int messages, String value) throws Exception {
        String group = Interchanges.GS + "ST*850*0002~BEG~REF*a~SE*4*0002~GE*1*7~";
        String x12 = Interchanges.ISA + group + group + "IEA*2*000000001~" + Interchanges.ISA + group + "IEA*9*1~";
        String edifact = Interchanges.UNB
                + "UNH+1+ORDERS:D:96A:UN'FTX+a?+'UNT+3+1'UNH+2+ORDERS:D:96A:UN'UNT+9+2'UNZ+2+R1'";
        String source = "type: %s, dlq_granularity: message, options: {record: message}, schema: [%s]"
                .formatted(format, "{name: id, type: string, path: " + (format.equals("x12") ? "ST02}" : "UNH01}"));
        Job job = Job.of(pipeline("- {type: source, name: in, config: {" + source + "}}\n",
                node("output", "out", "in", "type: %s, %s".formatted(format, keys.replace("it + ':'", "\"it + ':'\""))))
                + "error_handling: {strategy: continue}");

        byte[] file = job.input("in", format.equals("x12") ? x12 : edifact).run().bytes("out");

        assertThat(valuesByStaedi(file, messages)).contains(value);
    }

    @Test
    void hapiReadsTheMaskedExampleAndAnAck() throws Exception {
        String masked = example("hl7-deidentify", "feed.hl7", "codes.csv").text("masked").replace("\n", "");
        String source = "- {type: source, name: in, config: {type: hl7, options: {validate: true}, "
                + "schema: {generated: {}}}}\n";
        String ack = Job.of(pipeline(source, node("output", "out", "in", "type: hl7, acknowledge: ack"))
                + "error_handling: {strategy: continue}").input("in", masked.replace("MASKED", "")).run().text("out");

        try (HapiContext hapi = new DefaultHapiContext()) {
            Terser answer = new Terser(hapi.getPipeParser().parse(ack.replace("\n", "")));
            assertThat(new Terser(hapi.getPipeParser().parse(masked)).get("/.PID-5-1")).isEqualTo("MASKED");
            assertThat(List.of(answer.get("/MSA-1"), answer.get("/ERR-2-3"), answer.get("/ERR-3-1")))
                    .containsExactly("AE", "5", "101");
        }
    }

    private static Outcome example(String name, String... files) throws IOException {
        Path folder = Path.of("examples", name);
        Job job = Job.of(Files.readString(folder.resolve("pipeline.yaml")));
        for (String file : files) {
            job.input("files/" + file, Files.readAllBytes(folder.resolve(file)));
        }
        return job.run();
    }

    private static byte[] built(String config) {
        return Job.of(pipeline(SOURCE, node("output", "out", "rows", config))).input("rows", ROWS).run().bytes("out");
    }

    /** StAEDI checks the envelopes' elements, counts and references by default. */
    private static List<String> valuesByStaedi(byte[] file, int messages) throws Exception {
        List<String> values = new ArrayList<>();
        int found = 0;
        try (EDIStreamReader reader = EDIInputFactory.newFactory()
                .createEDIStreamReader(new ByteArrayInputStream(file), ISO_8859_1.name())) {
            while (reader.hasNext()) {
                EDIStreamEvent event = reader.next();
                assertThat(event.isError()).as(() -> reader.getErrorType() + " at " + reader.getLocation()).isFalse();
                found += event == EDIStreamEvent.END_TRANSACTION ? 1 : 0;
                if (event == EDIStreamEvent.ELEMENT_DATA) {
                    values.add(reader.getText());
                }
            }
        }
        assertThat(found).isEqualTo(messages);
        return values;
    }
}
