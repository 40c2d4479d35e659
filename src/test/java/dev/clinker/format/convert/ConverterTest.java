package dev.clinker.format.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.FileText;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.JsonText;
import dev.clinker.record.JsonValues;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.yaml.Fields;
import dev.clinker.yaml.Yaml;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What formats other than CSV ask of a converter. */
class ConverterTest {
    private static final Spellings EUROPEAN = new Spellings(new Separators.Given(",", "."), List.of(), false,
            Spellings.Empty.IS_TEXT, null);

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            type: int                     | 12.000               | 12
            type: decimal                 | 1.250                | "1.250"
            type: string                  | 1.50                 | "1.50"
            type: bool                    | 1                    | true
            type: any                     | 2.0                  | 2.0
            type: any                     | 18446744073709551616 | "18446744073709551616"
            type: date                    | 20310709             | "2031-07-09"
            type: decimal, multiple: true | 0.10                 | ["0.10"]
            """)
    void readsANumberFromItsDigitsWhateverTheSeparators(String column, String digits, String expected) {
        StringValue text = StringValue.of(digits);

        assertThat(json(converter(column, EUROPEAN).number(text.bytes(), 0, text.end()))).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            type: string                        | true     | "true"
            type: map                           | {"a":1}  | {"a":1}
            type: array                         | [1,"a"]  | [1,"a"]
            type: int, multiple: true           | [1,"2"]  | [1,2]
            type: int, multiple: true           | null     | []
            type: nullable(int), multiple: true | null     | null
            type: string, default: x            | null     | "x"
            """)
    void readsTypedValues(String column, String value, String expected) {
        Converter converter = converter(column, Spellings.STANDARD);

        assertThat(json(converter.value(JsonValues.parse(StringValue.of(value))))).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            type: int                 | true    | is a bool, not an int
            type: string              | [1]     | `multiple: true`
            type: string              | {"a":1} | `map`
            type: int, multiple: true | [[1]]   | is an array, not an int
            type: string              | null    | `nullable(string)`
            """)
    void refusesAValueOfAnotherShape(String column, String value, String hint) {
        Converter converter = converter(column, Spellings.STANDARD);

        assertThatThrownBy(() -> converter.value(JsonValues.parse(StringValue.of(value))))
                .isInstanceOf(RecordFailure.class)
                .hasMessageContaining(hint);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            type: string           | ""
            type: nullable(string) | null
            type: any              | null
            """)
    void takesEmptyTextForNullWhereTheFormatSaysSo(String column, String expected) {
        Converter converter = converter(column, Spellings.STANDARD.withEmpty(Spellings.Empty.IS_NULL));

        assertThat(json(converter.value(StringValue.EMPTY))).isEqualTo(expected);
    }

    @Test
    void movesTypedMomentsOnlyWithoutLoss() {
        DateTimeValue midnight = DateTimeValue.of(LocalDateTime.of(2031, 7, 9, 0, 0));
        DateTimeValue noon = DateTimeValue.of(LocalDateTime.of(2031, 7, 9, 12, 0));
        Converter date = converter("type: date", Spellings.STANDARD);

        assertThat(date.value(midnight)).isEqualTo(midnight.date());
        assertThatThrownBy(() -> date.value(noon)).isInstanceOf(RecordFailure.class);
        assertThat(converter("type: string", Spellings.STANDARD).value(noon)).hasToString("2031-07-09T12:00:00");
    }

    @Test
    void asksAFormatsOwnSpellingsLastAndStillAppliesTheScale() {
        Spellings spellings = Spellings.STANDARD.withExtra((kind, text) -> switch (kind) {
            case DECIMAL -> DecimalValue.of(125, 1);
            case DATE -> new DateValue(0);
            case Kind other -> null;
        });
        StringValue odd = StringValue.of("odd");

        assertThat(converter("type: decimal, scale: 2", spellings).value(odd)).hasToString("12.50");
        assertThat(converter("type: decimal", spellings).value(StringValue.of("7"))).hasToString("7");
        assertThat(converter("type: bool", spellings).value(StringValue.of("y"))).isEqualTo(BoolValue.TRUE);
        assertThatThrownBy(() -> converter("type: decimal, scale: 0", spellings).value(odd))
                .hasMessageContaining("`scale`");
        assertThatThrownBy(() -> converter("type: date, format: '%Y%j'", spellings).value(odd))
                .hasMessageContaining("`format`");
    }

    private static Converter converter(String column, Spellings spellings) {
        Diagnostics diagnostics = new Diagnostics();
        Fields fields = Yaml.parse(new FileText(null, "schema: [{name: v, " + column + "}]"), diagnostics)
                .flatMap(tree -> SourceDeclaration.KEYS.readAs(read -> read).read(tree, diagnostics))
                .orElseThrow();
        SourceDeclaration source = SourceDeclaration.read(fields, List.of(), (path, found) -> Optional.empty(),
                diagnostics);
        SourceColumns columns = SourceColumns.compile(source, spellings, diagnostics);
        assertThat(diagnostics.sorted()).isEmpty();
        return columns.converters().getFirst();
    }

    private static String json(Value value) {
        return JsonText.COMPACT.of(value).toString();
    }
}
