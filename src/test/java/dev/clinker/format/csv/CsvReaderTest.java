package dev.clinker.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.Category;
import dev.clinker.record.JsonText;
import dev.clinker.record.RecordFailure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, {@code ¶} is a line end. */
class CsvReaderTest {
    private static final String SCHEMA = "schema: [{name: id, type: int}, {name: café, type: string}]";

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '!', quoteCharacter = '~', textBlock = """
                                      ! CAFE\u0301;Id¶a;1               ! {"id":1,"café":"a"}
                                      ! id,café¶1,"a" \u00A0¶           ! {"id":1,"café":"a"}
                                      ! id,café¶1, "a"                  ! {"id":1,"café":" \\"a\\""}
                                      ! id, "x, y", café¶1, "b", "a,"   ! {"id":1,"café":"a,","x, y":"b"}
                                      ! id, café,x¶1, a,b               ! {"id":1,"café":" a","x":"b"}
                                      ! id,"two¶lines",café¶1,b,a       ! {"id":1,"café":"a","two\\nlines":"b"}
                                      ! id,, x ,café,,¶1,b,c,a,, ¶      ! {"id":1,"café":"a","col_1":"b","x":"c"}
                                      ! ;;¶¶id;café¶;¶1;a¶;;;           ! {"id":1,"café":"a"}
            skip_rows: 1              ! "x¶sep=:¶id:café¶1:a            ! {"id":1,"café":"a"}
            delimiter: ' '            ! id café¶1 "a b"                 ! {"id":1,"café":"a b"}
            quote_char: ','           ! id;café¶1;,a;b,                 ! {"id":1,"café":"a;b"}
            trim: true                ! id,café,x¶1,a, b ¶              ! {"id":1,"café":"a","x":"b"}
            has_header: false         ! ¶1;a,b,c                        ! {"id":1,"café":"a,b,c"}
            has_header: false         ! 1|a|b                           ! {"id":1,"café":"a","col_2":"b"}
            """)
    void readsAFileAsItWasSaved(String options, String file, String expected) {
        Reading reading = read(options, file);

        assertThat(reading.cleanJson()).containsExactly(expected);
        assertThat(reading.warnings()).isEmpty();
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '!', quoteCharacter = '~', textBlock = """
                              ! ¶ ¶,,¶                  ! the file is empty
            skip_rows: 9      ! id,café¶1,a             ! `skip_rows`
                              ! Title¶id;name;x¶1;a;b   ! line 2 lacks `café`, and holds `id`, `name`, `x`
                              ! a;b¶1;2                 ! holds `a`, `b`
                              ! id,café,x, id           ! `id` twice
                              ! ID,Id,café              ! each of `ID`, `Id` could be `id`
                              ! "id,café¶1,a            ! the quote that opens on line 1
                              ! id,café¶1,"a¶b","c¶¶d   ! the quote that opens on line 3 is never closed
            delimiter: ','    ! sep=;¶id;café           ! `delimiter` is `,`
                              ! sep="¶id                ! `quote_char`
            has_header: false ! ¶7¶8                    ! line 2, have at most 1 cell, but the `schema` needs 2
            """)
    void refusesABadFile(String options, String file, String message) {
        assertThat(read(options, file).fatal()).contains(message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '!', quoteCharacter = '~', textBlock = """
            1,a        ! has 2 cells, but the header has 3 ! {"id":"1","café":"a"}
            1,a,,b     ! has 4 cells, but the header has 3 ! {"id":"1","café":"a","col_3":"b"}
            1,a,b      ! cell 3 holds `b`                  ! {"id":"1","café":"a","col_2":"b"}
            1,"a"b",   ! after its closing quote           ! {"id":"1","café":"\\"a\\"b\\""}
            ""         ! has 1 cell,                       ! {"id":"","café":null}
            """)
    void rejectsAMalformedRowAndReadsOn(String row, String message, String asRead) {
        Reading reading = read(null, "id,café,¶" + row + "¶2,z,");

        assertThat(reading.json()).containsExactly("{\"id\":2,\"café\":\"z\"}");
        assertThat(reading.failures()).singleElement().satisfies(failure -> {
            assertThat(failure.category()).isEqualTo(Category.MALFORMED_RECORD);
            assertThat(failure.message()).startsWith("line 2: ").contains(message);
            assertThat(JsonText.COMPACT.of(failure.asRead())).hasToString(asRead);
        });
    }

    @Test
    void numbersRecordsAndLinesApart() {
        Reading reading = read(null, "Title\r\n\r\nid,café\r1,\"a\r\nb\rc\"\n\n,\nx,d\n3,e");

        assertThat(reading.rows()).extracting(row -> row.origin().row(), row -> row.origin().line())
                .containsExactly(tuple(1L, 4L), tuple(3L, 10L));
        assertThat(reading.failures()).extracting(RecordFailure::origin)
                .extracting(origin -> origin.row() + "/" + origin.line()).containsExactly("2/9");
        assertThat(reading.warnings()).singleElement().asString().contains("line 3", "`skip_rows`");
    }

    @Test
    void looksForTheHeaderInTwentyLines() {
        assertThat(read(null, "note¶".repeat(19) + "id,café¶1,a").cleanJson()).hasSize(1);
        assertThat(read(null, "note¶".repeat(20) + "id,café¶1,a").fatal()).contains("`skip_rows`");
    }

    @ParameterizedTest
    @CsvSource({"true, v¶a¶¶, 0", "true, v¶¶a, 1", "true, ¶v¶a, 0", "false, ¶a, 1", "false, a¶ ¶b, 1", "false, ¶, 0"})
    void warnsOfABlankRowThatMayBeAValue(boolean hasHeader, String file, int warnings) {
        Reading reading = TestSource
                .of("{type: csv, options: {has_header: " + hasHeader + "}, schema: [{name: v, type: string}]}")
                .read(file.replace('¶', '\n'));

        assertThat(reading.fatal()).isEmpty();
        assertThat(reading.warnings()).hasSize(warnings);
    }

    @Test
    void needsOneColumnEvenIfAllHaveADefault() {
        TestSource source = TestSource.of("{type: csv, schema: [{name: a, type: int, default: 1, optional: true}]}");

        assertThat(source.read("b\n2\n").fatal()).contains("lacks `a`");
    }

    @Test
    void failsOnAnUndeclaredFieldThatIsNotAllowed() {
        String renamed = "schema: [{name: id, type: int, source_name: No}]";

        assertThat(TestSource.of("type: csv\non_unmapped: reject\n" + renamed).read("No,x\n").fatal())
                .contains("`x`", "`on_unmapped`");
        assertThat(TestSource.of("type: csv\n" + renamed).read("No,id\n").fatal()).contains("`id`", "`source_name`");
    }

    @Test
    void bindsNumberedColumnsByTheirNumber() {
        String config = "type: csv\noptions: {has_header: false}\nschema: [{name: id, type: int}, ";

        assertThat(TestSource.of(config + "{name: v, type: string, source_name: col_2}]").read("1,a,b").cleanJson())
                .containsExactly("{\"id\":1,\"v\":\"b\",\"col_1\":\"a\"}");
        assertThat(TestSource.of(config + "{name: col_0, type: string}]").diagnostics()).singleElement()
                .satisfies(found -> assertThat(found.message()).contains("`id` and `col_0`"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 16})
    void boundsARecordWhateverTheChunkSize(int chunkBytes) {
        TestSource source = TestSource.of("type: csv\n" + SCHEMA).recordSize(20);
        String fits = "id,café\r\n1," + "a".repeat(18) + "\r\n";

        Reading tooLong = source.readInChunks((fits + "2," + "a".repeat(19) + "\n").getBytes(UTF_8), chunkBytes);
        Reading unclosed = source.readInChunks((fits + "2,\"a\n" + "3,b\n".repeat(9)).getBytes(UTF_8), chunkBytes);

        assertThat(tooLong.rows()).hasSize(1);
        assertThat(tooLong.fatal()).contains("line 3", "record-size");
        assertThat(unclosed.fatal()).contains("quote that opens on line 3", "record-size");
    }

    @Test
    void countsCellsThatItDoesNotKeep() {
        Reading reading = read(null, "id,café¶1" + ",".repeat(300_000) + "\"a\"b¶2,z");

        assertThat(reading.failures()).singleElement().extracting(RecordFailure::message).asString()
                .contains("300001 cells");
        assertThat(reading.rows()).hasSize(1);
    }

    private static Reading read(String options, String file) {
        return TestSource.of("type: csv\noptions: {" + (options == null ? "" : options) + "}\n" + SCHEMA)
                .read(file.replace('¶', '\n'));
    }

    @ParameterizedTest
    @ValueSource(strings = {"$12.50$", "(-12.50)", "12.50%", "１２", "#DIV/0!"})
    void aNumberWithOtherCharactersIsNotBlamedOnItsSeparators(String cell) {
        Reading reading = TestSource.of("{type: csv, schema: [{name: fee, type: decimal}]}").read("fee\n" + cell);

        assertThat(reading.failures().getFirst().message())
                .contains("`string`", "`null_values`")
                .doesNotContain("decimal_separator");
    }

    @Test
    void aCellOfDelimitersCannotFillTheHeap() {
        Reading reading = TestSource
                .of("{type: csv, split_values: [v], schema: [{name: v, type: string, multiple: true}]}")
                .read("v\n" + ";".repeat(250_000) + "\na;b\n");

        assertThat(reading.failures()).singleElement().asString().contains("more than 250000 values");
        assertThat(reading.json()).containsExactly("{\"v\":[\"a\",\"b\"]}");
    }

    @Test
    void aHeaderThatIsTooWideIsToldSo() {
        Reading reading = TestSource.of("{type: csv, schema: [{name: id, type: int}]}")
                .read("id" + ",x".repeat(100_000) + "\n");

        assertThat(reading.fatal()).contains("a header may have 100000 cells");
    }
}
