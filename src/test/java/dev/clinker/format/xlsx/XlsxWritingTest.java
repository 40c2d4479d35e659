package dev.clinker.format.xlsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.format.BadFile;
import dev.clinker.format.Reading;
import dev.clinker.format.TestOutput;
import dev.clinker.format.TestOutput.Written;
import dev.clinker.format.TestSource;
import dev.clinker.format.TypedRows;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Column;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.MapValue;
import dev.clinker.record.Row;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XlsxWritingTest {
    private static final Column VALUE = Column.of("v", Type.ANY);

    @Property(seed = "10", tries = 30)
    void whatIsWrittenReadsBack(@ForAll long seed) {
        List<Row> rows = TypedRows.of(seed, 40);

        byte[] book = TestOutput.of("{type: xlsx, schema: [{name: m, type: decimal, scale: 4}]}", TypedRows.COLUMNS)
                .write(rows).bytes();
        Reading reading = TestSource.of("{type: xlsx, schema: " + TypedRows.SCHEMA + "}").read(book);

        assertThat(TypedRows.values(reading.rows())).isEqualTo(TypedRows.values(rows));
    }

    @Property(seed = "11", tries = 30)
    void blankRowsAndFormulaLikeTextReadBack(@ForAll long seed) {
        Random random = new Random(seed);
        List<Value> texts = Stream.of("", " ", "=1+1", "'=A1", "@x").<Value>map(StringValue::of).toList();
        List<Row> rows = Stream.generate(() -> Row.of(random.nextInt(3) == 0 ? new IntValue(1) : Value.NULL,
                texts.get(random.nextInt(texts.size())))).limit(20).toList();
        TestSource source = TestSource
                .of("{type: xlsx, schema: [{name: n, type: nullable(int)}, {name: s, type: string}]}");

        Reading reading = source.read(TestOutput.of("type: xlsx", source.plan().schema()).write(rows).bytes());

        assertThat(TypedRows.values(reading.rows())).isEqualTo(TypedRows.values(rows));
    }

    @Test
    void aRowOfNullsReadsBack() {
        byte[] book = TestOutput.of("type: xlsx", VALUE).write(Row.of(Value.NULL)).bytes();
        assertThat(TestSource.of("{type: xlsx, schema: [{name: v, type: nullable(int)}]}").read(book).cleanJson())
                .containsExactly("{\"v\":null}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            33.333333333333333333 | precision: 38 | NUMBER 33.3333333333333
            33.333333333333333333 | scale: 18     | STRING 33.333333333333333333
            1234567890123456.5    | precision: 38 | STRING 1234567890123456.5
            """)
    void aLongFractionIsANumberUnlessItsScaleIsGiven(String number, String key, String expected) throws IOException {
        Written written = TestOutput.of("{type: xlsx, schema: [{name: v, type: decimal, " + key + "}]}", VALUE)
                .write(Row.of(DecimalValue.of(new BigDecimal(number))));

        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(written.bytes()))) {
            assertThat(book.getFirstSheet().read().getLast()).map(cell -> cell.getType() + " " + cell.getText())
                    .containsExactly(expected);
        }
    }

    @Test
    void anotherLibrarySeesTheTypesOfCells() throws IOException {
        Written written = TestOutput.of("{type: xlsx, options: {sheet: R&D}}", VALUE).write(
                Row.of(StringValue.of("=1+1")), Row.of(new IntValue(999_999_999_999_999L)),
                Row.of(new IntValue(1_000_000_000_000_000L)), Row.of(DecimalValue.of(150, 2)), Row.of(BoolValue.TRUE),
                Row.of(DateValue.of(LocalDate.of(1900, 3, 1))), Row.of(DateValue.of(LocalDate.of(1900, 2, 28))),
                Row.of(new ArrayValue(List.of(new IntValue(1), new IntValue(2)))), Row.of(Value.NULL));

        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(written.bytes()))) {
            assertThat(book.getFirstSheet().getName()).isEqualTo("R&D");
            assertThat(book.getFirstSheet().read().stream().flatMap(row -> row.stream()))
                    .map(cell -> cell.getType() + " " + cell.getText())
                    .containsExactly("STRING v", "STRING =1+1", "NUMBER 999999999999999", "STRING 1000000000000000",
                            "NUMBER 1.50", "BOOLEAN true", "NUMBER 61", "STRING 1900-02-28", "STRING 1;2", "STRING ");
        }
    }

    @Test
    void noPartHoldsTheTimeOfWriting() throws IOException {
        byte[] book = TestOutput.of("type: xlsx", VALUE).write().bytes();

        List<Integer> years = new ArrayList<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(book))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                years.add(entry.getTimeLocal().getYear());
            }
        }
        assertThat(years).containsOnly(1980);
    }

    @Test
    void aRecordThatNoCellCanHoldLeavesNoTrace() {
        Row longest = Row.of(StringValue.of("é".repeat(32_767)));
        TestOutput output = TestOutput.of("type: xlsx", VALUE);

        Written written = output.write(Row.of(StringValue.of("x".repeat(32_768))), Row.of(MapValue.EMPTY), longest);

        assertThat(written.failures()).hasSize(2);
        assertThat(written.bytes()).isEqualTo(output.write(longest).bytes());
    }

    @Test
    void oneRowTooManyFailsTheJob() {
        assertThatThrownBy(() -> TestOutput.of("type: xlsx", VALUE)
                .write(Collections.nCopies(1_048_576, Row.of(Value.NULL))))
                .isInstanceOf(BadFile.class).hasMessageContaining("`split`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a/b", "'a", "abcdefghijklmnopqrstuvwxyz123456"})
    void refusesASheetNameThatExcelWould(String name) {
        assertThat(TestOutput.of("{type: xlsx, options: {sheet: \"" + name + "\"}}", VALUE).diagnostics())
                .singleElement().extracting(Diagnostic::message).asString().contains("`sheet`");
    }
}
