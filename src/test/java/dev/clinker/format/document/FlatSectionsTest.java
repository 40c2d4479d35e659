package dev.clinker.format.document;

import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each source has a section {@code h} with a field {@code v}. A result is that field on each row, or else an error. */
class FlatSectionsTest {
    private static final String ONE_COLUMN = "on_unmapped: drop, schema: [{name: n, type: any}]";
    private static final String RECORDS = "type: csv, options: {has_header: false}, schema: {discriminator: {field: k},"
            + " records: [{id: row, tag: R, columns: [{name: k, type: string}]},"
            + " {id: head, tag: H, columns: [{name: k, type: string}, {name: v, type: date, format: '%d.%m.%Y'}]},"
            + " {id: tail, tag: T, columns: [{name: k, type: string}, {name: c, type: int}]}],"
            + " structure: [{record: tail, count: c}]}";

    @ParameterizedTest(name = "{0} in {1}")
    @CsvSource(delimiter = '|', textBlock = """
            ""        | {"r": [{"n": 1}, {"n": 2}], "v": 1.50}              | 1.50 1.50
            /a~1b/~0  | {"r": [{"n": 1}], "a/b": {"~": {"v": "2"}}}         | 2
            /h/1      | {"h": [{"v": 1}, {"v": 2}], "r": [{"n": 1}]}        | 2
            /r/0      | {"r": [{"n": 1, "v": 3}, {"n": 2, "v": 4}]}         | 3 3
            /h        | {"h": null, "r": [{"n": 1}]}                        | null
            /h        | {"h": {"v": ""}, "r": [{"n": 1}]}                   | null
            /h/i      | {"h": 5, "r": [{"n": 1}]}                           | null
            /h        | {"h": [], "r": [{"n": 1}]}                          | section `h` leads to an array
            /h        | {"h": {"v": [1]}, "r": [{"n": 1}]}                  | field `v` of section `h` is an array
            /h        | {"h": {"v": 1, "v": 2}, "r": [{"n": 1}]}            | stands more than once
            /h        | {"r": [{"n": 1}], "h": {"v": 1                      | malformed JSON at line 1
            """)
    void inJson(String pointer, String file, String expected) {
        assertReads("type: json, options: {record_path: r}, " + ONE_COLUMN, "json_pointer: " + pointer, "v", "decimal",
                file, expected);
    }

    @Test
    void inTheFirstLineOfNdjson() {
        assertReads("type: json, " + ONE_COLUMN, "json_pointer: ''", "v", "int", "{\"v\": 7}\n{\"v\": 8}\n", "7 7");
    }

    @ParameterizedTest(name = "{0} {1} in {2}")
    @CsvSource(delimiter = '|', textBlock = """
            b      | @v     | <b v="1"><r/><r/></b>                                     | 1 1
            /b     | h.v    | <b><r/><h><v>2</v></h></b>                                | 2
            b      | h.v    | <b><r/><h.v>3</h.v></b>                                   | 3
            b      | h.@v   | <b><r/><x:h v="4"/></b>                                   | 4
            b/h    | #text  | <b><h>5</h><r/></b>                                       | 5
            b/h    | v      | <b><h><v>6</v></h><h><v>7</v></h><r/></b>                 | stands again with other values
            b/h    | v      | <b><h><v>1</v></h><r/><h><v>2</v></h><r/><r/></b>         | 1 2 2
            b/h    | v      | <b><r/><h><v>1</v></h><r/><h><v>2</v></h><r/></b>         | 1 2 null
            b/h    | v      | <b><r/><h><v>1</v></h><r/></b>                            | 1 1
            b/r    | v      | <b><r><v>1</v></r><r/><r><v>3</v></r></b>                 | 1 null 3
            b/h    | v      | <b><h><v>1<i>2</i>3</v></h><r/></b>                       | 123
            b/g/h  | v      | <b><g/><r/><g><h><v><![CDATA[8]]></v></h></g></b>         | 8
            b/h    | v      | <b><x><h><v>9</v></h></x><r/></b>                         | null
            b/h    | v      | <b><h><v xsi:nil="true"/></h><r/></b>                     | null
            b/h    | v      | <b><h><v>1</v><v>2</v></h><r/></b>                        | stands more than once
            b/h    | v      | <b><h><v>one</v></h><r/></b>                              | field `v` of section `h`
            b/h    | v      | <b><r/><h>                                                | line 1
            """)
    void inXml(String path, String field, String file, String expected) {
        assertReads("type: xml, options: {record_path: b/r}, " + ONE_COLUMN, "xml_path: " + path, field, "int", file,
                expected);
    }

