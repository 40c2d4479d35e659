package dev.clinker.format.edi.edit;

import static dev.clinker.format.edi.Interchanges.GS;
import static dev.clinker.format.edi.Interchanges.ISA;
import static dev.clinker.format.edi.Interchanges.UNB;
import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.merge;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.engine.preview.Preview;
import dev.clinker.plan.Compilation;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditTest {
    private static final String MSH = "MSH|^~\\&|LAB||||20310502||ORU^R01|M1|P|2.5\r";
    private static final String CONTINUE = "error_handling: {strategy: continue}\n";
    private static final String CODES = "- {type: source, name: codes, config: {type: csv, schema: "
            + "[{name: local, type: %s}, {name: shared, type: string}]}}\n";

    /** In the tables, a slash ends a segment. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {record: ZZZ, set: {ZZZ-1-2: "'x'"}}                      ; ZZZ|""/             ; ZZZ|^x/
            {record: ZZZ, set: {ZZZ-1: "''"}}                         ; ZZZ|""|b/           ; ZZZ||b/
            {record: ZZZ, set: {ZZZ-1-1-2: it.upper()}}               ; ZZZ|a&b^c~d&e/      ; ZZZ|a&B^c~d&E/
            {record: ZZZ, set: {"ZZZ-1[3]": "'x'"}}                   ; ZZZ|a|b/            ; ZZZ|a~~x|b/
            {record: ZZZ, set: {"ZZZ-1[2]": "'x'"}}                   ; ZZZ|a~b^c~d/        ; ZZZ|a~x~d/
            {record: ZZZ, set: {ZZZ-1: "['a~', 2]"}}                  ; ZZZ|q/              ; ZZZ|a\\R\\~2/
            {record: ZZZ, set: {ZZZ-1: "'a'"}}                        ; ZZZ|\\X61\\/        ; ZZZ|\\X61\\/
            {record: ZZZ, set: {ZZZ-1: "'a'"}}                        ; ZZZ|\\XFF\\/        ; ZZZ|a/
            {record: ZZZ, set: {"ZZZ-1[2=k]-1": "'x'", ZZZ-1-2: "1"}} ; ZZZ|a^k~b/          ; ZZZ|x^1~b^1/
            {record: ZZZ, set: {ZZZ-1: "it + 'x'"}}                   ; ZZZ|\\E\\H\\E\\/    ; ZZZ|\\E\\H\\E\\x/
            {record: "NTE[1=1]", drop: true}                          ; OBX/NTE|1/NTE|2/    ; OBX/NTE|2/
            {record: OBX, drop: true}                                 ; OBX/NTE/NTE/ZZZ/NTE/; ZZZ/NTE/
            {record: NK1, drop: block}                                ; PID/NK1/ZZZ/PV1/    ; PID/PV1/
            {record: "ORC[1]", drop: block}                           ; ORC|1/OBR/OBX/OBR/  ; OBR/
            {record: "OBR[1]", drop: block}                           ; OBR|1/PV1/OBX/OBR/  ; PV1/OBR/
            {record: "PID[1]", drop: block}                           ; PID|1/PV1/OBR/PID/  ; PID/
            """)
    void changesOnlyWhatARuleNames(String rule, String segments, String expected) {
        Outcome outcome = editing("hl7", rule).input("in", MSH + segments.replace('/', '\r')).run();

        assertThat(outcome.text("out")).isEqualTo(MSH + expected.replace('/', '\r'));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {record: "HL[1=2]", drop: block}               ; HL*1~HL*2*1~N1~HL*3*2~LIN~HL*4*1~ ; HL*1~HL*4*1~
            {record: "N1[ST]", drop: block}                ; N1*ST~N3~N4~N1*BT~N3~PO1~         ; N1*BT~N3~PO1~
            {record: CAS, drop: block}                     ; CAS~NM1~                          ; NM1~
            {record: PO1, set: {"PO1[*=VN]+1": "it + '!'"}}; PO1*B*1*VN*2~PO1*B*3~             ; PO1*B*1*VN*2!~PO1*B*3~
            {record: SV1, set: {SV101-2: "'B'"}}           ; SV1*HC:A~                         ; SV1*HC:B~
            """)
    void countsAnX12SetAgain(String rule, String segments, String expected) {
        String isa = ISA.substring(0, ISA.length() - 2) + ":~";

        Outcome outcome = editing("x12", rule).input("in", interchange(isa, segments)).run();

        assertThat(outcome.text("out")).isEqualTo(interchange(isa, expected));
    }

    @Test
    void aTrailerFollowsItsHeadersControlNumber() {
        String rules = "{record: ISA, set: {ISA08: it.lower(), ISA13: '77'}}, {record: GS, set: {GS06: '8'}}, "
                + "{record: ST, set: {ST02: \"'0009'\"}}";

        Outcome outcome = editing("x12", rules).input("in", interchange(ISA, "BEG~")).run();

        assertThat(outcome.text("out"))
                .isEqualTo(ISA.replace("PAPERMILL", "papermill").replace("000000001", "000000077")
                        + GS.replace("*7*", "*8*") + "ST*850*0009~BEG~SE*3*0009~GE*1*8~IEA*1*000000077~");
    }

    @Test
    void aBatchTrailerKeepsItsOtherFieldsWhenItsLastMessageIsLeftOut() {
        String file = "BHS|^~\\&|LAB\r" + MSH + MSH.replace("M1", "M2") + "BTS|002|night run\r";
        Job job = Job.of(pipeline(source("in", "hl7"), transform("kept", "in", "filter id == 'M1'"),
                node("output", "out", "kept", "type: hl7, edit: [{record: BHS, set: {BHS-3: \"'X'\"}}]")));

        assertThat(job.input("in", file).run().text("out")).isEqualTo("BHS|^~\\&|X\r" + MSH + "BTS|001|night run\r");
    }

    @Test
    void framesAreDroppedAndAnUnendedFileIsEndedBeforeTheNext() {
        String bare = MSH.strip();
        Job job = Job.of(pipeline(source("a", "hl7"), source("b", "hl7"), merge("both", "a", "b"),
                node("output", "out", "both", "type: hl7, edit: []")));

        Outcome outcome = job.input("a", "\013" + MSH + "\034\r\013" + bare + "\034").input("b", bare).run();

        assertThat(outcome.text("out")).isEqualTo(MSH + MSH + bare);
    }

    @Test
    void messagesKeepTheirTextThroughASortAndACombine() {
        String file = IntStream.rangeClosed(1, 300).mapToObj(EditTest::numbered).collect(Collectors.joining());
        String joined = node("combine", "joined", "{m: in, c: codes}",
                "where: m.id == c.local, cxl: emit rank = c.shared");
        Job job = Job.of(pipeline(source("in", "hl7"), CODES.formatted("string"), joined,
                node("output", "out", "joined",
                        "type: hl7, sort_order: [rank], edit: [{record: OBX, set: {OBX-1: rank}}]"))
                + CONTINUE);

        Outcome outcome = job.input("in", file)
                .input("codes", lines("local,shared", 300, number -> "M" + number + "," + (1000 - number)))
                .runAtAnyMemory();

        assertThat(outcome.text("out")).startsWith(numbered(300).replace("OBX|", "OBX|700"))
                .endsWith(numbered(1).replace("OBX|", "OBX|999"));
    }

    @Test
    void theUnmatchedRecordsOfAnyInputKeepTheirMessages() {
        String joined = node("combine", "joined", "{c: codes, m: in}",
                "where: m.id == c.local, cxl: emit id = m.id, unmatched_to: {m: unknown}");
        Job job = Job.of(pipeline(source("in", "hl7"), CODES.formatted("string"), joined, csv("known", "joined"),
                node("output", "out", "joined.unknown", "type: hl7, edit: []")));

        Outcome outcome = job.input("in", numbered(1) + numbered(2)).input("codes", "local,shared\nM1,x\n").run();

        assertThat(outcome.text("out")).isEqualTo(numbered(2));
    }

    @Test
    void longMessagesWaitAndSortInLittleMemory() {
        String file = IntStream.rangeClosed(1, 9).mapToObj(number -> numbered(number) + "NTE|x\r".repeat(20_000))
                .collect(Collectors.joining());
        Job job = Job.of(pipeline(source("in", "hl7"),
                node("output", "out", "in",
                        "type: hl7, sort_order: [id], edit: [{record: NTE, set: {NTE-1: it.upper()}}]")));

        assertThat(job.input("in", file).runAtAnyMemory().text("out")).isEqualTo(file.replace('x', 'X'));
    }

    @Test
    void lookupsFollowOneAnotherAtAnyMemory() {
        String file = IntStream.rangeClosed(1, 400).mapToObj(EditTest::numbered).collect(Collectors.joining());
        String rule = "{record: OBX, lookup: {input: codes, on: {local: OBX-3}, on_miss: skip}, "
                + "set: {OBX-3: codes.shared}}";
        Job job = Job.of(pipeline(source("in", "hl7"), CODES.formatted("int"),
                node("output", "out", "in", "type: hl7, edit: [" + rule + ", " + rule + "]")));

        Outcome outcome = job.input("in", file)
                .input("codes", lines("local,shared", 30_000, number -> number + "," + (number + 1000)))
                .runAtAnyMemory();

        assertThat(outcome.text("out")).isEqualTo(IntStream.rangeClosed(1, 400)
                .mapToObj(number -> numbered(number).replace("OBX|||" + number, "OBX|||" + (number + 2000)))
                .collect(Collectors.joining()));
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            set: {PID-5-1: it.to_int()}                                              ; reject_text
            set: {PID-5: it}                                                         ; parts or repetitions
            set: {PID-5-1: "[it]"}                                                   ; array
            set: {PID-5-1: codes.shared}, lookup: {input: codes, on: {local: PID-5-1}}; different values
            drop: true, lookup: {input: codes, on: {local: PID-5-2}, on_miss: error} ; on_miss
            """)
    void aMessageThatFailsIsLeftOutAndItsRejectShowsNoValue(String rule, String cause) {
        String nodes = """
                - {type: source, name: in, config: {type: hl7, options: {record: message}, dlq_granularity: message,
                   schema: [{name: family, type: string, path: PID-5-1}]}}
                """ + CODES.formatted("string") + csv("names", "in") + csv("table", "codes");
        String output = node("output", "out", "in", "type: hl7, %s edit: [{record: PID, " + rule + "}]");
        Function<String, Outcome> run = keys -> Job.of(pipeline(nodes, output.formatted(keys))
                + "error_handling: {strategy: continue, dlq: {path: rejects.csv}}")
                .input("in", MSH + "PID|||||SECRET^ALMA\r" + MSH)
                .input("codes", "local,shared\nSECRET,a\nSECRET,b\n")
                .run();

        Outcome outcome = run.apply("");

        assertThat(outcome.text("out")).isEqualTo(MSH);
        assertThat(outcome.text("names")).doesNotContain("SECRET");
        assertThat(outcome.rejects()).hasSize(1);
        assertThat(outcome.text("rejects.csv")).contains("unwritable_record").doesNotContain("SECRET", "ALMA");
        assertThat(outcome.rejectLog()).contains("unwritable_record", "message 1", "`M1`", "PID", cause)
                .doesNotContain("SECRET", "ALMA");
        assertThat(run.apply("reject_text: true,").rejectLog()).contains("SECRET^ALMA");
    }

    @Test
    void aLookupNeverGivesOneRepetitionTheMatchOfAnother() {
        Function<String, Outcome> run = path -> Job.of(pipeline(source("in", "hl7"), CODES.formatted("string"),
                node("output", "out", "in", """
                        type: hl7, edit: [{record: PID, lookup: {input: codes, on: {local: '%1$s'}}, \
                        set: {'%1$s': codes.shared}}]""".formatted(path))))
                .input("in", MSH + "PID|||44^^^^MR~45^^^^SS\r")
                .input("codes", "local,shared\n44,a\n45,b\n")
                .run();

        assertThat(run.apply("PID-3-1").error().message()).contains("different keys");
        assertThat(run.apply("PID-3[5=SS]-1").text("out")).isEqualTo(MSH + "PID|||44^^^^MR~b^^^^SS\r");
    }

    @Test
    void aSegmentThatGoesOnInAnAddIsNeverHalfMasked() {
        String file = MSH + "PID|||||SEC\rADD|RET\rADD|^ALMA\r";
        String mask = "{record: PID, set: {PID-5: \"'X'\"}}";

        assertThat(editing("hl7", mask).input("in", file).run().error().message()).contains("`ADD`");
        assertThat(editing("hl7", "{record: PID, drop: true}").input("in", file).run().error().message())
                .contains("`ADD`");
        assertThat(editing("hl7", "{record: ADD, drop: true}, " + mask).input("in", file).run().text("out"))
                .isEqualTo(MSH + "PID|||||X\r");
    }

    @Test
    void aFailureThatEndsTheJobShowsNoValueEither() {
        JobError error = editing("hl7", "{record: PID, set: {PID-5: it.to_int()}}")
                .input("in", MSH + "PID|||||SECRET\r").run().error();

        assertThat(error.toString()).contains("PID-5").doesNotContain("SECRET");
    }

    @Test
    void newValuesAreWrittenInTheMessagesCharsetOrFailIt() {
        String header = MSH.strip() + "||||||8859/1\r";
        byte[] file = (header + "PID|é\r").getBytes(ISO_8859_1);

        assertThat(editing("hl7", "{record: PID, set: {PID-2: \"'ö'\"}}").input("in", file).run().bytes("out"))
                .isEqualTo((header + "PID|é|ö\r").getBytes(ISO_8859_1));
        assertThat(editing("hl7", "{record: PID, set: {PID-2: \"'€'\"}}").input("in", file).run().error().message())
                .contains("PID-2", "ISO-8859-1");
        assertThat(
                editing("hl7", "{record: MSH, set: {MSH-18: \"'UNICODE UTF-8'\"}}").input("in", file).run().text("out"))
                .endsWith("UNICODE UTF-8\rPID|é\r");
        assertThat(editing("edifact", "{record: FTX, set: {FTX01: \"'ö'\"}}")
                .input("in", UNB.replace("UNOC", "UNOA") + "UNH+1+X'FTX'UNT+3+1'UNZ+1+R1'").run().error().message())
                .contains("FTX01", "US-ASCII");
    }

    @Test
    void anEmptyMsh18IsSetOnlyForANewValueBeyondAscii() {
        String file = "BHS|^~\\&\r" + MSH + "PID|é\rBTS|1\r";

        assertThat(editing("hl7", "{record: PID, set: {PID-2: \"'ö'\"}}").input("in", file).run().text("out"))
                .isEqualTo(file.replace("2.5", "2.5||||||UNICODE UTF-8").replace("é", "é|ö"));
        assertThat(
                editing("hl7", "{record: PID, set: {PID-2: \"'o'\", PID-1: it}}").input("in", file).run().text("out"))
                .isEqualTo(file.replace("é", "é|o"));
    }

    @Test
    void aDelimiterInANewX12ValueFailsTheSet() {
        Outcome outcome = editing("x12", "{record: BEG, set: {BEG01: \"'a*b'\"}}").input("in", interchange(ISA, "BEG~"))
                .run();

        assertThat(outcome.error().message()).contains("BEG01", "delimiter");
    }

    @Test
    void replaceDelimitersWritesAnotherCharacterAndSaysHowOften() {
        Outcome outcome = Job.of(pipeline(source("in", "x12"), node("output", "out", "in",
                "type: x12, options: {replace_delimiters: _}, edit: [{record: BEG, set: {BEG01: \"'a*b~'\"}}]")))
                .input("in", interchange(ISA, "BEG~")).run();

        assertThat(outcome.text("out")).isEqualTo(interchange(ISA, "BEG*a_b_~"));
        assertThat(outcome.warnings()).singleElement().asString().contains("replaced 2");
    }

    @Test
    void warnsOfAnIdleRuleAndOfAStaleTotalUnlessARuleSetsIt() {
        String file = interchange(ISA, "PO1~CTT*1~");

        assertThat(editing("x12", "{record: PO1, drop: true}, {record: N1, drop: true}").input("in", file).run()
                .warnings())
                .satisfiesExactly(idle -> assertThat(idle).contains("rule 2", "`N1`"),
                        stale -> assertThat(stale).contains("`CTT`"));
        assertThat(editing("x12", "{record: PO1, drop: true}, {record: CTT, set: {CTT01: '0'}}").input("in", file).run()
                .warnings()).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {record: PDI, drop: true}                                   ; PDI         ; PID
            {record: PID, set: {PID.patient_nam: "1"}}                  ; patient_nam ; patient_name
            {record: PID, set: {"PID-5-99": "1"}}                       ; 99          ; no component
            {record: PID, set: {PID-5: idd}}                            ; idd         ; did you mean
            {record: PID, set: {NK1-2: "1"}}                            ; NK1-2       ; own segment
            {record: PID, set: {PID-5: "1", PID-5-1: "1"}}              ; PID-5-1     ; same item
            {record: MSH, set: {MSH-2: "1"}}                            ; MSH-2       ; delimiter
            {record: MSH, drop: block}                                  ; block       ; header
            {record: BTS, drop: true}                                   ; BTS         ; trailer
            {record: PID-5, drop: true}                                 ; PID-5       ; only its id
            {record: PID, drop: true, lookup: {input: inn, on: {id: PID-1}}} ; inn    ; did you mean
            {record: PID, drop: true, lookup: {input: in, on: {idd: PID-1}}} ; idd    ; did you mean
            {record: PID, set: {PID-1: cods.id}}                        ; cods.id     ; no column
            """)
    void blamesOnlyTheMistake(String rule, String blamed, String said) {
        Compilation compilation = editing("hl7", rule).compile();

        assertThat(compilation.diagnostics()).singleElement().satisfies(found -> {
            String line = compilation.texts().getFirst().text().lines().toList().get(found.span().line() - 1);
            assertThat(line.substring(found.span().column() - 1, found.span().endColumn() - 1)).isEqualTo(blamed);
            assertThat(found.message() + found.help()).contains(said);
        });
    }

    @Test
    void rowsWithoutAMessageOfItsFormatAreRefused() {
        String counted = node("aggregate", "counted", "in", "group_by: [id], cxl: emit n = count()");

        assertThat(
                Job.of(pipeline(source("in", "hl7"), counted, node("output", "out", "counted", "type: hl7, edit: []")))
                        .compile().diagnostics())
                .singleElement().asString().contains("aggregate");
        assertThat(Job.of(pipeline(source("in", "hl7"), node("output", "out", "in", "type: x12, edit: []")))
                .compile().diagnostics()).singleElement().asString().contains("`in` is read as `hl7`");
    }

    @Test
    void explainAndPreviewShowEachPath(@TempDir Path scratch) {
        Job job = editing("hl7", "{record: PID, set: {PID-5: it + id}}").input("in", MSH + "PID|||||A\r");

        Explanation.Node output = Explanation.of(job.plan()).nodes().getLast();
        Preview preview = job.preview(new Preview.Size(5, 100_000), scratch);

        assertThat(output.notes()).contains("rule 1 sets `PID-5` to `it + id` in each `PID`");
        assertThat(output.columns().getLast().from()).containsExactly("in.PID-5", "in.id");
        assertThat(preview.tables().getLast().rows()).singleElement().asString()
                .contains("PID|||||AM1", "\"PID-5\":\"AM1\"");
    }

    static Job editing(String format, String rules) {
        return Job.of(pipeline(source("in", format),
                node("output", "out", "in", "type: %s, edit: [%s]".formatted(format, rules))));
    }

    private static String source(String name, String format) {
        String path = Map.of("hl7", "MSH-10", "x12", "ST02", "edifact", "UNH01").get(format);
        return ("- {type: source, name: %s, config: {type: %s, options: {record: message}, "
                + "schema: [{name: id, type: string, path: %s}]}}\n").formatted(name, format, path);
    }

    private static String numbered(int number) {
        return MSH.replace("M1", "M" + number) + "OBX|||" + number + "\r";
    }

    private static String interchange(String isa, String segments) {
        return isa + GS + "ST*850*0001~" + segments + "SE*" + (StringUtils.countMatches(segments, '~') + 2)
                + "*0001~GE*1*7~IEA*1*000000001~";
    }
}
