package dev.clinker.format.xlsx;

import static dev.clinker.format.xlsx.Book.row;
import static dev.clinker.format.xlsx.Book.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.RecordFailure;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxReadingTest {
    private static final String HEADER = row(text("id") + text("v"));
    private static final String ID = "<c><v>1</v></c>";

    private static TestSource source(String options, String columns) {
        return TestSource.of("{type: xlsx, options: {" + options + "}, schema: [" + columns + "]}");
    }

    private static Reading readCell(String type, String cell) {
        String declared = type.equals("undeclared") ? "" : ", {name: v, type: " + type + "}";
        return source("null_values: ['#N/A']", "{name: id, type: int}" + declared)
                .read(new Book(HEADER + row(ID + cell)).bytes());
    }

    private static TestSource headless(String options) {
        return source("has_header: false, " + options, "{name: v, type: any}");
    }

    @Test
    void aBadRowFindsItsGroupByATimeThatNoFormatSpells() {
        String moment = "<c s='2'><v>48038.5</v></c>";
        Book book = new Book(
                HEADER + row(text("one") + moment) + row(ID + text("09/07/2031 12:00")) + row(ID + moment));

        Outcome outcome = Job.of("""
                pipeline: {name: times}
                error_handling: {strategy: continue}
                nodes:
                - {type: source, name: a, config: {type: xlsx, correlation_key: v,
                    schema: [{name: id, type: int}, {name: v, type: date_time, format: '%d/%m/%Y %H:%M'}]}}
                - {type: output, name: out, input: a, config: {type: csv}}
                """).input("a", book.bytes()).run();

        assertThat(outcome.text("out")).isEqualTo("id,v\n");
        assertThat(outcome.counts("out").rejected()).isEqualTo(2);
    }

    @ParameterizedTest(name = "{1} as {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal          | <c><v>0.30000000000000004</v></c>      | "0.3"
            float            | <c><v>0.30000000000000004</v></c>      | 0.30000000000000004
            string           | <c><v>1.5E+20</v></c>                  | "150000000000000000000"
            int              | <c><v>2.9999999999999996</v></c>       | 3
            int              | <c s='1'><v>48038</v></c>              | 48038
            date             | <c><v>48038</v></c>                    | "2031-07-09"
            date             | <c><v>59</v></c>                       | "1900-02-28"
            date, format: '%y%m%d' | <c><v>310709</v></c>             | "2031-07-09"
            date, format: '%y%m%d' | <c s='1'><v>48038</v></c>        | "2031-07-09"
            date_time        | <c t='d'><v>2031-07-09T08:05:00Z</v></c> | "2031-07-09 08:05:00"
            string           | <c s='1'><v>48038</v></c>              | "2031-07-09"
            any              | <c s='1'><v>48038.5</v></c>            | "2031-07-09T12:00:00"
            undeclared       | <c s='2'><v>48038</v></c>              | "2031-07-09T00:00:00"
            string           | <c s='3'><v>0.75</v></c>               | "18:00:00"
            any              | <c s='4'><v>1.5</v></c>                | 1.5
            any              | <c s='5'><v>70</v></c>                 | 70
            undeclared       | <c s='6'><v>70</v></c>                 | 70
            undeclared       | <c t='b'><v>1</v></c>                  | true
            string           | <c t='s'><v>0</v></c>                  | "Rich"
            string           | <c t='str'><f>A1</f><v>a_x000A_b</v></c> | "a\\nb"
            string           | <c t='str'><f>""</f><v/></c>           | ""
            int              | <c><f>1+1</f><v>3</v></c>              | 3
            string           | <c s='1'/>                             | ""
            nullable(string) | ``                                     | null
            undeclared       | ``                                     | null
            nullable(int)    | <c t='e'><v>#N/A</v></c>               | null
            undeclared       | <c t='e'><v>#N/A</v></c>               | null
            """)
    void readsACell(String type, String cell, String expected) {
        assertThat(readCell(type, cell).cleanJson()).containsExactly("{\"id\":1,\"v\":" + expected + "}");
    }

    @ParameterizedTest(name = "{1} as {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            string     | <c t='e'><v>#N/A</v></c>    | cell B2 holds the error `#N/A`
            undeclared | <c t='e'><v>#DIV/0!</v></c> | `null_values`
            any        | <c><f>A1</f><v></v></c>     | no stored result
            undeclared | <c><f>A1</f></c>            | no stored result
            date       | <c><v>60</v></c>            | no day
            date       | <c><v>48038.5</v></c>       | 2031-07-09
            int        | <c t='b'><v>1</v></c>       | is a bool
            any        | <c r='D2'><v>1</v></c>      | no name
            """)
    void rejectsACell(String type, String cell, String message) {
        assertThat(readCell(type, cell).failures()).singleElement().extracting(RecordFailure::message).asString()
                .contains("line 2", message);
    }

    @Test
    void countsFrom1904WhereTheWorkbookDoes() {
        byte[] book = new Book(row("<c s='1'><v>0</v></c>")).from1904(true).bytes();

        assertThat(headless("").read(book).cleanJson()).containsExactly("{\"v\":\"1904-01-01\"}");
    }

    @ParameterizedTest
    @CsvSource({"'', shown", "sheet: 1, hidden", "sheet: LISTS, hidden", "sheet: Data, shown"})
    void choosesASheet(String options, String expected) {
        assertThat(headless(options).read(new Book(row(text("shown"))).bytes()).cleanJson())
                .containsExactly("{\"v\":\"" + expected + "\"}");
    }

    @Test
    void withoutAHeaderTheWidestRowSetsTheWidth() {
        Reading reading = headless("skip_rows: 1")
                .read(new Book(row(text("title")) + row(ID) + row(text(" ")) + row(ID + ID)).bytes());

        assertThat(reading.transcript()).containsExactly("row 1, line 2: {\"v\":1,\"col_1\":null}",
                "row 2, line 4: {\"v\":1,\"col_1\":1}", "");
    }

    @Test
    void warnsOfAGapInASheetOfOneColumn() {
        Reading reading = headless("").read(new Book(row(ID) + "<row r='3'>" + ID + "</row>").bytes());

        assertThat(reading.warnings()).singleElement().asString().contains("row 2 is blank");
    }

    @Test
    void readsWhatAnotherLibraryWrites() throws IOException {
        ByteArrayOutputStream book = new ByteArrayOutputStream();
        try (org.dhatim.fastexcel.Workbook workbook = new org.dhatim.fastexcel.Workbook(book, "test", null)) {
            Worksheet sheet = workbook.newWorksheet("Guests");
            sheet.value(2, 1, " Guest");
            sheet.value(2, 2, "seen");
            sheet.value(3, 1, "Inês");
            sheet.value(3, 2, LocalDateTime.of(2031, 7, 9, 8, 5));
            sheet.style(3, 2).format("dd.mm.yyyy hh:mm").set();
        }

        assertThat(source("", "{name: guest, type: string}").read(book.toByteArray()).cleanJson())
                .containsExactly("{\"guest\":\"Inês\",\"seen\":\"2031-07-09T08:05:00\"}");
    }

    @ParameterizedTest
    @CsvSource({"'', empty", "69642c760a, `csv`", "d0cf11e0a1b1, password-protected", "1f8b08, gzip",
            "5041523115, parquet", "504b03041400, cut off"})
    void namesWhatWasSentInstead(String hex, String message) {
        assertThat(headless("").read(HexFormat.of().parseHex(hex)).fatal()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            _rels/.rels     | <Relationships/>                                     | `.ods`
            xl/workbook.xml | <document/>                                          | not an xlsx workbook
            xl/sheet.xml    | <w><row><c><v>1</v></c></row>                        | damaged
            xl/sheet.xml    | <w><row><c r='ZZZZZZZ1'><v>1</v></c></row></w>       | out of place
            xl/sheet.xml    | <w><row><c t='s'><v>9</v></c></row></w>              | shared string 9
            xl/strings.xml  | <!DOCTYPE s [<!ENTITY e 'x'>]><s><si><t>&e;</t></si></s> | damaged
            """)
    void aBrokenPartIsABadFile(String part, String xml, String message) {
        assertThat(headless("").read(new Book(row(ID)).with(part, xml).bytes()).fatal()).contains(message);
    }

    @Test
    void anExternalEntityIsNeverRead(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.txt"), "secret");
        String strings = "<!DOCTYPE s [<!ENTITY e SYSTEM '" + file.toUri() + "'>]><s><si><t>&e;</t></si></s>";

        Reading reading = headless("")
                .read(new Book(row("<c t='s'><v>0</v></c>")).with("xl/strings.xml", strings).bytes());

        assertThat(reading.transcript()).singleElement().asString().contains("damaged").doesNotContain("secret");
    }

    @Test
    void aChangedByteIsNoticed() {
        String stored = new String(new Book(row(text("1234"))).bytes(Deflater.NO_COMPRESSION), ISO_8859_1);

        assertThat(headless("").read(stored.replace("1234", "1235").getBytes(ISO_8859_1)).fatal()).contains("damaged");
    }

    @ParameterizedTest(name = "{0} names {4}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            xl/strings.xml | <s>                | <si><t>abcdefgh</t></si> | </s>                   | job-memory
            xl/styles.xml  | <s><cellXfs>       | <xf/>                    | </cellXfs></s>         | job-memory
            xl/sheet.xml   | <w><row><c><is><t> | abcd                     | </t></is></c></row></w> | record-size
            xl/sheet.xml   | <w>                | <row><c r='A1' s='1'/><c r='B1' s='1'/></row> | </w> | upload-size
            """)
    void aPartThatExpandsTooFarNamesTheLimit(String part, String start, String repeated, String end, String limit) {
        byte[] book = new Book(row(ID)).with(part, start + repeated.repeat(50_000) + end).bytes();

        assertThat(headless("").memory(300_000).recordSize(50_000).expandedSize(2_000_000).read(book).fatal())
                .contains(limit);
    }

    @Test
    void theListOfPartsIsChargedToo() {
        Book book = new Book(row(ID));
        IntStream.range(0, 1000).forEach(part -> book.with("part" + part, ""));

        assertThat(headless("").memory(300_000).read(book.bytes()).fatal()).contains("job-memory");
    }

    @Property(seed = "10", tries = 300)
    void damageGivesABadFileOrTheSameRows(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] book = new Book(row(text("a"))).bytes();
        book[random.nextInt(book.length)] = (byte) random.nextInt();

        Reading reading = headless("").read(book);

        if (reading.fatal().isEmpty()) {
            assertThat(reading.cleanJson()).containsExactly("{\"v\":\"a\"}");
        }
    }

    @Test
    void aSheetWithNoHeaderNamesTheOtherSheets() {
        Reading reading = TestSource.of("{type: xlsx, schema: [{name: id, type: int}]}")
                .read(new Book(row(text("cover"))).bytes());

        assertThat(reading.fatal()).contains("lacks `id`", "set `sheet` to one of `Lists`, `Data`");
    }
}
