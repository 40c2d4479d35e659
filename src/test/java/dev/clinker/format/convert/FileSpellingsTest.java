package dev.clinker.format.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.DateValue;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file settles its own spellings. */
class FileSpellingsTest {
    private static final String COLUMNS = "{name: fee, type: decimal}, {name: n, type: int}, {name: due, type: date}";

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            decimal   => 1.200; 12,50; 1 000,25; 1'000         => 1200; 12.50; 1000.25; 1000
            decimal   => 1.200; 1,234; 1 000                   => 1.200; bad; 1000
            decimal   => 1.200; 3.400; 1,5                     => bad; bad; 1.5
            decimal   => 1,200; 3,400; 1.5                     => bad; bad; 1.5
            decimal   => 1,23,456.5; 1,234; 12,34,5            => 123456.5; 1234; bad
            decimal   => 0,125; 1,250; 1.2.3,4; 1.000 000,5    => 0.125; 1.250; bad; bad
            decimal   => ($4.00); $(5); -$6; 7 $-; −8; $ 9     => -4.00; -5; -6; -7; -8; 9
            decimal   => (-4); -4-; (4; 4%; $4$; - 4; $; ()    => bad; bad; bad; bad; bad; bad; bad; bad
            int       => 12,000; 5,000; 1,5                    => bad; bad; bad
            int       => 4.00638E+12; 4.5E+10; 4.006381333931E+12 => bad; 45000000000; 4006381333931
            float     => 1,5E3; 2.000                          => 1500; 2000
            date      => 03/04/2031; 25/12/2031; 1.2.2031      => 2031-04-03; 2031-12-25; 2031-02-01
            date      => 03-04-2031; 12-25-2031; 01.02.2031    => 2031-03-04; 2031-12-25; 2031-02-01
            date      => 03/04/2031; 04/04/2031; 31/02/2031            => bad; 2031-04-04; bad
            date      => 25.12.2031; 12.25.2031                => 2031-12-25; bad
            date      => 2031-07-09+14:00; 2031-07-09 UTC; 2031-07-09-0800 => 2031-07-09; 2031-07-09; bad
            date_time => 12/25/2031, 12:05 AM; 1/2/2031 1:05 pm GMT => 2031-12-25 00:05:00; 2031-01-02 13:05:00
            date_time => 2031-07-09 13:05 PM; 2031-07-09 8:05 +0200 => bad; 2031-07-09 06:05:00
            """)
    void aColumnIsReadAsItsValuesShow(String type, String texts, String expected) {
        Reading reading = column(type).read(file(texts));

        assertThat(reading.fatal()).isEmpty();
        assertThat(values(reading)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            date    => 25/12/2031; 1/2/2031; 12/25/2031 => `25/12/2031` on line 2 and `12/25/2031` on line 4
            decimal => 4; $4; 5 €                       => `$4` on line 3 and `5 €` on line 4
            """)
    void contradictionsMakeABadFile(String type, String texts, String named) {
        assertThat(column(type).read(file(texts)).fatal()).contains(named);
    }

    @Test
    void currenciesThatFirstTurnUpLateAreNotMixed() {
        String early = "1; ".repeat(Survey.RECORDS);

        assertThat(column("int").read(file(early + "$2; $3")).cleanJson()).endsWith("{\"v\":3}");
        assertThat(column("int").read(file(early + "$2; €3")).fatal()).contains("two currencies");
    }

