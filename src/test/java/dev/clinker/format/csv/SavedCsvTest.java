package dev.clinker.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.NullValue;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CSV as people and programs really save it. In the tables, a {@code /} ends a line. */
class SavedCsvTest {
    private static final String STRINGS = "[{name: a, type: string}, {name: b, type: nullable(string)}]";

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            ~~                      => a,b/1,/2,""/                          => 1+null, 2+
            trim: true              => a,b/1,  /2, " "/ "3", "x,y"/          => 1+null, 2+, 3+x,y
            ~~                      => a,b/'=1,''=2/'tis,'-5/                => =1+'=2, 'tis+'-5
            ~~                      => a,b/1,2/\uFEFF"a","b"/3,4/\u001a      => 1+2, 3+4
            ~~                      => a,b/1,2/\u001aa,b/a,4\u001a           => 1+2, a+4
            ~~                      => a,b/1,2,/3,,/                         => 1+2, 3+null
            ~~                      => a,b,,/1,2/                            => 1+2
            ~~                      => a,b/1,2/3,4,/                         => 1+2, bad
            ~~                      => a,b/1,2,/3,4,5/6,7,/                  => 1+2, bad, 6+7
            skip_footer: 1          => a,b/1,2,/Sum,"2/,,/ /                 => 1+2
            skip_footer: 3          => a,b/1,2/                              => ~~
            skip_after_header: 1    => a,b/kg,"m/1,2/                        => 1+2
            short_rows: pad         => a,b/"1"/2,3,4/5,6/                    => 1+null, bad, 5+6
            quote_char: ''          => a,b/"1,2"/                            => "1+2"
            escape_char: '\\'       => a,b/"1\\"",C:\\t\\\\/x\\,y,""\"\\N"/  => 1"+C:\\t\\, x,y+"\\N
            delimiter: '||'         => a||b/1|||"2/"x||y"||/                 => 1+|"2, x||y+null
            has_header: false       => 1,2,3/4,5/6,7/                        => bad, 4+5, 6+7
            has_header: false       => 1/4;5/6;7/                            => bad, 4+5, 6+7
            """)
    void reads(String options, String file, String expected) {
        Reading reading = source(options, STRINGS).read(file.replace('/', '\n'));

        SortedMap<Long, String> records = new TreeMap<>();
        reading.rows().forEach(row -> records.put(row.origin().row(),
                row.get(0) + "+" + (row.get(1) instanceof NullValue ? "null" : row.get(1))));
        reading.failures().forEach(failure -> records.put(failure.origin().row(), "bad"));
        assertThat(reading.fatal()).isEmpty();
        assertThat(String.join(", ", records.values())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            a,c/1,2/3,4/a,b/5,6/ => set `skip_rows: 3`
            a,b,a/1,2,3/         => also declare a column that reads `a_2`
            a,b/1,"27\\""/       => `escape_char: '\\'`
            """)
    void aBadFileNamesWhatSettlesIt(String file, String advice) {
        assertThat(source("", STRINGS).read(file.replace('/', '\n')).fatal()).contains(advice);
    }

    @Test
    void repeatedNamesAreNumberedPastThoseThatTheHeaderHas() {
        Reading reading = source("", "[{name: a, type: int}, {name: a_2, type: int}]").read("a,x,a,x,x_2\n1,2,3,4,5\n");

        assertThat(reading.cleanJson()).containsExactly("{\"a\":1,\"a_2\":3,\"x\":\"2\",\"x_3\":\"4\",\"x_2\":\"5\"}");
    }

    @Test
    void theHeaderIsTheLineThatNamesMostColumns() {
        TestSource source = source("", "[{name: account, type: string}, {name: fee, type: int, default: 0, "
                + "optional: true}, {name: desk, type: nullable(string), optional: true}]");

        assertThat(source.read("Account,4711\naccount;fee\nA;5\n").cleanJson())
                .containsExactly("{\"account\":\"A\",\"fee\":5,\"desk\":null}");
        assertThat(source.read("Account,4711\nacct,fee,desk\nA,5,x\n").fatal()).contains("line 2 lacks `account`");
    }

    @Test
    void aFooterIsHeldBackInALongFile() {
        String file = "a,b\r\n" + "1,2\r\n".repeat(30_000) + "Total,60000\r\n\r\nPage 1";

        Reading reading = source("skip_footer: 2", STRINGS).readInChunks(file.getBytes(UTF_8), 1_000);

        assertThat(reading.cleanJson()).hasSize(30_000).containsOnly("{\"a\":\"1\",\"b\":\"2\"}");
    }

    @Test
    void aRowOfUnitsOrTotalsNamesTheOptionThatDropsIt() {
        Reading reading = source("", "[{name: a, type: int}, {name: b, type: int}]")
                .read("a,b\nno.,kg\nx,2\nTotal:,2\n");

        assertThat(reading.failures()).map(failure -> StringUtils.substringAfterLast(failure.message(), " "))
                .containsExactly("`skip_after_header`", "nullable", "`skip_footer`");
    }

    private static TestSource source(String options, String schema) {
        return TestSource.of("{type: csv, options: {" + options + "}, schema: " + schema + "}");
    }
}
