package dev.clinker.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.RecordFailure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4Factory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetReadingTest {
    private static final String ORDERS = """
            select 1 id, {town: 'Porto', zip: 4000} home, [{sku: 'a', n: 2}, {sku: 'b', n: null}] lines
            union all select 2, null, [] order by id""";
    private static final byte[] SMALL = Duck.write(
            "select i id, 'x' || i % 3 s, [i, null] l, 'y' || i t, i / 7 f, i % 2 = 0 b from range(40) r(i)",
            ", compression uncompressed, parquet_version v2");

    private static TestSource source(String rest) {
        return TestSource.of("{type: parquet, schema: " + rest + "}");
    }

    private static Reading readValue(String sql, String type) {
        String declared = type.equals("undeclared") ? "" : ", {name: v, type: " + type + "}";
        return source("[{name: id, type: int}" + declared + "]").read(Duck.write("select 1 id, " + sql + " v", ""));
    }

    @ParameterizedTest(name = "{0} as {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            (-7)::tinyint                          | int        | -7
            4294967295::uinteger                   | int        | 4294967295
            18446744073709551615::ubigint          | decimal    | "18446744073709551615"
            0.1::float                             | float      | 0.1
            12.0::double                           | int        | 12
            12.50::decimal(9, 2)                   | undeclared | "12.50"
            (-12.5)::decimal(18, 3)                | string     | "-12.500"
            123456789012.5::decimal(38, 18)        | decimal    | "123456789012.5"
            '1e30'::decimal(38, 0)                 | any        | "1000000000000000000000000000000"
            'b'::enum('a', 'b')                    | string     | "b"
            'hé'::varchar                          | any        | "hé"
            '\\xFF'::blob                          | undeclared | "/w=="
            'nan'::double                          | string     | "NaN"
            '-inf'::float                          | undeclared | "-Infinity"
            12.5::decimal(4, 1)                    | decimal, scale: 3 | "12.500"
            (-1)::decimal(38, 2)                   | decimal    | "-1.00"
            9223372036854775808::decimal(38, 0)    | decimal    | "9223372036854775808"
            ' a '                                  | string, trim: true | "a"
            null::int                              | int, default: 4 | 4
            'ab'::blob                             | string     | "ab"
            'f81d4fae-7dec-11d0-a765-00a0c91e6bf6'::uuid | string | "f81d4fae-7dec-11d0-a765-00a0c91e6bf6"
            '{"a": 1}'::json                       | string     | "{\\"a\\": 1}"
            '{"a": 1}'::json                       | map        | {"a":1}
            date '1969-12-31'                      | date, format: '%d/%m/%Y' | "1969-12-31"
            timestamp_ms '1969-12-31 23:59:59.5'   | date_time  | "1969-12-31 23:59:59.500"
            timestamp_ns '2031-07-09 08:05:00.123456789' | undeclared | "2031-07-09T08:05:00.123456789"
            timestamptz '2031-07-09 08:05:00+02'   | date_time  | "2031-07-09 06:05:00"
            time '08:05:00'                        | string     | "08:05:00"
            [[1, null], [], null]                  | array      | [[1,null],[],null]
            null::int[]                            | int, multiple: true | []
            map {'a': [1], 'b': null}              | map        | {"a":[1],"b":null}
            map {1: {x: 2}}                        | undeclared | {"1":{"x":2}}
            {a: {b: null::int}, c: 2}              | map        | {"a":{"b":null},"c":2}
            """)
    void readsAValue(String sql, String type, String expected) {
        assertThat(readValue(sql, type).cleanJson()).containsExactly("{\"id\":1,\"v\":" + expected + "}");
    }

    @ParameterizedTest(name = "{0} as {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'nan'::double                 | float      | NaN
            '\\xFF'::blob                 | int        | not UTF-8
            'infinity'::date              | date       | out of range
            interval 1 day                | any        | on_unmapped
            18446744073709551615::ubigint | int        | 18446744073709551615
            null::int                     | int        | nullable(int)
            ''                            | string, required: true | required
            'c'                           | string, enum: [a, b] | `c`
            [1]                           | int        | multiple
            """)
    void rejectsAValue(String sql, String type, String message) {
        assertThat(readValue(sql, type).failures()).singleElement().extracting(RecordFailure::message).asString()
                .contains("`v`", message);
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, v1", "snappy, v1", "gzip, v1", "zstd, v1", "lz4_raw, v1", "brotli, v1",
            "snappy, v2", "zstd, v2"})
    void readsEveryCodecAndEncoding(String codec, String version) {
        byte[] file = Duck.write("""
                select i id, 'name ' || i s, if(i % 7 = 0, null, 'kind ' || i % 5) k, i / 4 f, i % 3 = 0 b,
                range(i % 4) l from range(5000) r(i)""",
                ", row_group_size 2048, compression " + codec + ", parquet_version " + version);

        List<String> expected = IntStream.range(0, 5000).mapToObj(i -> "{\"id\":" + i + ",\"s\":\"name " + i
                + "\",\"k\":" + (i % 7 == 0 ? "null" : "\"kind " + i % 5 + "\"") + ",\"f\":" + i / 4.0 + ",\"b\":"
                + (i % 3 == 0) + ",\"l\":" + List.of("[]", "[0]", "[0,1]", "[0,1,2]").get(i % 4) + "}").toList();
        assertThat(source("[{name: id, type: int}]").read(file).cleanJson()).isEqualTo(expected);
        assertThat(source("[{name: id, type: int}]").readInChunks(file, 100_000).cleanJson()).isEqualTo(expected);
    }

    @Test
    void readsLz4InHadoopsFramesAndWithout() throws IOException {
        byte[] half = "lz4 lz4 lz4 lz4 lz4 lz4 ".getBytes(UTF_8);
        byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(half);
        ByteBuffer framed = ByteBuffer.allocate(2 * (8 + block.length));
        for (int i = 0; i < 2; i++) {
            framed.putInt(half.length).putInt(block.length).put(block);
        }
        ByteBuffer twice = ByteBuffer.allocate(2 * half.length);
        ByteBuffer once = ByteBuffer.allocate(half.length);

        Codecs.expand(CompressionCodec.LZ4, framed.flip(), twice);
        Codecs.expand(CompressionCodec.LZ4, ByteBuffer.wrap(block), once);

        assertThat(twice.array()).isEqualTo(ArrayUtils.addAll(half, half));
        assertThat(once.array()).isEqualTo(half);
    }

    @Test
    void aDictionaryTakesLittleMoreMemoryThanItsPage() {
        byte[] file = Duck.write("select 'key ' || i % 20000 a, a b, a c, a d from range(100000) r(i)",
                ", dictionary_size_limit 50000");

        Reading reading = source("[{name: d, type: string}]").memory(3 << 20).readInChunks(file, 50_000);

        assertThat(reading.fatal()).isEmpty();
        assertThat(reading.rows()).hasSize(100_000);
        assertThat(reading.rows().getLast().get(0)).hasToString("key 19999");
    }

    @ParameterizedTest
    @CsvSource({"v1", "v2"})
    void pagesThatDoNotFitTogetherAreReadInExcerpts(String version) {
        String columns = IntStream.range(0, 8).mapToObj(n -> """
                'key ' || (i * %1$s) %% 3000 d%1$s, if(i %% 5 = 0, null, 'text ' || i) s%1$s, i * %1$s n%1$s,
                (i / 8)::decimal(30, 3) m%1$s, range(i %% 3) l%1$s""".formatted(n + 1)).collect(joining(", "));
        byte[] file = Duck.write("select " + columns + " from range(9000) r(i)",
                ", dictionary_size_limit 4000, parquet_version " + version);
        TestSource source = source("[{name: n1, type: int}]");

        List<String> inAmpleMemory = source.read(file).cleanJson();

        assertThat(source.memory(1 << 20).readInChunks(file, 20_000).cleanJson()).hasSize(9000)
                .isEqualTo(inAmpleMemory);
    }

    @Test
    void aRecordOfTooMuchTextNamesTheLimit() {
        byte[] file = Duck.write("select repeat('x', 600) a, a b", "");

        assertThat(source("[{name: a, type: string}]").recordSize(1000).read(file).fatal()).contains("record-size");
        assertThat(source("[{name: a, type: string}]").recordSize(1200).read(file).rows()).hasSize(1);
    }

    @Test
    void structsFlattenToTheSameFieldsInEveryRecord() {
        Reading reading = source("[{name: town, source_name: home.town, type: any}, "
                + "{name: n, type: int, default: 0, optional: true}]")
                .read(Duck.write("select home from (" + ORDERS + ")", ""));

        assertThat(reading.cleanJson()).containsExactly("{\"town\":\"Porto\",\"n\":0,\"home.zip\":4000}",
                "{\"town\":null,\"n\":0,\"home.zip\":null}");
    }

    @Test
    void splitsAListToRows() {
        Reading reading = source("[{name: id, type: int}, {name: sku, type: string}, {name: at, type: int}], "
                + "on_unmapped: drop, split_to_rows: [{field: lines, position_column: at}]")
                .read(Duck.write(ORDERS, ""));

        assertThat(reading.cleanJson()).containsExactly("{\"id\":1,\"sku\":\"a\",\"at\":1}",
                "{\"id\":1,\"sku\":\"b\",\"at\":2}", "{\"id\":2,\"sku\":null,\"at\":null}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{name: ID, type: nullable(int)}]               | no column `ID`, but `id`
            [{name: ID, type: any, optional: true}]         | no column `ID`, but `id`
            [{name: sk, type: any}], split_to_rows: [lines] | no column `sk`
            [{name: id, type: int}], on_unmapped: reject    | `home.town`
            """)
    void columnsMatchExactly(String schema, String message) {
        assertThat(source(schema).read(Duck.write(ORDERS, "")).fatal()).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"'', empty", "6964, `csv`", "504b0304, xlsx", "50415231, cut off", "5041524500, encrypted",
            "504152311500ffffff7f50415231, cut off", "50415231150229fcffffffff070900000050415231, cut off"})
    void namesWhatWasSentInstead(String hex, String message) {
        assertThat(source("[{name: id, type: int}]").read(HexFormat.of().parseHex(hex)).fatal()).contains(message);
    }

    @Test
    void aDeeplyNestedFooterIsABadFile() {
        byte[] structs = new byte[100_000];
        Arrays.fill(structs, (byte) 0xFC);

        assertThat(source("[{name: id, type: int}]").read(file(new byte[0], structs)).fatal()).contains("damaged");
    }

    @ParameterizedTest
    @CsvSource({"10000000, job-memory", "2000000000, upload-size"})
    void aPageIsChargedBeforeItIsExpanded(int claimed, String limit) throws IOException {
        byte[] honest = Duck.write("select 1 id", "");
        ByteArrayInputStream in = new ByteArrayInputStream(honest, 4, honest.length);
        PageHeader header = Util.readPageHeader(in).setUncompressed_page_size(claimed);
        in.skipNBytes(header.getCompressed_page_size());
        FileMetaData footer = Util.readFileMetaData(in);
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        Util.writePageHeader(header.setCompressed_page_size(0), page);
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, tail);

        Reading reading = source("[{name: id, type: int}]").memory(1 << 20)
                .read(file(page.toByteArray(), tail.toByteArray()));

        assertThat(reading.fatal()).contains(limit);
    }

    @Test
    void aRecordOfTooManyValuesNamesTheLimit() {
        byte[] file = Duck.write("select 1 id, range(20000) l", "");

        assertThat(source("[{name: id, type: int}]").recordSize(1000).read(file).fatal()).contains("record-size");
        assertThat(source("[{name: id, type: int}], on_unmapped: drop").recordSize(1000).read(file).cleanJson())
                .hasSize(1);
    }

    /** DuckDB writes no checksums, so a changed value may pass; but nothing else may be thrown. */
    @Property(seed = "10", tries = 1500)
    void damageIsNeverTheServersFault(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] file = SMALL.clone();
        random.ints(1 + random.nextInt(3), 0, file.length).forEach(at -> file[at] = (byte) random.nextInt());

        Reading reading = source("[{name: id, type: int}]").memory(1 << 20).read(file);

        assertThat(reading.fatal()).matches("(?s)|the .+");
        assertThat(reading.rows()).hasSizeLessThanOrEqualTo(40);
    }

    private static byte[] file(byte[] pages, byte[] footer) {
        byte[] magic = "PAR1".getBytes(UTF_8);
        return ByteBuffer.allocate(pages.length + footer.length + 12).order(ByteOrder.LITTLE_ENDIAN)
                .put(magic).put(pages).put(footer).putInt(footer.length).put(magic).array();
    }
}
