package dev.clinker.format.fixed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.format.Reading;
import dev.clinker.format.TestOutput;
import dev.clinker.format.TestSource;
import dev.clinker.record.Column;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainframeNumbersTest {

    private static String config(String options, String schema) {
        return "{type: fixed_width, options: {" + options + "}, schema: " + schema + "}";
    }

    private static String outcome(Reading reading) {
        assertThat(reading.fatal()).isEmpty();
        return reading.failures().isEmpty()
                ? ValueText.of(reading.rows().getFirst().get(0))
                : reading.failures().getFirst().message();
    }

    @ParameterizedTest(name = "{1} under {0}")
    @CsvSource(delimiter = '|', textBlock = """
            digits: zoned                    | 0012I | 129
            digits: zoned                    | 00129 | 129
            digits: zoned, implied_places: 2 | 0012} | -1.20
            digits: zoned, implied_places: 7 | 0012R | -0.0000129
            digits: zoned                    | 0000} | 0
            digits: zoned                    | 0A12A | line 1: column `v`: `0A12A` is not a `zoned`
            implied_places: 2                | -0125 | -1.25
            implied_places: 2                | 0125- | -1.25
            implied_places: 2                | 01.25 | line 1: column `v`: `01.25` is not only digits
            implied_places: 2, pad: '0'      | 00000 | 0.00
            pad: '0'                         | 0012N | line 1: column `v`: `0012N` is not a plain number
            """)
    void readsText(String keys, String line, String expected) {
        String read = outcome(
                TestSource.of(config("", "[{name: v, type: decimal, width: 5, " + keys + "}]")).read(line));
        assertThat(expected.startsWith("line") ? read.substring(0, expected.length()) : read).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{1} in {0}")
    @CsvSource(delimiter = '|', textBlock = """
            IBM037 | packed | 123F | 123
            IBM037 | packed | 151B | -151
            UTF-8  | packed | 200C | 200
            UTF-8  | packed | 990D | -990
            UTF-8  | packed | 0000 | ''
            IBM273 | zoned  | F1D0 | -10
            IBM273 | zoned  | F1C0 | 10
            """)
    void readsBytes(String charset, String digits, String hex, String expected) {
        TestSource source = TestSource.of(config("unit: bytes, line_separator: none, encoding: " + charset,
                "[{name: v, type: nullable(int), width: 2, digits: " + digits + "}]"));
        assertThat(outcome(source.read(HexFormat.of().parseHex(hex)))).isEqualTo(expected);
    }

    @Test
    void eachTypeOfRecordHasItsOwnPackedFields() {
        TestSource source = TestSource.of(config("unit: bytes", """
                {discriminator: {start: 0}, records: [
                  {id: a, tag: A, columns: [{name: v, type: int, start: 1, width: 2, digits: packed}]},
                  {id: b, tag: B, columns: [{name: t, type: string, start: 1, width: 2}]}]}"""));

        Reading reading = source.read(HexFormat.of().parseHex("41990D0D0A" + "42C3A90A" + "42780A" + "4112340A"));

        assertThat(reading.rows()).map(row -> ValueText.of(row.get(1)) + ValueText.of(row.get(2)))
                .containsExactly("-990", "é", "x");
        assertThat(reading.failures()).singleElement().extracting(RecordFailure::message).asString()
                .contains("line 4", "`1234` is not a `packed`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"digits: zoned", "digits: packed", "pad: '0'"})
    void aNumberIsNeitherCutNorRounded(String keys) {
        String schema = "[{name: v, type: decimal, width: 2, implied_places: 1, truncation: silent, " + keys + "}]";
        TestOutput.Written written = TestOutput.of(config("unit: bytes", schema), Column.of("v", Type.DECIMAL))
                .write(Row.of(DecimalValue.of(125, 2)), Row.of(DecimalValue.of(100, 0)));
        assertThat(written.failures()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: string, digits: zoned             | only for a single number
            type: int, implied_places: 2            | with a fraction
            type: int, digits: zoned, justify: left | zeros from the left
            type: int, digits: packed}, {name: t, type: string, start: 1, width: 1 | position 1
            """)
    void keysThatDoNotSuitTheColumnAreRefused(String keys, String message) {
        assertThat(TestSource.of(config("unit: bytes", "[{name: v, width: 2, " + keys + "}]")).diagnostics())
                .singleElement().extracting(Diagnostic::message).asString().contains(message);
    }

    @Property(seed = "1", tries = 150)
    void whatIsWrittenReadsBack(@ForAll long seed) {
        Random random = new Random(seed);
        int places = random.nextInt(6);
        String config = config(
                "unit: bytes, encoding: "
                        + List.of("IBM037", "IBM273", "UTF-8", "windows-1252", "GB18030").get(random.nextInt(5))
                        + ", line_separator: " + List.of("lf", "crlf", "none").get(random.nextInt(3)),
                """
                        [{name: packed, type: nullable(decimal), width: 14, digits: packed, implied_places: %1$s},
                         {name: text, type: nullable(string), width: 6},
                         {name: zoned, type: nullable(decimal), width: 27, digits: zoned, implied_places: %1$s},
                         {name: implied, type: nullable(decimal), width: 28, implied_places: %1$s},
                         {name: count, type: int, width: 2, digits: packed}]""".formatted(places));
        List<Row> rows = Stream.generate(() -> Row.of(number(random, places),
                List.of(Value.NULL, StringValue.of("=é1"), StringValue.of("@a b")).get(random.nextInt(3)),
                number(random, places), number(random, places), new IntValue(random.nextInt(-999, 1000))))
                .limit(20).toList();
        TestSource source = TestSource.of(config);

        byte[] file = TestOutput.of(config, source.plan().schema()).write(rows).bytes();
        Reading reading = source.readInChunks(file, random.nextInt(300));

        assertThat(reading.cleanJson()).hasSameSizeAs(rows);
        assertThat(reading.rows()).map(Row::values).containsExactlyElementsOf(rows.stream().map(Row::values).toList());
    }

    private static Value number(Random random, int places) {
        BigDecimal size = new BigDecimal(new BigInteger(random.nextInt(89), random), places);
        return random.nextInt(8) == 0 ? Value.NULL : DecimalValue.of(random.nextBoolean() ? size : size.negate());
    }
}
