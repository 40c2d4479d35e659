package dev.clinker.format.nested;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitsTest {

    private static TestSource splitting(String entries, String column) {
        return TestSource.of("{type: json, split_to_rows: [" + entries + "], schema: [" + column + "]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a                              | {"x":0,"a":[{"v":1,"y":2}],"z":3}   | {"v":1,"x":0,"y":2,"z":3}
            p.v                            | {"p":{"v":[1,null]}}                | {"v":1} {"v":null}
            a, v                           | {"a":[{"v":[1,2]},{"v":3}]}         | {"v":1} {"v":2} {"v":3}
            {field: a, mode: split}        | {"v":1,"a":[{"v":2}]}               | {"v":1,"a.v":2}
            {field: a, position_column: v} | {"a":[{},{}]}                       | {"v":1} {"v":2}
            {field: a, position_column: v} | {"a":[]}                            | {"v":null}
            {field: v, position_column: n} | {"v":[7]}                           | {"v":7,"n":1}
            a, {field: v, keep_empty: false} | {"a":[{"v":[]},{"v":[5]},{}]}     | {"v":5}
            """)
    void splits(String entries, String record, String expected) {
        assertThat(splitting(entries, "{name: v, type: any}").read(record).cleanJson())
                .isEqualTo(List.of(expected.split(" ")));
    }

    @Test
    void eachResultingRecordIsNumberedAndRejectedByItself() {
        Reading reading = splitting("v", "{name: v, type: int}").read("{\"v\":[1,\"x\"]}\n{\"v\":[3]}");
        assertThat(reading.rows()).extracting(row -> row.origin().row()).containsExactly(1L, 3L);
        assertThat(reading.failures()).extracting(failure -> failure.origin().line()).containsExactly(1L);
    }

    @Test
    void aKeptRecordStillHasDefaultsAndRequirements() {
        assertThat(splitting("a", "{name: v, type: int, default: 4}").read("{}").json()).containsExactly("{\"v\":4}");
        assertThat(splitting("a", "{name: v, type: int, required: true}").read("{}").failures().getFirst().category())
                .isEqualTo(Category.MISSING_REQUIRED_FIELD);
        assertThat(splitting("a", "{name: v, type: int}").read("{\"a\":[{}]}").failures()).hasSize(1);
    }

    @Test
    void aMalformedRecordIsRejectedOnceAndWhole() {
        Reading reading = splitting("a", "{name: v, type: any}").read("{\"a\":[1,2],\"v\":1,\"v\":2}");
        assertThat(reading.rows()).isEmpty();
        assertThat(reading.failures()).singleElement()
                .satisfies(failure -> assertThat(failure.asRead().entries()).containsKey("a"));
    }

    /** The second row ends the file. Were the 10^12 rows made first, it would never be reached. */
    @Test
    void aProductIsNotMaterialised() {
        String thousand = "[" + "1,".repeat(999) + "1]";
        String record = "{\"a\":T,\"b\":T,\"c\":T,\"d\":[1,{\"stray\":1},".replace("T", thousand)
                + thousand.substring(1) + "}";
        Reading reading = TestSource.of("""
                type: json
                on_unmapped: reject
                split_to_rows: [a, b, c, d]
                schema: [{name: a, type: int}, {name: b, type: int}, {name: c, type: int}, {name: d, type: int}]
                """).read(record);
        assertThat(reading.rows()).hasSize(1);
        assertThat(reading.fatal()).contains("`stray`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a                              | {"v":9,"a":[{"v":8}]} | `mode: split`
            a, b                           | {"a":{"v":1},"b":{"v":2}} | `mode: split`
            {field: a, position_column: v} | {"v":9,"a":[{}]}      | `position_column`
            {field: a, position_column: v} | {"v":9,"a":[]}        | `position_column`
            """)
    void noFieldIsReplaced(String entries, String record, String advice) {
        TestSource source = TestSource
                .of("{type: json, split_to_rows: [" + entries + "], schema: [{name: v, type: any}]}");
        assertThat(source.read(record).failures()).singleElement().extracting(RecordFailure::message).asString()
                .contains(advice);
    }
}
