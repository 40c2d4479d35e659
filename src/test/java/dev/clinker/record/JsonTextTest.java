package dev.clinker.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTextTest {

    @ParameterizedTest
    @CsvSource(textBlock = """
            22,        22.0
            -0.0,      -0.0
            0.00001,   0.00001
            0.0000099, 9.9e-6
            -1e-7,     -1e-7
            1e7,       10000000.0
            9.5e15,    9500000000000000.0
            1e16,      1e+16
            1.25e300,  1.25e+300
            """)
    void spellsFloats(double number, String expected) {
        assertThat(JsonText.COMPACT.of(new FloatValue(number))).hasToString(expected);
    }

    @Test
    void decimalsAreStringsUnlessAskedFor() {
        Value prices = new ArrayValue(List.of(DecimalValue.of(150, 2)));
        assertThat(JsonText.COMPACT.of(prices)).hasToString("[\"1.50\"]");
        assertThat(new JsonText(false, true).of(prices)).hasToString("[1.50]");
    }

    @Test
    void prettyKeepsEmptyContainersClosed() {
        Value value = JsonValues.parse(StringValue.of("{\"a\":[null,{\"b\":{}}],\"c\":[]}"));
        assertThat(new JsonText(true, false).of(value)).hasToString("""
                {
                  "a": [
                    null,
                    {
                      "b": {}
                    }
                  ],
                  "c": []
                }""");
    }

    @Property(seed = "1", tries = 300)
    void aSliceReadsBackWhateverSurroundsIt(
            @ForAll @StringLength(max = 30) @CharRange(from = 0, to = 0x17f) String text) {
        StringValue whole = StringValue.of("\"" + text + "a\\\n\"\"\"\"\"");
        StringValue slice = StringValue.slice(whole.bytes(), 1, whole.end() - 8);
        StringValue json = JsonText.COMPACT.of(slice);
        assertThat(JsonValues.parse(json)).isEqualTo(slice);
        assertThat(JsonText.COMPACT.of(slice.detached())).isEqualTo(json);
    }

    @Property(seed = "1", tries = 300)
    void floatsReadBack(@ForAll long bits) {
        FloatValue number = new FloatValue(Double.longBitsToDouble(bits & ~(1L << 52)));
        assertThat(((FloatValue) JsonValues.parse(JsonText.COMPACT.of(number))).value()).isEqualTo(number.value());
    }
}