    @Test
    void thePipelinesPatternsAreNotMixedWithTheOtherOrder() {
        Reading reading = column("date").dateFormats("%d/%m/%Y").read(file("03/04/2031; 12/25/2031"));

        assertThat(values(reading)).isEqualTo("2031-04-03; bad");
        assertThat(reading.failures().getFirst().message()).contains("date_formats");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            csv  => fee;n;due|2,5;1.200;03/04/2031|1;2;25/12/2031
            json => [{"fee":"2,5","n":"1.200","due":"03/04/2031"},|{"fee":1.0,"n":2,"due":"25/12/2031"}]
            xml  => <a><r><fee>2,5</fee><n>1.200</n><due>03/04/2031</due></r>\
            <r><fee>1</fee><n>2</n><due>25/12/2031</due></r></a>
            """)
    void everyTextFormatSettlesThemAndWarns(String format, String file) {
        String options = format.equals("xml") ? "options: {record_path: a/r}, " : "";

        Reading reading = TestSource.of("{type: " + format + ", " + options + "schema: [" + COLUMNS + "]}")
                .read(file.replace('|', '\n'));

        assertThat(reading.cleanJson()).hasSize(2).startsWith("{\"fee\":\"2.5\",\"n\":1200,\"due\":\"2031-04-03\"}");
        assertThat(reading.warnings()).hasSize(2);
    }

    @Test
    void soDoTheTypesOfAFixedWidthFileTogether() {
        Reading reading = TestSource.of("""
                type: fixed_width
                schema:
                  discriminator: {start: 0}
                  records:
                    - {id: a, tag: A, columns: [{name: n, type: int, start: 1, width: 5}]}
                    - {id: b, tag: B, columns: [{name: fee, type: decimal, start: 1, width: 5}]}
                """).read("A1.200\nB12,5-\n");

        assertThat(reading.cleanJson()).containsExactly("{\"record_type\":\"a\",\"n\":1200,\"fee\":null}",
                "{\"record_type\":\"b\",\"n\":null,\"fee\":\"-12.5\"}");
    }

    @Property(seed = "1", tries = 500)
    void rowsInAnySpellingReadBackTheSameOrAreRejected(@ForAll long seed) {
        Random random = new Random(seed);
        Habit habit = Habit.of(random);
        List<List<Value>> rows = Stream.generate(() -> row(random)).limit(random.nextInt(1, 8)).toList();
        byte[] file = rows.stream().map(habit::spell).collect(Collectors.joining("\n", "fee;n;due\n", "\n"))
                .getBytes(UTF_8);
        TestSource source = TestSource.of("{type: csv, schema: [" + COLUMNS + "]}");

        Reading reading = source.read(file);

        assertThat(reading.fatal()).isEmpty();
        assertThat(reading.rows().size() + reading.failures().size()).isEqualTo(rows.size());
        assertThat(reading.rows()).allSatisfy(
                row -> assertThat(List.of(row.values())).isEqualTo(rows.get((int) row.origin().row() - 1)));
        assertThat(source.readInChunks(file, 5).transcript()).isEqualTo(reading.transcript());
    }

    /** How one program writes numbers and dates. */
    private record Habit(char decimal, String grouping, String positive, String negative, String date) {
        static Habit of(Random random) {
            char decimal = random.nextBoolean() ? '.' : ',';
            String amount = oneOf(random, "%s", "$%s", "%s €", "£ %s");
            return new Habit(decimal, oneOf(random, "", decimal == '.' ? "," : ".", " ", "\u202F", "'", "’"), amount,
                    oneOf(random, "-%s", "(%s)", "%s-", "−%s").formatted(amount),
                    oneOf(random, "dd/MM/yyyy", "M/d/yyyy", "MM-dd-yyyy", "d.M.yyyy", "yyyy-MM-dd", "d MMM yyyy"));
        }

        String spell(List<Value> row) {
            LocalDate day = ((DateValue) row.get(2)).toLocalDate();
            return number(row.get(0)) + ";" + number(row.get(1)) + ";"
                    + DateTimeFormatter.ofPattern(date, Locale.US).format(day);
        }

        private String number(Value value) {
            String plain = ValueText.of(value);
            String whole = StringUtils.substringBefore(plain.replace("-", ""), '.');
            String fraction = plain.contains(".") ? decimal + StringUtils.substringAfter(plain, '.') : "";
            String digits = whole.replaceAll("(?<=\\d)(?=(\\d{3})+$)", grouping) + fraction;
            return (plain.startsWith("-") ? negative : positive).formatted(digits);
        }
    }

    /** A fee has a fraction, so that none is spelled as a whole number with one grouping point. */
    private static List<Value> row(Random random) {
        return List.of(DecimalValue.of(random.nextInt() >> random.nextInt(32), random.nextInt(1, 5)),
                new IntValue(random.nextInt() >> random.nextInt(32)), new DateValue(random.nextInt(30_000)));
    }

    private static String oneOf(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static TestSource column(String type) {
        return TestSource.of("{type: csv, options: {delimiter: '|'}, schema: [{name: v, type: " + type + "}]}");
    }

    private static String file(String texts) {
        return "v\n" + texts.replace("; ", "\n");
    }

    private static String values(Reading reading) {
        SortedMap<Long, String> records = new TreeMap<>();
        reading.rows().forEach(row -> records.put(row.origin().row(), ValueText.of(row.get(0))));
        reading.failures().forEach(failure -> records.put(failure.origin().row(), "bad"));
        return String.join("; ", records.values());
    }
}
