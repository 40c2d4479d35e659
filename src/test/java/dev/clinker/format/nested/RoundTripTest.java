package dev.clinker.format.nested;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestOutput;
import dev.clinker.format.TestSource;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

class RoundTripTest {
    private static final String SCHEMA = """
            schema:
              - {name: "@note", type: string}
              - {name: who.name, type: string}
              - {name: id, type: nullable(int)}
              - {name: who.ratio, type: float}
              - {name: fee, type: decimal}
              - {name: paid, type: bool}
              - {name: day, type: date}
              - {name: at, type: date_time}
              - {name: tags, type: string, multiple: true}
            """;

    enum Format {
        ARRAY("json", "", ""),
        PRETTY("json", "pretty: true, decimals: number", ""),
        NDJSON("json", "format: ndjson", ""),
        XML("xml", "", "record_path: Root/Record, trim: false"),
        WIDE_XML("xml", "encoding: UTF-16LE", "record_path: Root/Record, trim: false");

        private final String output;
        private final String source;

        Format(String type, String outputOptions, String sourceOptions) {
            output = "{type: " + type + ", options: {" + outputOptions + "}}";
            source = "type: " + type + "\noptions: {" + sourceOptions + "}\n" + SCHEMA;
        }

        TestSource source() {
            return TestSource.of(source);
        }

        byte[] write(List<Row> rows) {
            TestOutput.Written written = TestOutput.of(output, source().plan().schema()).write(rows);
            assertThat(written.failures()).isEmpty();
            return written.bytes();
        }
    }

    @Property(seed = "1", tries = 100)
    void whatIsWrittenReadsBack(@ForAll Format format, @ForAll("rows") @Size(max = 5) List<Row> rows) {
        Reading reading = format.source().read(format.write(rows));
        assertThat(reading.cleanJson()).hasSameSizeAs(rows);
        assertThat(values(reading.rows())).isEqualTo(values(rows));
    }

    @Property(seed = "1", tries = 50)
    void rowsOfNullsAndEmptyTextReadBack(@ForAll Format format, @ForAll long seed) {
        Random random = new Random(seed);
        // In XML an empty element is null.
        List<Value> texts = format.source.contains("xml")
                ? List.of(Value.NULL, StringValue.of("=1+1"))
                : List.of(Value.NULL, StringValue.of("=1+1"), StringValue.EMPTY);
        List<Row> rows = Stream.generate(() -> Row.of(texts.get(random.nextInt(texts.size())), Value.NULL)).limit(8)
                .toList();
        TestSource source = TestSource.of(format.source.replace(SCHEMA,
                "schema: [{name: s, type: nullable(string)}, {name: n, type: nullable(int)}]"));

        Reading reading = source.read(TestOutput.of(format.output, source.plan().schema()).write(rows).bytes());

        assertThat(values(reading.rows())).isEqualTo(values(rows));
    }

    @Property(seed = "1", tries = 1)
    void aCutFileIsAnErrorOrTheSameRows(@ForAll("rows") @Size(2) List<Row> rows) {
        List.of(Format.ARRAY, Format.NDJSON, Format.XML).forEach(format -> cutAtEveryByte(format, rows));
    }

    @Property(seed = "1", tries = 200)
    void jsonNumbersKeepTheirDigitsThroughASpill(@ForAll("numbers") String number) {
        String json = "{\"a\":[N,[N]],\"m\":{\"k\":N},\"x\":N}".replace("N", number);
        TestSource source = TestSource.of("""
                type: json
                schema: [{name: a, type: array}, {name: m, type: map}, {name: x, type: any}]
                """);
        ByteBuilder spilled = new ByteBuilder();
        for (Value value : source.read(json.getBytes(UTF_8)).rows().getFirst().values()) {
            ValueEncoder.write(spilled, value);
        }
        ValueDecoder decoder = new ValueDecoder(spilled.array(), 0);
        Row row = Row.of(decoder.read(), decoder.read(), decoder.read());
        byte[] written = TestOutput.of(Format.NDJSON.output, source.plan().schema()).write(List.of(row)).bytes();
        assertThat(new String(written, UTF_8)).isEqualTo(json + "\n");
    }

    @Provide
    Arbitrary<String> numbers() {
        Arbitrary<String> fraction = Arbitraries.strings().numeric().ofMinLength(1).ofMaxLength(35);
        return Combinators.combine(Arbitraries.longs(), fraction, Arbitraries.of("", "", "", "e7", "E-30"))
                .as((whole, places, exponent) -> whole + "." + places + exponent);
    }

    /** NDJSON cannot tell a cut between lines, and takes one within a line for a bad record. */
    private static void cutAtEveryByte(Format format, List<Row> rows) {
        byte[] file = format.write(rows);
        TestSource source = format.source();
        for (int length = 1; length < file.length; length++) {
            Reading reading = source.read(Arrays.copyOf(file, length));
            boolean betweenLines = format == Format.NDJSON && (file[length] == '\n' || file[length - 1] == '\n');
            boolean noticed = !reading.fatal().isEmpty() || (format == Format.NDJSON && !reading.failures().isEmpty());
            int expected = noticed || betweenLines ? reading.rows().size() : rows.size();
            assertThat(values(reading.rows())).isEqualTo(values(rows.subList(0, expected)));
        }
    }

    private static List<List<Value>> values(List<Row> rows) {
        return rows.stream().map(row -> List.of(row.values())).toList();
    }

    @Provide
    Arbitrary<List<Row>> rows() {
        Arbitrary<Value> text = Arbitraries
                .of("a", " ", "\n", "\r", "\t", "\"", "'", "\\", "<", "&", "]]>", "=A1", "é", "🦉",
                        "\u0085", "\u2028")
                .list().ofMaxSize(6).map(parts -> StringValue.of(String.join("", parts)));
        List<Arbitrary<Value>> columns = List.of(
                text,
                text,
                Arbitraries.oneOf(Arbitraries.longs().<Value>map(IntValue::new), Arbitraries.just(Value.NULL)),
                Arbitraries.longs().map(bits -> new FloatValue(Double.longBitsToDouble(bits & ~(1L << 52)))),
                Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(0, 28)).as(DecimalValue::of),
                Arbitraries.of(BoolValue.TRUE, BoolValue.FALSE),
                Arbitraries.integers().between(-300_000, 2_000_000).map(DateValue::new),
                Combinators.combine(Arbitraries.integers(), Arbitraries.integers().between(0, 999_999_999))
                        .as((second, nano) -> new DateTimeValue(second, nano)),
                text.list().ofMaxSize(3).map(ArrayValue::new));
        return Combinators.combine(columns).as(values -> Row.of(values.toArray(Value[]::new))).list();
    }
}
