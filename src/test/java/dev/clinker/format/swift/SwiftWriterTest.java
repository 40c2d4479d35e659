package dev.clinker.format.swift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.format.BadFile;
import dev.clinker.format.TestOutput;
import dev.clinker.record.Column;
import dev.clinker.record.DateValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwiftWriterTest {
    private static TestOutput output(String options) {
        return TestOutput.of("{type: swift, options: {" + options + "}}", Column.of("block", Type.STRING),
                Column.of("tag", Type.STRING), Column.of("value", Type.ANY));
    }

    private static Row field(String tag, Value value) {
        return Row.of(Value.NULL, StringValue.of(tag), value);
    }

    @Test
    void spellsDatesAndAmountsAsSwiftDoes() {
        String text = output("").write(field("30", DateValue.of(LocalDate.of(2031, 4, 5))),
                field("19", Decimals.rescale(Decimals.of(12), 2)), field("15A", Value.NULL)).text();

        assertThat(text).isEqualTo("{4:\r\n:30:310405\r\n:19:12,00\r\n:15A:\r\n-}");
    }

    @Test
    void noRowsGiveOneEmptyMessage() {
        assertThat(output("basic_header: F01, trailer: '{TNG:}'").write().text())
                .isEqualTo("{1:F01}{4:\r\n-}{5:{TNG:}}");
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(textBlock = """
            2, 20,     A,        the `block` `2`
            4, 2,      A,        the `tag` `2`
            4, 20:A,   A,        the `tag` `20:A`
            4, 79,     A¶-}B,    the line `-}B`
            4, 79,     A¶:NS:B,  the line `:NS:B`
            4, 79,     {1:A}{4:, the line `{1:A}{4:`
            4, 79,     €,        US-ASCII lacks
            """)
    void failsRatherThanSpoilAMessage(String block, String tag, String value, String message) {
        Row row = Row.of(StringValue.of(block), StringValue.of(tag), StringValue.of(value.replace('¶', '\r')));

        assertThatThrownBy(() -> output("encoding: ascii").write(row)).isInstanceOf(BadFile.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesABlockThatWouldEndEarly() {
        assertThat(output("basic_header: 'F01}{2:I'").diagnostics()).singleElement()
                .satisfies(found -> assertThat(found.message()).contains("`basic_header`", "braces"));
    }

    @Test
    void aSecondReferenceIsWrittenOnlyToATypeThatRepeatsIt() {
        Row reference = field("20", StringValue.of("R"));

        assertThat(output("app_header: I203X").write(reference, reference).text()).contains(":20:R\r\n:20:R");
        assertThatThrownBy(() -> output("app_header: I103X").write(reference, reference))
                .hasMessageContainingAll("second field `20`", "MT103");
    }
}
