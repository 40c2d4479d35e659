package dev.clinker.format.xlsx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.Row;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sheet is written here as its rows with {@code /} between them, and then any merges, each after a space. */
class SheetTableTest {
    private static final String ID = "{name: id, type: int}";

    private static String sheet(String grid) {
        List<String> parts = List.of(grid.split(" "));
        String rows = Stream.of(parts.getFirst().split("/"))
                .map(row -> Book.row(Stream.of(row.split(",")).map(SheetTableTest::cell).collect(Collectors.joining())))
                .collect(Collectors.joining());
        String merges = parts.stream().skip(1).map(range -> "<mergeCell ref='" + range + "'/>")
                .collect(Collectors.joining());
        return "<sheetData>" + rows + "</sheetData><mergeCells>" + merges + "</mergeCells>";
    }

    private static String cell(String text) {
        if (text.isEmpty()) {
            return "<c/>";
        }
        return Character.isDigit(text.charAt(0)) ? "<c><v>" + text + "</v></c>" : Book.text(text);
    }

    private static Reading read(String options, String columns, String... grids) {
        Book book = Book.ofSheets("", Stream.of(grids).map(SheetTableTest::sheet).toArray(String[]::new));
        return TestSource.of("{type: xlsx, options: {" + options + "}, schema: [" + columns + "]}").read(book.bytes());
    }

    private static String rowsOf(Reading reading) {
        return String.join("", reading.cleanJson()).replace("\"", "");
    }

    @ParameterizedTest(name = "{1} with {0}")
    @CsvSource(delimiter = '|', textBlock = """
            ''  | ,id,,n/,1,,x              | {id:1,n:x}
            ''  | ,id/,1/x,2                | {id:1,col_0:null}{id:2,col_0:x}
            ''  | id,n/1,x/id,n/2,y         | {id:1,n:x}{id:2,n:y}
            skip_after_header: 1, skip_footer: 2 | id/kg/1/2/total//page     | {id:1}{id:2}
            has_header: false, skip_footer: 1    | 1/total,9                 | {id:1}
            ''  | id,n/1,x/2/3/4 B2:C4 | {id:1,n:x}{id:2,n:x}{id:3,n:x}{id:4,n:null}
            ''  | id,n/1,x/2/3,y/4 B4:B5 B2:B3 | {id:1,n:x}{id:2,n:x}{id:3,n:y}{id:4,n:y}
            ''  | id,n/1,x/2/3 B3:B4        | {id:1,n:x}{id:2,n:null}{id:3,n:null}
            ''  | id,n/1 B1:B2              | {id:1,n:null}
            """)
    void findsTheTable(String options, String grid, String expected) {
        assertThat(rowsOf(read(options, ID, grid))).isEqualTo(expected);
    }

    @Test
    void aMergedAmountCountsOnce() {
        assertThat(rowsOf(read("", ID + ", {name: fee, type: nullable(decimal)}", "id,fee,n/1,2.5,x/,,y A2:A3 B2:B3")))
                .isEqualTo("{id:1,fee:2.5,n:x}{id:1,fee:null,n:y}");
    }

    @Test
    void recordsAboveTheHeaderOfATableInColumnBAreNoTitle() {
        assertThat(read("", ID, ",1,x/,2,y/,id,n/,3,z").fatal()).contains("`skip_rows: 2`");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            sheet: "*"         | S2 1, S3 2, S3 3
            sheet: [s3, 2, S3] | S3 2, S3 3, S2 1
            sheet: 2           | S2 1
            """)
    void readsTheChosenSheetsEachByItsOwnHeader(String options, String expected) {
        Reading reading = read(options, ID, "", "id,n/1,x", "n,id/y,2/z,3");
        assertThat(reading.rows()).map(row -> row.origin().document().sheet() + " " + ValueText.of(row.get(0)))
                .containsExactly(expected.split(", "));
    }

    @Test
    void withNoSheetATableMayNotGoOnInAnother() {
        assertThat(read("", ID, "", "id,n/1,x", "title/N,id/y,2").fatal()).contains("`S3`", "`S2`", "`sheet`");
        assertThat(rowsOf(read("", ID, "", "id,n/1,x", "id,rate/1,2", "id,n"))).isEqualTo("{id:1,n:x}");
    }

    @Test
    void aFaultNamesItsSheet() {
        Reading reading = read("sheet: '*'", ID, "id/x", "notes/y");
        assertThat(reading.failures().getFirst().message()).startsWith("sheet `S1`, line 2");
        assertThat(reading.fatal()).contains("sheet `S2`: no row is a header");
    }

    @ParameterizedTest(name = "{1} as {0}")
    @CsvSource(delimiter = '|', textBlock = """
            string    | <c s="7"><v>2035</v></c>                        | 02035
            string    | <c s="7"><v>-2.5</v></c>                        | -00002.5
            int       | <c s="7"><v>2035</v></c>                        | 2035
            string    | <c s="8"><v>48000</v></c>                       | 2031-06-01
            string    | <c s="9"><v>0.5</v></c>                         | 12:00:00
            string    | <c s="10"><v>0.75</v></c>                       | 18:00:00
            int       | <c><v>1.234567890123457E15</v></c>              | 1234567890123457
            string    | <c><v>9007199254740993</v></c>                  | 9007199254740993
            date      | <c t="d"><v>2031-07-09T00:00:00Z</v></c>        | 2031-07-09
            string    | <c t="d"><v>1850-07-09</v></c>                  | 1850-07-09
            date_time | <c t="d"><v>2031-07-09T08:04:59.99999999997</v></c> | 2031-07-09 08:05:00
            int       | <c><f>1+1</f><v>2</v></c>                       | 2
            int       | <c><f>1+1</f><v>0</v></c>                       | rejected
            """)
    void readsACellOfAWorkbookThatAwaitsCalculation(String type, String cell, String expected) {
        Book book = Book.ofSheets("<calcPr fullCalcOnLoad='1'/>", "<sheetData>" + Book.row(cell) + "</sheetData>");
        List<Row> rows = TestSource
                .of("{type: xlsx, options: {has_header: false}, schema: [{name: v, type: " + type + "}]}")
                .read(book.bytes()).rows();
        assertThat(rows.isEmpty() ? "rejected" : ValueText.of(rows.getFirst().get(0))).isEqualTo(expected);
    }
}
