package dev.clinker.format.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.Category;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text to column types, by way of a quoted CSV cell. */
class ConversionTest {
    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type: int                       |                          | 1200e-2             | 12
            type: int                       |                          | 1234.000            | 1234
            type: int                       | decimal_separator: .     | 12.000              | 12
            type: int                       |                          | 7.000000000000000000000000000000000 | 7
            type: int                       |                          | -9.223372036854775808e18 | -9223372036854775808
            type: int                       |                          | 0e999999999         | 0
            type: int                       | thousands_separator: ',' | -12,34,567          | -1234567
            type: int                       | thousands_separator: ’   | 1’000               | 1000
            type: float                     | decimal_separator: ','   | ,5e1                | 5.0
            type: decimal, scale: 2         |                          | 1.50000000000000000000000000000000 | "1.50"
            type: decimal, precision: 4, scale: 2 |                          | -99.9               | "-99.90"
            type: bool                      |                          | ~ oN ~              | true
            type: date                      |                          | 1 september 2031    | "2031-09-01"
            type: date                      |                          | 2000-02-29T00:00    | "2000-02-29"
            type: date, format: serial      |                          | 61                  | "1900-03-01"
            type: date_time, format: serial | decimal_separator: ','   | 48038,333333333     | "2031-07-09 08:00:00"
            type: date_time                 |                          | Jul 9, 2031 8:05+01 | "2031-07-09 07:05:00"
            type: nullable(int)             | null_values: ['-']       | ~ - ~               | null
            type: nullable(int), default: 3 | null_values: [NA]        | NA                  | 3
            type: 'null'                    |                          | ~~                  | null
            type: string, default: x        |                          | ~~                  | ""
            type: any, default: 5           |                          | ~~                  | 5
            type: decimal, default: 1.10    | decimal_separator: ','   | ~~                  | "1.10"
            type: date, format: '%d.%m.%Y', default: 2031-07-09 | | ~~ | "2031-07-09"
            type: date, format: '%d.%m.%Y', default: 09.07.2031 | | ~~ | "2031-07-09"
            type: int, required: true, default: 0 |                          | ~~                  | 0
            type: string, enum: [007, true] |                          | 007                 | "007"
            type: decimal, enum: [1.5, 2]   |                          | 1.50                | "1.50"
            type: any, enum: [1, 2]         |                          | 2                   | "2"
            type: nullable(int), enum: [1]  |                          | ~~                  | null
            type: string, trim: false       | trim: true               | ~ a ~               | " a "
            type: string, trim: true        |                          | ~ a ~               | "a"
            """)
    void reads(String column, String options, String cell, String expected) {
        assertThat(read(column, options, "", cell).cleanJson()).containsExactly("{\"v\":" + expected + "}");
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type: int                   |                          | 9223372036854775808 | beyond the range
            type: int                   |                          | 1e999999999999      | beyond the range
            type: int                   |                          | 1e-999999999        | beyond the range
            type: int                   |                          | -1.000              | `thousands_separator`
            type: int                   |                          | 1.234               | `thousands_separator`
            type: int                   |                          | ١٢                  | is not an int
            type: int                   | thousands_separator: ',' | ,123                | `thousands_separator`
            type: int                   | thousands_separator: ',' | 1,,234              | `thousands_separator`
            type: int                   | thousands_separator: ',' | 1,2345              | `thousands_separator`
            type: float                 | thousands_separator: ',' | 1.234,567           | `thousands_separator`
            type: float                 | decimal_separator: ','   | 1.5                 | `decimal_separator`
            type: float                 |                          | 1,234               | `thousands_separator`
            type: float                 |                          | 1e400               | beyond the range
            type: float                 |                          | 0x1F                | is not a float
            type: float                 |                          | 2f                  | is not a float
            type: float                 |                          | Infinity            | `null_values`
            type: int                   | null_values: [NA]        | NA                  | nullable
            type: decimal               |                          | 1e40                | beyond the range
            type: decimal, scale: 1     |                          | 0.25                | `scale` of 1
            type: decimal, precision: 3, scale: 2 |                | 10                  | `precision` of 3
            type: bool                  |                          | 2                   | is not a bool
            type: date                  |                          | 1900-02-29          | `format`
            type: date                  |                          | 31-07-09            | `format`
            type: date                  |                          | 2031-07/09          | `format`
            type: date                  |                          | 48038               | `serial`
            type: date                  |                          | 9 Juli 2031         | `format`
            type: date                  |                          | 2031-07-09 00:01    | `date_time`
            type: date                  |                          | 2031-07-09T00:00Z   | `date_time`
            type: date, format: serial  |                          | 48038.5             | `serial`
            type: date, format: '%d/%m/%Y' |                       | 2031-07-09          | `%d/%m/%Y`
            type: date_time             |                          | 2031-07-09T24:00:00 | `format`
            type: date_time             |                          | 9999-12-31T23:00-02 | `format`
            type: array                 |                          | [1]                 | `split_values`
            type: 'null'                |                          | x                   | is not null
            """)
    void refuses(String column, String options, String cell, String hint) {
        RecordFailure failure = onlyFailure(read(column, options, "", cell));

        assertThat(failure.message()).startsWith("line 2: column `v`: `" + cell + "` ").contains(hint);
        assertThat(failure.category()).isEqualTo(Category.TYPE_COERCION_FAILURE);
        assertThat(failure.field()).isEqualTo("v");
        assertThat(failure.value()).isEqualTo(StringValue.of(cell));
        assertThat(failure.span()).isNotNull();
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type: int                               | ~ ~ | TYPE_COERCION_FAILURE
            type: int, required: true               | ~~  | MISSING_REQUIRED_FIELD
            type: nullable(string), required: true  | ~~  | MISSING_REQUIRED_FIELD
            type: string, enum: [a]                 | A   | VALIDATION_FAILURE
            type: string, enum: [a]                 | ~~  | VALIDATION_FAILURE
            """)
    void givesEachFaultItsCategory(String column, String cell, Category category) {
        assertThat(onlyFailure(read(column, null, "", cell)).category()).isEqualTo(category);
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type: string              | delimiter: '::' | a::b:::c::      | ["a","b",":c",""]
            type: string              | escape: é       | aé;béé;éü       | ["a;bé","ü"]
            type: nullable(int)       |                 | 1;;3            | [1,null,3]
            type: int                 |                 | ~ ~             | []
            type: int, default: [4]   |                 | ~~              | [4]
            type: decimal             | json: true      | [0.10,"2",1e2]  | ["0.10","2","100"]
            type: any                 | json: true      | [{"a":[1]},2.5] | [{"a":[1]},2.5]
            """)
    void splitsValues(String column, String split, String cell, String expected) {
        Reading reading = read(column + ", multiple: true", null, splitValues(split), cell);

        assertThat(reading.cleanJson()).containsExactly("{\"v\":" + expected + "}");
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type: int                    |            | 1;;3 | `nullable(int)`
            type: int, enum: [1, 2]      |            | 1;3  | `enum`
            type: string, required: true |            | ~~   | `required`
            type: string                 | escape: ^  | a;b^ | `escape`
            type: int                    | json: true | 7    | not a JSON array
            type: int                    | json: true | [1,  | malformed JSON
            """)
    void refusesSplitValues(String column, String split, String cell, String hint) {
        Reading reading = read(column + ", multiple: true", null, splitValues(split), cell);

        assertThat(onlyFailure(reading).message()).contains("column `v`", hint);
    }

    @Test
    void triesThePipelinesDateFormatsBeforeTheStandard() {
        Reading reading = TestSource.of("{type: csv, schema: [{name: v, type: date}]}")
                .dateFormats("%Y-%d-%m")
                .read("v\n2031-03-04\n2031-03-25\n");

        assertThat(reading.cleanJson()).containsExactly("{\"v\":\"2031-04-03\"}", "{\"v\":\"2031-03-25\"}");
    }

    @Test
    void failsOnAMillionDigitsWithoutComputingThem() {
        Reading reading = read("type: int", null, "", "9".repeat(1_000_000) + ".0");

        assertThat(onlyFailure(reading).message()).contains("beyond the range").hasSizeLessThan(400);
    }

    private static String splitValues(String keys) {
        return "split_values: [{field: v" + (keys == null ? "" : ", " + keys) + "}]";
    }

    private static Reading read(String column, String options, String further, String cell) {
        String config = "type: csv\noptions: {" + (options == null ? "" : options) + "}\nschema: [{name: v, " + column
                + "}]\n" + further;
        return TestSource.of(config).read("v\n\"" + cell.replace("\"", "\"\"") + "\"\n");
    }

    private static RecordFailure onlyFailure(Reading reading) {
        assertThat(reading.rows()).isEmpty();
        assertThat(reading.failures()).hasSize(1);
        return reading.failures().getFirst();
    }
}
