package dev.clinker.format.fixed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.format.Reading;
import dev.clinker.format.TestOutput;
import dev.clinker.format.TestOutput.Written;
import dev.clinker.format.TestSource;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Category;
import dev.clinker.record.Column;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixedWritingTest {
    private static final Column VALUE = Column.of("v", Type.ANY);

    private static TestOutput output(String options, String schema, Column... columns) {
        return TestOutput.of("{type: fixed_width, options: {" + options + "}, schema: " + schema + "}", columns);
    }

    @ParameterizedTest(name = "{1} in {0}")
    @CsvSource(delimiter = '|', textBlock = """
            Shift_JIS | 東京都  | 東京*
            Shift_JIS | ｱb      | ｱb***
            x-IBM939  | 東京    | 東*
            UTF-8     | aé🦉    | aé**
            IBM037    | ééééééé | ééééé
            UTF-16BE  | 🦉      | 🦉****
            """)
    void fillsAFieldWithWholeCharactersCountedInBytes(String charset, String text, String expected) {
        Written written = output("unit: bytes, encoding: " + charset,
                "[{name: v, type: string, start: 1, width: 5, pad: '*', truncation: silent}]", VALUE)
                .write(Row.of(StringValue.of(text)));

        assertThat(written.bytes()).isEqualTo((" " + expected + "\n").getBytes(Charset.forName(charset)));
        assertThat(written.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"unit: bytes", "unit: chars"})
    void rejectsWhatAFieldCannotHold(String unit) {
        Written written = output("encoding: Shift_JIS, " + unit, "[{name: v, type: any, width: 20}]", VALUE).write(
                Row.of(new DateTimeValue(0, 1_000_000)), Row.of(ArrayValue.EMPTY), Row.of(MapValue.EMPTY),
                Row.of(StringValue.of("a\rb")), Row.of(StringValue.of("🦉")));

        assertThat(written.bytes()).isEmpty();
        assertThat(written.failures()).hasSize(5)
                .allMatch(failure -> failure.category() == Category.UNWRITABLE_RECORD && "v".equals(failure.field()));
    }

    @Test
    void writesTheCarriedFieldsThatTheLayoutNames() {
        Outcome outcome = Job
                .of("""
                        pipeline: {name: notes}
                        nodes:
                          - type: source
                            name: s
                            config: {type: json, on_unmapped: auto_widen, schema: [{name: v, type: int}]}
                          - type: output
                            name: o
                            input: s
                            config:
                              type: fixed_width
                              schema:
                                - {name: v, type: int, width: 1}
                                - {name: note, type: string, width: 3}
                                - {name: ntoe, type: string, width: 1}
                        """)
                .input("s", "{\"v\":4,\"other\":1,\"note\":\"hi\"}\n{\"v\":5}\n").run();

        assertThat(outcome.text("o")).isEqualTo("4hi  \n5    \n");
        assertThat(outcome.warnings().toString()).contains("`other`", "`ntoe`, which no record had");
    }

    @Test
    void aDefaultIsAConstantAndStandsInForNull() {
        Written written = output("", "[{name: day, type: date, width: 5, format: '%d.%m', default: 2031-07-09}, "
                + "{name: v, type: decimal, width: 5, scale: 2, default: 0}]", VALUE)
                .write(Row.of(Value.NULL), Row.of(DecimalValue.of(15, 1)));

        assertThat(written.text()).isEqualTo("09.07 0.00\n09.07 1.50\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: fixed_width}                                                | needs a `schema`
            {type: fixed_width, schema: [{name: tags, type: string, width: 9}]} | `multiple`
            {type: fixed_width, schema: [{name: tag, type: string, width: 9}]}  | no column `tag`
            {type: fixed_width, schema: [{name: k, type: string, width: 1, default: ab}]} | the `default` of column `k`
            {type: fixed_width, schema: [{name: k, type: int, width: 1, default: 1, required: true}]} | `required`
            """)
    void saysWhatIsWrongWithALayout(String config, String message) {
        assertThat(TestOutput.of(config, Column.of("tags", Type.ARRAY)).diagnostics())
                .singleElement().extracting(Diagnostic::message).asString().contains(message);
    }

    @Property(seed = "8", tries = 100)
    void whatIsWrittenReadsBack(@ForAll long seed) {
        Random random = new Random(seed);
        String options = "encoding: " + List.of("UTF-8", "GB18030", "UTF-16").get(random.nextInt(3))
                + ", unit: " + (random.nextBoolean() ? "bytes" : "chars")
                + ", line_separator: " + List.of("lf", "crlf", "none").get(random.nextInt(3));
        String layout = """
                [{name: text, type: string, width: 30}, {name: n, type: int, width: 21, pad: '0'},
                {name: fee, type: decimal, width: 15}, {name: due, type: nullable(date), width: 8}]""";
        List<Row> rows = Stream.generate(() -> randomRow(random)).limit(10).toList();

        Written written = output(options, layout, Column.of("text", Type.STRING), Column.of("n", Type.INT),
                Column.of("fee", Type.DECIMAL), Column.of("due", Type.DATE)).write(rows);
        Reading reading = TestSource.of("{type: fixed_width, options: {" + options + "}, schema: " + layout + "}")
                .readInChunks(written.bytes(), 1 + random.nextInt(200));

        assertThat(reading.rows()).extracting(Row::values).containsExactlyElementsOf(
                rows.stream().map(Row::values).toList());
    }

    private static Row randomRow(Random random) {
        List<String> pieces = List.of("a", "é", "東", "🦉", "0", "- -");
        String text = random.ints(random.nextInt(7), 0, pieces.size()).mapToObj(pieces::get)
                .collect(Collectors.joining());
        return Row.of(StringValue.of(text), new IntValue(random.nextLong() >> random.nextInt(64)),
                DecimalValue.of(random.nextInt(), random.nextInt(6)),
                random.nextBoolean() ? Value.NULL : new DateValue(random.nextInt(40_000)));
    }
}