    @ParameterizedTest(name = "{0} in {3}")
    @CsvSource(delimiter = '|', textBlock = """
            H | v | date   | R;H,05.04.2031;R;H,06.04.2031;T,2  | 2031-04-05 2031-04-06
            H | v | date   | H,05.04.2031;R;H,06.04.2031;R;T,2  | 2031-04-05 2031-04-06
            H | v | date   | R;H,05.04.2031;R;T,2               | 2031-04-05 null
            H | v | string | R;T,1;H,05.04.2031                 | 05.04.2031
            H | v | date   | R;T,1                              | null
            T | c | int    | R;R;T,2                            | 2 2
            T | c | int    | R;R;T,3                            | counts 3 body lines
            H | v | date   | H,2031;R;T,1                       | line 1: field `v` of section `h`
            """)
    void inRecordsOfSeveralTypes(String tag, String field, String type, String lines, String expected) {
        assertReads(RECORDS, "record_type: " + tag, field, type, lines.replace(';', '\n'), expected);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            json    | json_pointer: h     | invalid-value
            json    | json_pointer: /h~2  | invalid-value
            json    | json_pointr: /h     | unknown-key
            json    | xml_path: /h        | conflict
            xml     | xml_path: //h       | invalid-value
            xml     | xml_path: /b/x:h    | conflict
            parquet | json_pointer: /h    | not-supported
            csv     | record_type: head   | invalid-value
            csv     | record_type: R      | unknown-column
            """)
    void aMistakeGivesOneError(String format, String extract, String code) {
        String source = format.equals("csv") ? RECORDS : "type: " + format + ", " + ONE_COLUMN;
        assertThat(job(source, extract, "v", "int").compile().diagnostics()).map(found -> found.code().id())
                .containsExactly(code);
    }

    @Test
    void manyBatchesKeepTheirOwnTrailers() {
        StringBuilder file = new StringBuilder("<b>");
        StringBuilder expected = new StringBuilder();
        for (int batch = 0; batch < 5_000; batch++) {
            file.append("<s><r/><h><v>").append(batch).append("</v></h></s>");
            expected.append(batch).append('\n');
        }
        Outcome outcome = job("type: xml, options: {record_path: b/s/r}, " + ONE_COLUMN, "xml_path: b/s/h", "v", "int")
                .input("s", file + "</b>").run();
        assertThat(outcome.text("o")).isEqualTo(expected.toString());
    }

    @Test
    void aFramedOutputWritesEachBatchUnderItsOwnHeader() {
        String source = RECORDS + ", envelope: {sections: {h: {extract: {record_type: H}, fields: {v: string}}}}";
        Outcome outcome = Job.of(pipeline("- {type: source, name: s, config: {" + source + "}}\n",
                node("output", "o", "s", "type: csv, "
                        + "exclude: [k, v, c], reconstruct_envelope: true, options: {envelope: {header_from_doc: h}}")))
                .input("s", "H,a\nR\nR\nH,b\nR\nT,3\n").run();
        assertThat(outcome.text("o")).isEqualTo("a\nrow\nrow\nb\nrow\n");
    }

    private static void assertReads(String source, String extract, String field, String type, String file,
            String expected) {
        Outcome outcome = job(source, extract, field, type).input("s", file).run();
        if (expected.matches("(([-.0-9]+|null) ?)+")) {
            assertThat(outcome.text("o").strip().replace('\n', ' ')).isEqualTo(expected);
        } else {
            assertThat(outcome.error().message()).contains(expected);
        }
    }

    private static Job job(String source, String extract, String field, String type) {
        String section = "h: {extract: {%s}, fields: {'%s': %s}}".formatted(extract, field, type);
        return Job.of(pipeline(
                "- {type: source, name: s, config: {%s, envelope: {sections: {%s}}}}\n".formatted(source, section),
                transform("t", "s", "emit v = $doc.h.`" + field + "` ?? 'null'"),
                node("output", "o", "t", "type: csv, include_header: false, include_unmapped: false")));
    }
}
