package dev.clinker.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestOutput;
import dev.clinker.format.TestOutput.Written;
import dev.clinker.format.TestSource;
import dev.clinker.format.TypedRows;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Column;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.JsonValues;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ParquetWritingTest {
    private static final String SCALED = "{type: parquet, schema: [{name: m, type: decimal, scale: 4}]}";

    private static List<List<Value>> readBack(byte[] file) {
        Reading reading = TestSource.of("{type: parquet, schema: " + TypedRows.SCHEMA + "}").read(file);
        assertThat(reading.fatal()).isEmpty();
        return TypedRows.values(reading.rows());
    }

    @Property(seed = "10", tries = 30)
    void whatIsWrittenReadsBack(@ForAll long seed) {
        List<Row> rows = TypedRows.of(seed, Math.floorMod(seed, 60));

        byte[] file = TestOutput.of("type: parquet", TypedRows.COLUMNS).write(rows).bytes();

        assertThat(readBack(file)).isEqualTo(TypedRows.values(rows));
    }

    @Test
    void duckDbSeesTheSameValuesInEveryPage() {
        List<Row> rows = TypedRows.of(1, 6000);

        byte[] file = TestOutput.of(SCALED, TypedRows.COLUMNS).memory(1 << 20).write(rows).bytes();

        assertThat(Duck.read(file, "select hex(s), i, f, m::varchar, b, d - date '1970-01-01', epoch_us(t) from FILE"))
                .isEqualTo(rows.stream().map(ParquetWritingTest::asDuckDbShowsIt).toList());
        assertThat(Duck.read(file, "select count(*) from FILE where m < -1e12::decimal(38, 4) and s >= 'é'"))
                .isEqualTo(Duck.read(file, "select count_if(m < -1e12::decimal(38, 4) and s >= 'é') from FILE"));
        assertThat(readBack(file)).isEqualTo(TypedRows.values(rows));
    }

    @Test
    void writesListsJsonAndText() {
        Schema columns = TestSource.of("""
                {type: json, schema: [{name: tags, type: nullable(int), multiple: true}, {name: a.b, type: map},
                {name: other, type: any}, {name: fee, type: decimal}]}""").plan().schema();
        Value items = new ArrayValue(List.of(new IntValue(1), Value.NULL, new IntValue(3)));

        byte[] file = TestOutput.of("type: parquet", columns).write(
                Row.of(items, JsonValues.parse(StringValue.of("{\"k\":[1]}")), new DateTimeValue(0, 0), Value.NULL),
                Row.of(ArrayValue.EMPTY, Value.NULL, new FloatValue(22), Value.NULL),
                Row.of(Value.NULL, Value.NULL, Value.NULL, DecimalValue.of(-15, 1))).bytes();

        assertThat(Duck.read(file, "select column_name, column_type from (describe from FILE)"))
                .containsExactly("tags|BIGINT[]", "a.b|JSON", "other|VARCHAR", "fee|DECIMAL(38,18)");
        assertThat(Duck.read(file, "select columns(*)::varchar from FILE")).containsExactly(
                "[1, NULL, 3]|{\"k\":[1]}|1970-01-01T00:00:00|null", "[]|null|22|null",
                "null|null|null|-1.500000000000000000");
    }

    @Test
    void aRecordThatDoesNotFitLeavesNoTrace() {
        TestOutput output = TestOutput.of("type: parquet", Column.of("m", Type.DECIMAL),
                Column.of("t", Type.DATE_TIME));
        Row good = Row.of(DecimalValue.of(10, 19), new DateTimeValue(0, 1000));

        Written written = output.write(Row.of(DecimalValue.of(1, 19), Value.NULL), good,
                Row.of(DecimalValue.of(new BigDecimal("100000000000000000000")), Value.NULL),
                Row.of(DecimalValue.of(1, 0), new DateTimeValue(0, 1)));

        assertThat(written.failures()).extracting(RecordFailure::field).containsExactly("m", "m", "t");
        assertThat(written.bytes()).isEqualTo(output.write(good).bytes());
    }

    @Test
    void theSameRowsGiveTheSameBytesUnderAnyBudget() {
        Random random = new Random(2);
        List<Row> rows = Stream.generate(() -> Row.of(new IntValue(random.nextInt(9)),
                StringValue.of(new BigInteger(8000, random).toString(32)))).limit(6000).toList();
        TestOutput output = TestOutput.of("type: parquet", Column.of("n", Type.INT), Column.of("s", Type.STRING));

        byte[] file = output.memory(1 << 20).write(rows).bytes();

        assertThat(file).isEqualTo(output.memory(1 << 30).write(rows).bytes());
        assertThat(Duck.read(file, "select num_row_groups from parquet_file_metadata(FILE)")).containsExactly("3");
        assertThat(Duck.read(file, "select n, s from FILE"))
                .isEqualTo(rows.stream().map(row -> ValueText.of(row.get(0)) + "|" + row.get(1)).toList());
    }

    @Property(seed = "10", tries = 10)
    void batchesGiveTheSameBytesAsRows(@ForAll long seed) {
        List<Row> rows = TypedRows.of(seed, 9000);
        TestOutput output = TestOutput.of("type: parquet", TypedRows.COLUMNS);

        assertThat(output.writeInBatches(rows, 1 + Math.floorMod(seed, 2000)).bytes())
                .isEqualTo(output.write(rows).bytes());
    }

    @Test
    void statisticsBoundEveryValue() {
        String longText = "é".repeat(20) + "m".repeat(100);
        byte[] file = TestOutput.of(SCALED, Column.of("s", Type.STRING), Column.of("f", Type.FLOAT),
                Column.of("m", Type.DECIMAL)).write(
                        Row.of(StringValue.of(longText), new FloatValue(-2.5), DecimalValue.of(-1, 0)),
                        Row.of(StringValue.of("b"), new FloatValue(-0.0), DecimalValue.of(3, 0)),
                        Row.of(Value.NULL, new FloatValue(-1), DecimalValue.of(-7, 0)))
                .bytes();

        assertThat(Duck.read(file, "select stats_min_value, stats_max_value, stats_null_count "
                + "from parquet_metadata(FILE)")).containsExactly(
                        "b|" + "é".repeat(20) + "m".repeat(23) + "n|1", "-2.5|0.0|0", "-7.0000|3.0000|0");
    }

    @Test
    void aFileOfNoRowsHasItsColumns() {
        byte[] file = TestOutput.of("type: parquet", TypedRows.COLUMNS).write().bytes();

        assertThat(Duck.read(file, "select count(t) from FILE")).containsExactly("0");
    }

    @Test
    void aChangedByteIsNoticed() {
        byte[] file = TestOutput.of("type: parquet", Column.of("s", Type.STRING))
                .write(Row.of(StringValue.of("1234"))).bytes();
        byte[] changed = new String(file, ISO_8859_1).replace("1234", "1235").getBytes(ISO_8859_1);

        assertThat(TestSource.of("{type: parquet, schema: [{name: s, type: int}]}").read(changed).fatal())
                .contains("damaged");
    }

    private static String asDuckDbShowsIt(Row row) {
        return Stream.of(row.values()).map(value -> switch (value) {
            case NullValue none -> "null";
            case StringValue text -> HexFormat.of().withUpperCase().formatHex(text.bytes());
            case FloatValue number -> Double.toString(number.value());
            case DateValue(int day) -> Integer.toString(day);
            case DateTimeValue(long second, int nano) -> Long.toString(second * 1_000_000 + nano / 1000);
            case Value other -> ValueText.of(other);
        }).collect(Collectors.joining("|"));
    }
}
