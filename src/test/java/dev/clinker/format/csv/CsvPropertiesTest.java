package dev.clinker.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.opencsv.CSVReader;
import com.opencsv.CSVReaderBuilder;
import com.opencsv.RFC4180ParserBuilder;
import com.opencsv.exceptions.CsvException;
import dev.clinker.format.Reading;
import dev.clinker.format.TestOutput;
import dev.clinker.format.TestSource;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Column;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.StringUtils;

class CsvPropertiesTest {
    private static final String TWO_STRINGS = "{type: csv, schema: [{name: a, type: string}, {name: b, type: string}]}";
    private static final String EVERY_TYPE = """
            type: csv
            schema:
              - {name: text, type: string}
              - {name: whole, type: nullable(int)}
              - {name: ratio, type: float}
              - {name: money, type: decimal}
              - {name: flag, type: bool}
              - {name: day, type: date}
              - {name: moment, type: date_time}
            """;

    @Property(seed = "1", tries = 150)
    void writingAndReadingLosesNothing(@ForAll("rows") List<Row> rows, @ForAll("outputOptions") String options) {
        TestSource source = TestSource.of(EVERY_TYPE);
        byte[] file = TestOutput.of("type: csv\noptions: " + options, source.plan().schema()).write(rows).bytes();

        Reading reading = source.read(file);

        assertThat(reading.failures()).isEmpty();
        assertThat(values(reading.rows())).isEqualTo(values(rows));
    }

    @Property(seed = "4", tries = 300)
    void formulasNullsAndEmptyTextReadBackTheSame(@ForAll("textRows") List<Row> rows,
            @ForAll("dialects") String options) {
        TestSource source = TestSource.of("{type: csv, options: " + options + ", schema: [{name: '=a', type: "
                + "nullable(string)}, {name: b, type: string}, {name: c, type: nullable(decimal)}]}");
        TestOutput.Written file = TestOutput.of("{type: csv, options: " + options + "}", source.plan().schema())
                .write(rows);

        Reading reading = source.read(file.bytes());

        assertThat(reading.failures()).isEmpty();
        assertThat(values(reading.rows())).isEqualTo(values(rows));
        assertThat(source.readInChunks(file.bytes(), 7).transcript()).isEqualTo(reading.transcript());
    }

    @Property(seed = "5", tries = 200)
    void noWrittenCellIsAFormulaAndTheMarksAreCounted(@ForAll("textRows") List<Row> rows)
            throws IOException, CsvException {
        TestOutput.Written file = TestOutput.of("{type: csv}", Column.of("a", Type.STRING.orNull()),
                Column.of("b", Type.STRING), Column.of("c", Type.DECIMAL.orNull())).write(rows);

        List<String> cells = readWithOpencsv(file.text()).stream().flatMap(List::stream).toList();
        long apostrophes = rows.stream().flatMap(row -> Stream.of(row.values()))
                .mapToLong(value -> StringUtils.countMatches(ValueText.of(value), '\''))
                .sum();
        long marks = StringUtils.countMatches(file.text(), '\'') - apostrophes;

        assertThat(cells).noneMatch(cell -> cell.matches("(?s)=.*|[-+@\\t].*(\\p{L}\\(|\\|).*"));
        assertThat(file.warnings()).hasSize(marks == 0 ? 0 : 1).allMatch(text -> text.startsWith(marks + " cell"));
    }

    @Property(seed = "6", tries = 400)
    void smallChunksGiveWhatLargeOnesDoInEveryDialect(@ForAll("oddFile") String file,
            @ForAll("oddOptions") String options,
            @ForAll @IntRange(min = 1, max = 9) int size) {
        TestSource source = TestSource.of(TWO_STRINGS.replace("type: csv,", "type: csv, options: " + options + ","));
        byte[] bytes = (options.contains(",,") ? file.replace("a,b", "a,,b") : file).getBytes(UTF_8);

        assertThat(source.readInChunks(bytes, size).transcript()).isEqualTo(source.read(bytes).transcript());
    }

    @Property(seed = "2", tries = 300)
    void agreesWithOpencsvWhereBothAreDefined(@ForAll("wellFormed") String file) throws IOException, CsvException {
        List<List<String>> expected = readWithOpencsv(file);

        List<Row> rows = TestSource.of(TWO_STRINGS).read(file).rows();

        assertThat(rows.stream().map(row -> Stream.of(row.values()).map(Value::toString).toList()))
                .containsExactlyElementsOf(expected);
    }

    @Property(seed = "3", tries = 1000)
    void smallChunksGiveWhatLargeOnesDo(@ForAll("anyFile") String file, @ForAll @IntRange(min = 1, max = 9) int size) {
        byte[] bytes = file.getBytes(UTF_8);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = bytes[i] == '!' ? (byte) 0xE2 : bytes[i];
        }
        TestSource source = TestSource.of(TWO_STRINGS).recordSize(40);

