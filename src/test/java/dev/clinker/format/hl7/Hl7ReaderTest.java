package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Code;
import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.format.edi.Interchanges;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Hl7ReaderTest {
    private static final String MSH = "MSH|^~\\&|||||||ORU^R01|C1|P|2.5";
    private static final String SEGMENTS = "{type: hl7, on_unmapped: drop, schema: [{name: seg_id, type: string}, "
            + "{name: f01, type: string}]}";

    /** In the tables, {@code MSH*} is a whole header, and control characters are named. */
    private static String file(String text) {
        return text.replace("MSH*", MSH).replace("<CR>", "\r").replace("<LF>", "\n").replace("<SB>", "\013")
                .replace("<EB>", "\034").replace("<EOF>", "\032").replace("<BOM>", "\uFEFF");
    }

    private static TestSource path(String options, String path) {
        return TestSource.of("{type: hl7, options: {" + options + "}, schema: [{name: v, type: string, path: '" + path
                + "'}]}");
    }

    private static List<String> firstColumn(Reading reading) {
        reading.cleanJson();
        return reading.rows().stream().map(row -> row.get(0) instanceof StringValue text ? text.toString() : "-")
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            MSH*<CR>ZZZ|a<LF>b<LF><LF>c<LF>ZZZ|d                   => a<LF>b<LF><LF>c,d
            MSH*<CR>ZZZ|a<LF>PID is mentioned<LF>  <LF>ZZZ|b<LF>   => a<LF>PID is mentioned,b
            MSH*<CR>ZZZ|a<LF>MSH: a note<CR>                       => a<LF>MSH: a note
            MSH*<CR>ZZZ|a<LF>ECG<LF>b<LF>EEG                       => a<LF>ECG<LF>b<LF>EEG
            MSH|^~\\&#|<CR>ZZZ|a\\P\\b                             => a#b
            MSH*||||||UNICODE UTF-16<CR>ZZZ|é                      => é
            MSH*<LF>ZZZ|a<LF>ZZZ<LF>ZZZ|b                          => a,-,b
            MSH*<LF>ZZZ|a<LF>MSH#$~\\&#<LF>ZZZ#b                   => a,b
            MSH*<LF>ZZZ|a<LF><BOM>MSH*<LF>ZZZ|b                    => a,b
            <SB>MSH*<LF>ZZZ|a<LF><EB><LF><SB>MSH*<LF>ZZZ|b<EB>     => a,b
            <CR><LF>MSH*<CR>ZZZ|a<EOF>                             => a
            BHS#^~\\&<LF>MSH*<LF>ZZZ|a<LF>BTS#1<LF>                => a
            FHS|^~\\&<CR>MSH*<CR>ZZZ|a<CR>BTS|01<CR>FTS|7          => a
            MSH|^~<CR>ZZZ|a\\F\\&b                                 => a\\F\\&b
            MSH|^~\\&#|<CR>ZZZ|a#b                                 => a#b
            MSH|^˜\\&|<CR>ZZZ|a~b˜c                                => a~b
            MSH*<CR>ZZZ|\\XC3\\\\XA9\\ \\XC3A9\\                   => é é
            MSH*||||||8859/15<CR>ZZZ|\\XA4\\                       => €
            MSH*<CR>ZZZ|C:\\tmp\\F\\x \\X4\\ \\.sp2\\ \\Zq\\ end\\ => C:\\tmp|x \\X4\\ \\.sp2\\ \\Zq\\ end\\
            MSH*<CR>ZZZ|\\E\\F\\E\\                                => \\F\\
            """)
    void findsSegmentsAndDecodesThem(String text, String values) {
        assertThat(firstColumn(path("record: ZZZ", "ZZZ-1").read(file(text)))).containsExactly(file(values).split(","));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            id,name                                      => line 1: the file starts with `id,name`, not with `MSH`
            MSH                                          => segment 1 (`MSH`) declares no delimiters
            MSH|^^\\&|                                   => declares the delimiters
            MSH||A                                       => declares the delimiters
            MSH*<CR>ZZZ|a<LF>b<CR>rest of a note         => line 4: segment 3 starts with `rest of a note`
            MSH*<CR>PID#1                                => segment 2 starts with `PID#1`
            MSH*||||||RUNES                              => `RUNES`
            FHS|^~\\&<CR>BHS|^~\\&<CR>MSH*<CR>FTS|1      => line 2: the `BHS` has no `BTS`
            BHS|^~\\&<CR>MSH*<CR>BHS|^~\\&<CR>BTS|0      => line 1: the `BHS` has no `BTS`
            FHS|^~\\&<CR>MSH*                            => line 1: the `FHS` has no `FTS`
            <SB>MSH*<CR><EB><CR><SB>MSH*<CR>ZZZ|1        => the last MLLP frame is never closed
            MSH*<CR>BTS|1<CR>PID|1                       => segment 3 (`PID`) is outside any message
            BHS|^~\\&<CR>MSH*<CR>BTS|2                   => (`BTS`) counts `2` messages, but the batch has 1
            FHS|^~\\&<CR>BHS|^~\\&<CR>BTS|0<CR>FTS|3     => (`FTS`) counts `3` batches, but the file has 1
            """)
    void refusesBrokenStructure(String text, String message) {
        assertThat(TestSource.of(SEGMENTS).read(file(text)).fatal()).contains(message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            ~ISO IR87,     ISO-2022-JP,  山本万里
            BIG-5,         Big5,         許會
            GB 18030-2000, GB18030,      王小明
            KS X 1001,     EUC-KR,       홍길동
            ASCII~8859/2,  ISO-8859-2,   Žižka
            cp1252,        windows-1252, €5
            """)
    void readsTheCharacterSetsOfTheTableAndOfTheJvm(String name, String charset, String text) {
        byte[] bytes = file("MSH*||||||" + name + "<CR>ZZZ|" + text + "|x").getBytes(Charset.forName(charset));

        assertThat(firstColumn(path("record: ZZZ", "ZZZ-1").read(bytes))).containsExactly(text);
    }

    @Test
    void eachMessageHasItsOwnCharacterSet() {
        ByteBuilder bytes = new ByteBuilder()
                .append(file("MSH*||||||8859/1<CR>ZZZ|é<CR>").getBytes(ISO_8859_1))
                .append(file("MSH*<CR>ZZZ|é<CR>"));

        assertThat(firstColumn(path("record: ZZZ", "ZZZ-1").read(bytes.toByteArray()))).containsExactly("é", "é");
    }

    @Test
    void escapedBytesThatAreNoTextRejectOnlyTheirRow() {
        Reading reading = path("record: ZZZ", "ZZZ-1").read(file("MSH*<CR>ZZZ|\\XE9\\<CR>ZZZ|b"));

        assertThat(reading.failures()).singleElement().asString().contains("line 2", "`E9`", "`encoding`");
        assertThat(reading.json()).containsExactly("{\"v\":\"b\"}");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            MSH-2                                         => ^~\\&
            MSH-2-1                                       => ^~\\&
            MSH.field_separator                           => |
            MSH.message_type.trigger_event                => R01
            PID.set_id_pid                                => 1
            PID-8-1-1                                     => F
            PID-3[identifier_type_code=MR].id_number      => 7
            PID.patient_name.family_name.surname          => EXAMPLE
            PID.patient_name.2                            => ADA
            OBX[observation_identifier.identifier=K]-5-2  => 9
            """)
    void followsPaths(String path, String value) {
        String message = file("MSH*<CR>PID|1||5^^^^NI~7^^^^MR||EXAMPLE&VAN^ADA|||F<CR>OBX|1|SN|K||<^9");

        assertThat(firstColumn(path("record: message", path).read(message))).containsExactly(value);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            PDI-5                    => PDI           => did you mean `PID`?
            PID5                     => PID5          => write a path like `PID-5-1`
            PID-40                   => 40            => its last is 39
            PID-0                    => 0             => not a number from 1
            PID-5-15                 => 15            => `PID-5` has no component 15
            PID-5-2-2                => 2             => it has no parts
            PID-3[11=MR]-1           => 11            => `PID-3` has no component 11
            PID.mother_maiden_name   => mother_maiden_name => did you mean `mothers_maiden_name`?
            PID-5.familyname.surnme  => surnme        => did you mean `surname`?
            OBX-5.text               => text          => use a number
            ZPI.name                 => name          => use a number
            BTS-1                    => BTS           => is a trailer
            """)
    void blamesTheWrongPartOfAPath(String path, String blamed, String said) {
        TestSource source = path("record: message", path);

        assertThat(source.diagnostics()).singleElement().satisfies(found -> {
            assertThat(source.blamed(found)).isEqualTo(blamed);
            assertThat(found.toString()).contains(said);
        });
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            split_fields: [{field: f05, components: 0}]                                          => `components`
            split_fields: [{field: name, components: 2}]                                         => `name`
            split_fields: [{field: f05, components: 2}, {field: f05, components: 3}]             => twice
            split_fields: [{field: f05, components: 999, subcomponents: 999, repetitions: 999}]  => more than 99999
            """)
    void refusesOptions(String options, String said) {
        TestSource source = TestSource.of("{type: hl7, options: {" + options + "}, schema: {generated: {}}}");

        assertThat(source.diagnostics()).singleElement().satisfies(found -> {
            assertThat(found.code().stage()).isEqualTo(Code.Stage.VALIDATE);
            assertThat(found.message()).contains(said);
        });
    }

    @Test
    void aSplitFieldWithMorePartsRejectsItsRow() {
        Reading reading = TestSource.of("""
                type: hl7
                options: {max_fields: 1, split_fields: [{field: f01, components: 2, subcomponents: 2}]}
                on_unmapped: drop
                schema: [{name: f01_c1_s1, type: string}, {name: f01_c2_s2, type: string}]
                """).read(file("MSH*<CR>ZZZ|a^b&c^^<CR>ZZZ|a^b^c<CR>ZZZ|a~b"));

        assertThat(reading.json()).containsExactly("{\"f01_c1_s1\":\"^~\\\\&\",\"f01_c2_s2\":null}",
                "{\"f01_c1_s1\":\"a\",\"f01_c2_s2\":\"c\"}");
        assertThat(reading.failures()).extracting(RecordFailure::message).containsExactly(
                "line 3: field `f01` of `ZZZ` has more components than the 2 in `split_fields`; raise `components`",
                "line 4: field `f01` of `ZZZ` has more repetitions than the 1 in `split_fields`; raise `repetitions`");
    }

    @Test
    void aSpecimenHoldsItsOrdersInMessagesThatPutItFirst() {
        String segments = "<CR>SPM|1<CR>OBR|1<CR>OBX|1<CR>OBR|2<CR>OBX|1<CR>SPM|2<CR>OBR|3<CR>OBX|1";
        TestSource source = path("record: OBX", "SPM-1");

        assertThat(firstColumn(source.read(file(MSH.replace("ORU^R01", "OUL^R22") + segments))))
                .containsExactly("1", "1", "2");
    }

    @Test
    void segmentsMayLieAcrossTheEdgesOfWhatIsRead() {
        List<String> notes = IntStream.range(0, 400).mapToObj(i -> "x\n".repeat(i == 200 ? 90_000 : i) + "y").toList();
        String text = MSH + notes.stream().map(note -> "\nZZZ|" + note).collect(Collectors.joining());

        Reading reading = path("record: ZZZ", "ZZZ-1").read(text);

        assertThat(firstColumn(reading)).isEqualTo(notes);
        assertThat(reading.rows().getLast().origin().line()).isEqualTo(text.lines().count() - 399);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"x, segment 2 (`ZZZ`)", "<LF>, segment 2 (`ZZZ`)", "<CR>ZZZ|x, the message on line 1"})
    void refusesWhatIsLongerThanARecordMayBe(String filler, String subject) {
        Reading reading = TestSource.of(SEGMENTS).recordSize(1000).read(file("MSH*<CR>ZZZ|" + filler.repeat(99_000)));

        assertThat(reading.fatal()).contains(subject, "longer than 1000 bytes", "record-size");
    }

    @ParameterizedTest(name = "{0} {1} of {2}")
    @CsvSource(delimiterString = "=>", textBlock = """
            type: string                  => OBX-5   => OBX|||||a~~b~                  => "a\\n\\nb"
            type: string                  => OBX-5-2 => OBX|||||1^a~2^b                => "a\\nb"
            type: string                  => NTE-3   => OBX<CR>NTE|||a~b<CR>NTE|||c    => "a\\nb\\nc"
            type: string                  => NTE-3   => OBX<CR>NTE|||a<CR>ZZZ<CR>NTE|||c => "a"
            type: int                     => OBX-5   => OBX|||||~4                     => 4
            type: string, multiple: true  => OBX-5-2 => OBX|||||1~2^b                  => [null,"b"]
            """)
    void losesNoLineOfAResultOrANote(String keys, String path, String segments, String expected) {
        Reading reading = Interchanges.column("hl7", "OBX", keys, path).read(file("MSH*<CR>" + segments));

        assertThat(Interchanges.values(reading)).isEqualTo(expected);
    }

    @Test
    void aSecondNumberInAResultFailsTheRow() {
        Reading reading = Interchanges.column("hl7", "OBX", "type: int", "OBX-5").read(file("MSH*<CR>OBX|||||4~7"));

        assertThat(reading.failures()).singleElement().asString().contains("`OBX-5` holds 2 values");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiterString = "=>", textBlock = """
            type: date_time                         => 203105022140      => 2031-05-03 03:10:00
            type: date_time                         => 203105022140-0100 => 2031-05-02 22:40:00
            type: date_time                         => 203105022140+0000 => 2031-05-02 21:40:00
            type: date_time, format: '%d.%m.%Y %H%M' => 02.05.2031 2140  => 2031-05-03 03:10:00
            type: date                              => 203105022140      => 2031-05-02
            """)
    void theZoneOfTheHeaderIsThatOfStampsWithoutOne(String keys, String stamp, String expected) {
        Reading reading = Interchanges.column("hl7", "ZZZ", keys, "ZZZ-1")
                .read("MSH|^~\\&|||||203105022315-0530\rZZZ|" + stamp);

        assertThat(Interchanges.values(reading)).isEqualTo('"' + expected + '"');
    }
}
