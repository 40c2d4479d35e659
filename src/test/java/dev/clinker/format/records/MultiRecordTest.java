package dev.clinker.format.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultiRecordTest {
    private static final String CSV = """
            type: csv
            schema:
              discriminator: {field: k}
              records:
                - {id: a, tag: A, columns: [{name: k, type: string}, {name: n, type: int}]}
                - {id: b, tag: B, columns: [{name: k, type: string}, {name: n, type: nullable(float)}]}
                - {id: end, tag: Z, columns: [{name: k, type: string}, {name: rows, type: string}]}
              structure: [{record: end, count: rows}]
            """;

    private static Reading read(String lines) {
        return TestSource.of(CSV).read(lines.replace('/', '\n'));
    }

    @Test
    void typesShareColumnsAndRejectedLinesCountAsBody() {
        Reading reading = read("sep=;/k;n/A;1;;/B/A;1.5/A;1;extra/\"A\";\"2\"x//Z;005");

        assertThat(reading.fatal()).isEmpty();
        assertThat(reading.warnings()).isEmpty();
        assertThat(reading.json()).containsExactly("{\"record_type\":\"a\",\"k\":\"A\",\"n\":1.0,\"rows\":null}",
                "{\"record_type\":\"b\",\"k\":\"B\",\"n\":null,\"rows\":null}");
        assertThat(reading.failures()).extracting(failure -> failure.origin().row() + " " + failure.category().id())
                .containsExactly("3 type_coercion_failure", "4 malformed_record", "5 malformed_record");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            A,1/Z,1/A,2  | line 3 is a `a` record, but the trailer `end` on line 2
            A,1/Z,1/Z,1  | repeats the one on line 2
            A,1/Z,2      | counts 2 body lines in `rows`, but the file has 1
            A,1/Z,one    | holds no count
            A,1/a,1/Z,2  | line 2 has the tag `a`
            /            | without its trailer `end`
            """)
    void aFileThatBreaksItsStructureIsBad(String lines, String message) {
        assertThat(read(lines).fatal()).contains(message);
    }

    @Test
    void onlyALineThatNamesTheDiscriminatorIsAHeader() {
        assertThat(read("Q,1/Z,0").fatal()).contains("`Q`", "skip_rows");
        assertThat(read("k,n/A,1/K,n/A,2/Z,2").cleanJson()).hasSize(2);
    }

    @Test
    void withoutLineEndsEveryRecordIsAsLongAsTheLongestType() {
        TestSource source = TestSource.of("""
                type: fixed_width
                options: {line_separator: none}
                on_unmapped: drop
                format_schema:
                  discriminator: {start: 0}
                  records:
                    - {id: short, tag: S, fields: [{name: n, type: integer, start: 1, width: 1}]}
                    - {id: long, tag: L, fields: [{name: word, type: string, start: 1, width: 4}]}
                schema: [{name: word, type: string}, {name: record_type, type: string}]
                """);

        assertThat(source.read("S7   Lfour").cleanJson()).containsExactly(
                "{\"word\":null,\"record_type\":\"short\"}", "{\"word\":\"four\",\"record_type\":\"long\"}");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            nullable(float)      | date                          | `date` here, but `int`
            name: n, type: int   | name: record_type, type: int  | named `record_type`
            name: n, type: int   | name: m, type: int, multiple: true | `multiple`
            {field: k}           | {start: 0}                    | takes `field`
            A, columns: [{name: k | A, columns: [{name: j        | `a` lacks
            Z, columns: [        | Z, columns: [{name: j, type: int}, | is cell 2 in `end`
            """)
    void refusesTypesThatDoNotGoTogether(String written, String replacement, String message) {
        assertThat(TestSource.of(CSV.replace(written, replacement)).diagnostics())
                .singleElement().extracting(Diagnostic::message).asString().contains(message);
    }
}