        assertThat(source.readInChunks(bytes, size).transcript()).isEqualTo(source.read(bytes).transcript());
    }

    @Provide
    Arbitrary<List<Row>> rows() {
        Arbitrary<Value> whole = Arbitraries.longs().<Value>map(IntValue::new);
        Arbitrary<Double> ratio = Arbitraries.longs().map(Double::longBitsToDouble).filter(Double::isFinite);
        Arbitrary<DecimalValue> money = Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(0, 28))
                .as(DecimalValue::of);
        Arbitrary<DateTimeValue> moment = Combinators
                .combine(Arbitraries.longs().between(-62_167_219_200L, 253_402_300_799L),
                        Arbitraries.of(0, 1, 120_000, 500_000_000))
                .as(DateTimeValue::new);
        return Combinators.combine(text(",", ";", "\"", "\n", "\r", " ", "\t", "\\", "a", "é", "🦉"),
                Arbitraries.oneOf(whole, Arbitraries.just(Value.NULL)), ratio, money, Arbitraries.of(BoolValue.class),
                moment)
                .as((text, number, real, decimal, flag, time) -> Row.of(StringValue.of(text), number,
                        new FloatValue(real), decimal, flag, time.date(), time))
                .list().ofMaxSize(6);
    }

    /** Many are blank throughout. */
    @Provide
    Arbitrary<List<Row>> textRows() {
        Arbitrary<Value> text = Arbitraries.oneOf(Arbitraries.of("", " "),
                text("=", "'", "+", "-", "@", "\t", "f(", "é(", "(", "|", ",", "\"", "\n", "1", "\u001a"))
                .map(StringValue::of);
        Arbitrary<Value> none = Arbitraries.just(Value.NULL);
        return Combinators
                .combine(Arbitraries.oneOf(text, none), text, Arbitraries.of(Value.NULL, DecimalValue.of(-15, 1)))
                .as((first, second, number) -> Row.of(first, second, number))
                .list().ofMaxSize(6);
    }

    @Provide
    Arbitrary<String> dialects() {
        return Arbitraries.of("{}", "{formulas: keep}", "{decimal_separator: ','}", "{delimiter: '||'}",
                "{delimiter: '|,|'}", "{delimiter: '¦'}", "{delimiter: '\\t', quote_char: \"'\"}");
    }

    @Provide
    Arbitrary<String> oddOptions() {
        return Arbitraries.of("{escape_char: '\\'}", "{quote_char: ''}", "{delimiter: ',,'}", "{trim: true}",
                "{skip_footer: 2}", "{short_rows: pad}", "{has_header: false}");
    }

    @Provide
    Arbitrary<String> oddFile() {
        return Arbitraries.of(",", ",", "\"", "\\", "\n", "\r\n", " ", "x", "\na,b\n", "\u001a").list().ofMaxSize(40)
                .map(pieces -> "a,b\n" + String.join("", pieces));
    }

    @Provide
    Arbitrary<String> outputOptions() {
        return Arbitraries.of("{}", "{delimiter: ;, line_separator: crlf}", "{delimiter: '\\t', bom: true}",
                "{delimiter: '|', encoding: UTF-16LE, bom: true}");
    }

    /** No CR inside quotes, which opencsv changes; no quote in an unquoted cell; no blank row. */
    @Provide
    Arbitrary<String> wellFormed() {
        Arbitrary<String> cell = Arbitraries.oneOf(text("a", " ", "\\", "é", "#"),
                text("a", " ", ",", "\"\"", "\n", "\\").map(text -> "\"" + text + "\""));
        return Combinators.combine(cell, cell, Arbitraries.of("\n", "\r\n"))
                .as((first, second, lineEnd) -> first + "," + second + lineEnd)
                .filter(row -> !row.replace(",", "").isBlank())
                .list().ofMaxSize(6)
                .map(rows -> rows.stream().collect(Collectors.joining("", "a,b\n", "")));
    }

    /** A {@code !} stands for a byte that does not decode. The padding puts the rows past the header's look-ahead. */
    @Provide
    Arbitrary<String> anyFile() {
        Arbitrary<String> piece = Arbitraries.frequencyOf(
                Tuple.of(100, Arbitraries.of(",", "\"", "\"\"", "\n", "\r", "\r\n", " ", "\u00A0", "x")),
                Tuple.of(1, Arbitraries.just("!")));
        return Combinators.combine(Arbitraries.of("a,b\n", "a, b\r"), piece.list().ofMaxSize(60))
                .as((header, pieces) -> header + "padding,padding\n".repeat(8) + String.join("", pieces));
    }

    private static List<List<String>> readWithOpencsv(String file) throws IOException, CsvException {
        try (CSVReader reader = new CSVReaderBuilder(new StringReader(file))
                .withCSVParser(new RFC4180ParserBuilder().build())
                .build()) {
            return reader.readAll().stream().skip(1).map(List::of).toList();
        }
    }

    private static Arbitrary<String> text(String... pieces) {
        return Arbitraries.of(pieces).list().ofMaxSize(12).map(parts -> String.join("", parts));
    }

    private static List<List<Value>> values(List<Row> rows) {
        return rows.stream().map(row -> List.of(row.values())).toList();
    }
}
