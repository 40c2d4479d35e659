package dev.clinker.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonValuesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            [2, 2.0, 2e0, "2"]         | [2,2.0,2e0,"2"]
            [90071992547409.93, 0.10]  | [90071992547409.93,0.10]
            [0.000001, 1e-999, -0.0]   | [0.000001,1e-999,-0.0]
            -9223372036854775808       | -9223372036854775808
            9223372036854775808        | "9223372036854775808"
            1e999                      | "1e999"
            {"b": null, "a": true}     | {"b":null,"a":true}
            "\\ud83e\\udd89\\u001B\\/" | "🦉\\u001b/"
            """)
    void keepsKindsAndDigits(String text, String expected) {
        assertThat(JsonText.COMPACT.of(JsonValues.parse(StringValue.of(text)))).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~             | blank
            1 2            | text follows
            {"a":1,"a":1}  | the key `a` stands twice
            "\\ud83e"      | `\\ud83e` is half
            {"\\udd89":1}  | half of a surrogate pair
            {"a":          | line 1, column 6: the text ends
            "a             | the text ends
            [1             | the text ends
            [1,]           | trailing comma
            {"a":1,}       | trailing comma
            [NaN]          | `NaN` is not a JSON number
            [None]         | `None` is not a JSON value
            [/* */]        | no comments
            {'a':1}        | double quotes, not `'`
            {a:1}          | expected a key in double quotes, found `a`
            [1 2]          | expected a comma, found `2`
            {"a" 1}        | expected a colon, found `1`
            "a\tb"         | needs an escape
            "C:\\data"     | `\\d` is not an escape
            "\\u12x4"      | four hexadecimal digits
            [01]           | a number has a form
            [+1]           | a number has a form
            [1.]           | a number has a form
            [1}            | unexpected `}`
            """)
    void namesTheFault(String text, String words) {
        assertThatThrownBy(() -> JsonValues.parse(StringValue.of(text)))
                .isInstanceOf(RecordFailure.class)
                .hasMessageContaining(words);
    }

    @Test
    void countsValues() {
        assertThatThrownBy(() -> JsonValues.parse(StringValue.of("[" + "0,".repeat(1_000_000) + "0]")))
                .hasMessageContaining("more than 1000000 values");
    }

    @Test
    void countsDepth() {
        assertThat(JsonValues.parse(StringValue.of("[".repeat(64) + "]".repeat(64)))).isInstanceOf(ArrayValue.class);
        assertThatThrownBy(() -> JsonValues.parse(StringValue.of("[".repeat(100_000))))
                .hasMessageContaining("more than 64 deep");
    }
}
