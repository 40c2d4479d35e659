package dev.clinker.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.xlsx.Book;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the table, a {@code +} parts sheets, a {@code /} rows and a comma cells. */
class SheetDraftTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b,a/1,2,3                  | a,b,a_2/1,2,3          | name: a_2
            ,a,b/,1,2                    | a,b/1,2                | name: a, type: int
            a,b/1,#REF!/2,3              | a,b/1,/2,3             | null_values: ["#REF!"]  # CHECK
            a,b/1,2/3,4,note             | a,b,col_2/1,2,/3,4,note | under no header
            a,b/1,=/2,3                  | a,b/2,3                | CHECK: 1 record is rejected
            Fees,May 2031/a,b/,kg/x,2/Total,2 | a,b/x,2           | skip_footer: 1  # CHECK
            a,b/1,2+a,b/3,4              | a,b/1,2/3,4            | sheet: "*"  # CHECK
            a,b/1,2+Notes+a,b/3,4        | a,b/1,2/3,4            | sheet: [S1, S3]  # CHECK
            Notes+a,b/1,2                | a,b/1,2                | sheet: S2  # CHECK
            """)
    void runsOnItsWorkbook(String sheets, String result, String says) {
        String[] contents = Stream.of(sheets.split("\\+")).map(SheetDraftTest::sheet).toArray(String[]::new);

        Drafted drafted = Drafted.from(Book.ofSheets("", contents).bytes());

        assertThat(drafted.yaml()).contains(says);
        assertThat(drafted.result()).isEqualTo(result.replace('/', '\n') + "\n");
    }

    private static String sheet(String rows) {
        return Stream.of(rows.split("/"))
                .map(row -> Book.row(Stream.of(row.split(",")).map(SheetDraftTest::cell).collect(Collectors.joining())))
                .collect(Collectors.joining("", "<sheetData>", "</sheetData>"));
    }

    /** An {@code =} is a formula with no result. */
    private static String cell(String text) {
        if (text.equals("=")) {
            return "<c><f>A1</f></c>";
        }
        if (text.startsWith("#")) {
            return "<c t='e'><v>" + text + "</v></c>";
        }
        return text.matches("\\d+") ? "<c><v>" + text + "</v></c>" : Book.text(text);
    }
}
