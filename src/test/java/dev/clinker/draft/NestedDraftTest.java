package dev.clinker.draft;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.format.BadFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestedDraftTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"v":1.50}                  | {"v":2}                | decimal
            {"v":"1.50"}                | {"v":"2.00"}           | decimal
            {"v":"1.50","w":1.50}       | {"v":"2.00","w":2.0}   | string decimal
            {"v":"12"}                  | {"v":"13"}             | string
            {"v":12345678901234567890}  | {"v":1}                | decimal
            {"v":1}                     | {"v":"one"}            | any
            {"v":1}                     | {"v":null}             | nullable(int)
            {"v":1}                     | {"w":true}             | nullable(int) nullable(bool)
            {"v":"2031-04-03"}          | {"v":""}               | string
            {"v":"2031-04-03T08:05:00"} | {"v":null}             | nullable(date_time)
            {"a":{"b":1.50,"c":"x"}}    | {"a":{"b":2.00}}       | decimal nullable(string)
            {"a":{"b":1}}               | {"a":null}             | nullable(map)
            {"a":{"b":1}}               | {"a":{}}               | map
            {"a":{"b":1}}               | {"a":2}                | any
            {"a.b":1,"c[0]":2}          | {"a.b":3,"c[0]":4}     | int int
            {"v":[1.50,2]}              | {"v":[]}               | array
            {"v":[{"a":1}]}             | {"v":[null,"x"]}       | array
            """)
    void writesJsonBackAsItWas(String first, String second, String types) {
        String sample = first + "\n" + second + "\n";
        Drafted drafted = Drafted.from(sample);

        assertThat(drafted.types()).containsExactly(types.split(" "));
        assertThat(drafted.result()).isEqualTo(sample);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{"a":1},{"a":2}]                                  | [{"a":1},{"a":2}]            | whole sample
            {"x":[{"b":1}],"y":{"rows":[{"a":1},{"a":2}]}}     | [{"a":1},{"a":2}]            | y.rows  # CHECK
            {"a":1,"tags":["x"]}                               | {"a":1,"tags":["x"]}         | multiple: true
            [{"a":[{"b":1.50},1e999]}]                         | [{"a":[{"b":1.50},"1e999"]}] | is a string
            [{"a":1e400}]                                      | [{"a":"1e400"}]              | cannot hold
            <r><p id="07"><n>1.50</n></p><p id="8"/></r>       | [{"@id":"07","n":1.50},{"@id":"8"}] | r/p
            <r><t>x</t><c><p><n>1</n></p><p><n>2</n></p></c></r> | [{"n":1},{"n":2}]          | r/c/p  # CHECK
            <r><p><n>1</n><n>2</n><m>x</m></p></r>             | [{"n":[1,2],"m":"x"}]        | r/p
            <r><id>1</id><id>2</id></r>                        | [{"#text":1},{"#text":2}]    | r/id
            <r><a k="x">1</a><b>2</b></r>                      | [{"a":{"#text":1,"@k":"x"},"b":2}] | source_name: a
            <r><id>1</id><g:id>2</g:id></r>                    | [{"id":1,"g:id":2}]          | qualify
            <os><o><l a="1" b="2"/><l a="3"/></o></os>         | [{"l":{"@a":1,"@b":2}},{"l":{"@a":3}}] | split_to_rows
            """)
    void findsTheRecords(String sample, String result, String says) {
        Drafted drafted = Drafted.from(sample);

        assertThat(drafted.yaml()).contains(says);
        assertThat(drafted.result().replace("\n", "")).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{"a":1},         | malformed JSON
            [1, 2]            | object
            <r><a>1</b></r>   | line 1
            """)
    void namesTheDefect(String sample, String cause) {
        assertThatThrownBy(() -> Drafted.from(sample)).isInstanceOf(BadFile.class).hasMessageContaining(cause);
    }

    @Test
    void aBankStatementGivesARowForEachEntry() throws IOException {
        Drafted drafted = Drafted.from(Files.readAllBytes(Path.of("examples/camt053-to-rows/statements.xml")));

        assertThat(drafted.result().lines().filter(line -> line.startsWith("{"))).satisfiesExactly(
                row -> assertThat(row).contains("HARB0001", "175.50", "INV-204", "INV-207"),
                row -> assertThat(row).contains("HARB0001", "3.50"),
                row -> assertThat(row).contains("HARB0002", "RENT-07"));
    }

    @Test
    void guessesNoCharsetThatTheDocumentNames() {
        String xml = "<?xml version='1.0' encoding='ISO-8859-1'?><r><town>Málaga</town></r>";
        Drafted drafted = Drafted.from(xml.getBytes(ISO_8859_1));

        assertThat(drafted.yaml()).doesNotContain("encoding");
        assertThat(drafted.result()).contains("Málaga");
    }
}
