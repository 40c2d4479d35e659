package dev.clinker.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.Category;
import dev.clinker.record.JsonText;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, {@code ¶} is a line end. */
class JsonReadingTest {

    private static TestSource ids(String options) {
        return TestSource.of("{type: json, options: {" + options + "}, schema: [{name: id, type: int}]}");
    }

    private static String lines(String text) {
        return text.replace('¶', '\n');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                               | ¶ [{"id":1},¶{"id":2}] ¶
            ~~                               | ¶¶{"id":1}¶ ¶{"id":2}
            ~~                               | {"id":1}{"id":2}
            ~~                               | {"id":1} {¶"id":2}
            ~~                               | {"id":¶1}¶{"id":2}
            record_path: a.b                 | {"b":[],"a":{"x":{"b":[{}]},"b":[{"id":1},{"id":2}],"c":[[]]},"z":1}
            ~format: object, record_path: a~ | {"a":[{"id":1},{"id":2}]}
            """)
    void findsTheRecords(String options, String input) {
        assertThat(ids(options).read(lines(input)).cleanJson()).containsExactly("{\"id\":1}", "{\"id\":2}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~               | [{"id":1},¶]                 | line 2, column 1: expected more before `]`
            ~~               | [{"id":1}]¶[]                | line 2, column 1: text follows the end
            ~~               | [{"id":1}                    | the text ends
            ~~               | // ids¶[]                    | line 1, column 1: JSON has no comments
            ~~               | {"id":¶NaN}                  | `NaN` is not a JSON number
            ~~               | {"id":1},¶{"id":2}           | line 1, column 9: unexpected `,`
            ~~               | {"id":1,}¶{"id":2}           | `format: ndjson` reads past a bad one
            ~~               | id¶1                         | `id` is not a JSON value
            ~~               | 12                           | starts with a number, not an array
            format: array    | {"id":1}                     | leave out `format`
            format: array    | ¶                            | the file is empty
            record_path: a   | ~~                           | empty, but must hold `record_path` `a`
            record_path: a   | [{"id":1}]                   | the document is an array, not an object
            record_path: a.b | {"a":{"B":[],"c":1}}         | `a` has no key `b`; its keys include `B`, `c`
            record_path: a.b | {"a":{"b":null}}             | `a.b` is `null`
            record_path: a   | {"a":[{"id":1}],"a":[]}      | the key `a` of `record_path` `a` stands twice
            record_path: a   | {"a":[{"id":1}],"z":[1,]}    | trailing comma
            record_path: a   | {"a":[{"id":1}],"z":"cut     | the text ends
            """)
    void namesWhatMakesTheFileBad(String options, String input, String words) {
        assertThat(ids(options).read(lines(input)).fatal()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            [{"id":5}]                 | must be an object, but this is an array
            null                       | this is `null`
            {"id":5,"id":5}            | the key `id` stands twice
            {"id":5,"x":[{"k":1,"k":2}]} | the key `k` stands twice
            {"id":5,"x":"\\udc00"}     | half of a surrogate pair
            {"id":5,"a.b":1,"a":{"b":1}} | `a.b` is given more than once
            """)
    void aBadRecordAffectsOnlyItself(String record, String words) {
        for (String file : new String[]{"[{\"id\":1},¶R,{\"id\":2}]", "{\"id\":1}¶R¶{\"id\":2}"}) {
            Reading reading = ids("").read(lines(file).replace("R", record));
            assertThat(reading.json()).containsExactly("{\"id\":1}", "{\"id\":2}");
            assertThat(reading.rows().getLast().origin().row()).isEqualTo(3);
            assertThat(reading.failures()).singleElement().satisfies(failure -> {
                assertThat(failure.category()).isEqualTo(Category.MALFORMED_RECORD);
                assertThat(failure.message()).startsWith("line 2: ").contains(words);
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"id\":", "{\"id\":1}{\"id\":2}", "{\"id\":01}", "{\"id\":1,}", "id"})
    void aMalformedLineIsKeptAsItStood(String line) {
        Reading reading = ids("").read("{\"id\":1}\n" + line + "\n{\"id\":2}\n");
        assertThat(reading.rows()).hasSize(2);
        assertThat(reading.failures()).extracting(RecordFailure::value).containsExactly(StringValue.of(line));
    }

    @Test
    void aRejectKeepsEveryDigit() {
        Reading reading = ids("").read("{\"id\":1.50,\"n\":2,\"fee\":12345678901234567.89}");
        assertThat(JsonText.COMPACT.of(reading.failures().getFirst().asRead()))
                .hasToString("{\"id\":1.50,\"n\":2,\"fee\":12345678901234567.89}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "[]"})
    void noRecordsAndNoWarning(String input) {
        assertThat(ids("").read(input).transcript()).containsExactly("");
    }

    @Test
    void depthIsCounted() {
        String deep = "{\"id\":1,\"x\":" + "[".repeat(100) + "]".repeat(100) + "}";
        Reading reading = ids("").read("[" + deep + ",{\"id\":2}]");
        assertThat(reading.json()).containsExactly("{\"id\":2}");
        assertThat(reading.failures().getFirst()).hasMessageContaining("more than 64 deep");
        assertThat(ids("").read("[".repeat(100_000)).fatal()).contains("more than 1000 deep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[{\"id\":1,\"x\":\"R\"}]", "{\"id\":1,\"x\":\"R\"}", "{\"id\":1}\n{\"R\":1}",
            "[{\"x\":\"R"})
    void aLongRecordPassesTheLimit(String input) {
        assertThat(ids("").recordSize(1_000).read(input.replace("R", "r".repeat(200_000))).fatal())
                .contains("longer than 1000 bytes", "record-size");
    }

    @Test
    void theLimitIsOnOneRecordAndNotOnWhatSurroundsIt() {
        String many = "{\"id\":1},".repeat(20_000) + "{\"id\":2}";
        Reading reading = ids("record_path: a").recordSize(8).read("{\"z\":[" + many + "],\"a\":[" + many + "]}");
        assertThat(reading.cleanJson()).hasSize(20_001);
        assertThat(ids("").recordSize(8).read("[{\"id\":10}]").fatal()).contains("record-size");
    }

    @Test
    void aLongFirstObjectMayBeAWrapper() {
        assertThat(ids("").recordSize(10).read("{\"data\":[{\"id\":1}]}").fatal()).contains("`record_path`");
    }

    @Test
    void aShortRecordCannotFillTheHeap() {
        TestSource source = ids("").recordSize(100_000);
        assertThat(source.read("{\"x\":[" + "0,".repeat(20_000) + "0]}").fatal()).contains("values", "record-size");
        StringBuilder keys = new StringBuilder();
        for (int i = 0; i < 100; i++) {
            keys.append("\"").append(i).append("\":0,");
        }
        assertThat(source.read("{\"" + "k".repeat(50_000) + "\":{" + keys + "\"z\":0}}").fatal())
                .contains("names", "record-size");
    }

    @Test
    void charsets() {
        String text = "[{\"id\":1,\n\"who\":\"Inês\"}]";
        String row = "{\"id\":1,\"who\":\"Inês\"}";
        assertThat(ids("").read(text.getBytes(UTF_16)).cleanJson()).containsExactly(row);
        assertThat(ids("encoding: latin-1").read(text.getBytes(ISO_8859_1)).cleanJson()).containsExactly(row);
        assertThat(ids("").read(text.getBytes(ISO_8859_1)).fatal()).contains("line 2", "`encoding`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            record_path: a..b                | a..b
            record_path: /a                  | /a
            format: ndjson, record_path: a   | record_path
            format: object                   | format
            """)
    void refusesOptions(String options, String blamed) {
        TestSource source = ids(options);
        assertThat(source.diagnostics()).extracting(source::blamed).containsExactly(blamed);
    }

    @Test
    void aBraceLeftOpenInALongArrayIsNamedRatherThanTheLimit() {
        String file = "[{\"id\":1," + "{\"id\":2},".repeat(1_000) + "{\"id\":3}]";

        assertThat(ids("").recordSize(100).read(file).fatal()).contains("line 1, column 10: expected a key");
    }
}
