package dev.clinker.draft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.clinker.format.BadFile;
import dev.clinker.format.Compression;
import dev.clinker.format.parquet.Duck;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import dev.clinker.testing.Zips;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class TableDraftTest {
    @ParameterizedTest(name = "{0} and {1}")
    @CsvSource(delimiter = '|', textBlock = """
            12                   | -7                      | int               |
            12                   | ''                      | nullable(int)     |
            01234                | 56789                   | string            | leading zeros
            +447700900123        | +447700900124           | string            | a sign
            1e5                  | 2                       | string            | an exponent
            -0                   | 2                       | string            |
            12345678901234567890 | 2                       | string            | an id
            12.50                | 3                       | decimal           |
            0.125                | 1.5                     | decimal           |
            .5                   | 1.5                     | string            |
            ' 12'                | 3                       | string            |
            ' '                  | 3                       | string            |
            NA                   | 3                       | string            | null_values
            true                 | false                   | bool              |
            yes                  | no                      | string            | as a bool
            2031-04-03           | ''                      | nullable(date)    |
            2031-4-3             | 2031-04-03              | string            |
            2031-02-30           | 2031-04-03              | string            |
            13/04/2031           | 03/04/2031              | date              | "%d/%m/%Y"
            4/13/2031            | 4/3/2031                | date              | "%-m/%-d/%Y"
            03/04/2031           | 05/06/2031              | string            | "%d/%m/%Y" or "%m/%d/%Y"
            13/04/2031           | 04/13/2031              | string            |
            13/04/31             | 14/04/31                | string            |
            9 Mar 2031           | 19 Mar 2031             | date              |
            2031-04-03T08:05:00Z | 2031-04-03T09:00:00Z    | date_time         |
            2031-04-03 08:05:00  | 2031-04-03 08:05:00.250 | date_time         |
            2031-04-03T08:05:00+02:00 | 2031-04-03T08:05:00+00:00 | string     |
            ''                   | ''                      | nullable(string)  | no value
            """)
    void typesAColumnOnlyIfItIsWrittenBack(String first, String second, String type, String comment) {
        String sample = "id,value\n1," + first + "\n2," + second + "\n";
        Drafted drafted = Drafted.from(sample);

        assertThat(drafted.types()).containsExactly("int", type);
        assertThat(drafted.yaml()).contains(Objects.requireNonNullElse(comment, "whole sample, 2 records"));
        assertThat(drafted.result()).isEqualTo(sample);
    }

    static Stream<Arguments> asSaved() {
        return Stream.of(
                arguments("a\tb\n1\tx,y\n", "a\tb\n1\tx,y\n", "delimiter: \"\\t\""),
                arguments("a^b\n1^x\n", "a^b\n1^x\n", "delimiter: \"^\""),
                arguments("sep=|\r\na|b\r\n1|x;y\r\n", "a|b\n1|x;y\n", "delimiter: \"|\""),
                arguments("Stock, March\n\na,b,c\n1,2,3\n4,5,6\n", "a,b,c\n1,2,3\n4,5,6\n", "skip_rows: 2"),
                arguments("Stock;;\n;;\na;b;c\n1;2;3\n", "a;b;c\n1;2;3\n", "skip_rows: 2"),
                arguments("\"27 screens\na,b\n1,2\n", "a,b\n1,2\n", "skip_rows: 1"),
                arguments("1,bolt\n2,nut\n", "1,bolt\n2,nut\n", "has_header: false"),
                arguments("1,\n2,nut\n", "1,\n2,nut\n", "has_header: false"),
                arguments(",item\n0,bolt\n1,nut\n", "col_0,item\n0,bolt\n1,nut\n", "name: col_0, type: int"),
                arguments("a, \"b, c\"\n1, x\n", "a,\"b, c\"\n1,x\n", "name: \"b, c\""),
                arguments("a,b\n", "a,b\n", "0 records"),
                arguments("name\nAlma Example\nBo\n", "name\nAlma Example\nBo\n", "no delimiter"),
                arguments("price\n1,50\n2,25\n", "price\n1.50\n2.25\n", "decimal_separator"),
                arguments("a;b\n1.234,50;1.234\n0,5;2\n", "a;b\n1234.50;1234\n0.5;2\n", "name: b, type: int"),
                arguments("a;b\n1.200;x\n", "a;b\n1200;x\n", "CHECK: a guess from the semicolons"),
                arguments("a|b\n1,234|x\n", "a|b\n1,234|x\n", "numbers?"),
                arguments("a;b\n1 200,5;x\n(3,25);y\n", "a;b\n1200.5;x\n-3.25;y\n", "name: a, type: decimal"),
                arguments("a;b\n$4.00;x\n", "a;b\n$4.00;x\n", "without its currency sign"),
                arguments("a;b\n192.168.100.200;(1)\n", "a;b\n192.168.100.200;(1)\n", "name: b, type: string"),
                arguments("a;b\n03.04.2031;x\n", "a;b\n03.04.2031;x\n", "%d.%m.%Y"),
                arguments("Rapport;mars 2026\nnom;n\nBo;1\n", "nom;n\nBo;1\n", "skip_rows: 1"),
                arguments("Rapport;mars 2026\nnom;ville\nBo;Pau\n", "nom;ville\nBo;Pau\n", "skip_rows: 1"),
                arguments("Konto;4711;\nErstellt am:;01.03.2026;\na;b;c\nx;1;2\n", "a;b;c\nx;1;2\n", "skip_rows: 2"),
                arguments("Sales,North,Draft\na,b,c\nx,1,2\n", "a,b,c\nx,1,2\n", "skip_rows: 1"),
                arguments("a,b\nx,pending\ny,2\nz,3\n", "a,b\nx,pending\ny,2\nz,3\n", "name: b, type: string"),
                arguments("a,b\n,kg\nx,2\n", "a,b\nx,2\n", "skip_after_header: 1  # CHECK"),
                arguments("a,b\nx,2\ny,3\nTotal,5\nPage 1 of 1\n", "a,b\nx,2\ny,3\n", "skip_footer: 2  # CHECK"),
                arguments("a,b\nx,2\ny,3\n,5\n", "a,b\nx,2\ny,3\n", "skip_footer: 1  # CHECK"),
                arguments("a,b,c\n1,x,2\n2,y,3\nAnfangssaldo,,4\nEndsaldo,,9\n", "a,b,c\n1,x,2\n2,y,3\n",
                        "skip_footer: 2  # CHECK"),
                arguments("a,b,c\n1,x,2\n2,y,3\nnew,z,9\n", "a,b,c\n1,x,2\n2,y,3\nnew,z,9\n", "3 records"),
                arguments("a,b,c\n1,x,2\n2,y,3\nA3,,9\n", "a,b,c\n1,x,2\n2,y,3\nA3,,9\n", "3 records"),
                arguments("a,b\nx,2\nTotal Oil,3\n", "a,b\nx,2\nTotal Oil,3\n", "2 records"),
                arguments("a,b\n1,x,\n2,y,\n", "a,b\n1,x\n2,y\n", "2 records"),
                arguments("a,b,c\n1,x,y\n2,x,y\n3,x\n4\n", "a,b,c\n1,x,y\n2,x,y\n3,x,\n4,,\n", "short_rows: pad"),
                arguments("a,b\n1,x\n2,y,z\n3,x\n", "a,b\n1,x\n3,x\n", "CHECK: 1 record is rejected"),
                arguments("a,b\n\"1.234,50\",1.200\n", "a,b\n1234.50,1200\n", "thousands_separator"),
                arguments("a,b,a\n1,2,3\n", "a,b,a_2\n1,2,3\n", "name: a_2"),
                arguments("a,b\n1,\"27\\\"\"\n2,\"x\"\n", "a,b\n1,\"27\"\"\"\n2,x\n", "escape_char"),
                arguments("a,b\n1,\"open\n2,x\n", "a,b\n1,\"\"\"open\"\n2,x\n", "quote_char: \"\"  # CHECK"),
                arguments("a,b\n\"1,234.50\",\"1,2\"\n", "a,b\n1234.50,\"1,2\"\n", "thousands_separator"),
                arguments("007 Alma Example Jr  12.50\n008 Bo                3.00\n",
                        "007,Alma Example Jr,12.50\n008,Bo,3.00\n", "type: fixed_width"),
                arguments("ITEM   PRICE  QTY\nbolt    1,50  12\nnut    10,25  300\n",
                        "ITEM,PRICE,QTY\nbolt,1.50,12\nnut,10.25,300\n", "name: PRICE, type: decimal"));
    }

    @ParameterizedTest
    @MethodSource
    void asSaved(String sample, String result, String says) {
        Drafted drafted = Drafted.from(sample);

        assertThat(drafted.yaml()).contains(says);
        assertThat(drafted.result()).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b/"1,2",3/"open/ | quote
            ''                 | empty
            ' / /'             | empty
            """)
    void namesTheDefect(String lines, String cause) {
        assertThatThrownBy(() -> Drafted.from(lines.replace('/', '\n')))
                .isInstanceOf(BadFile.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-16, false", "UTF-16LE, true", "windows-1252, true"})
    void saysWhenTheCharsetIsAGuess(Charset charset, boolean guessed) {
        Drafted drafted = Drafted.from("town,fee\nMálaga,5 €\n".getBytes(charset));

        assertThat(drafted.yaml().contains("CHECK: a guess")).isEqualTo(guessed);
        assertThat(drafted.result()).isEqualTo("town,fee\nMálaga,5 €\n");
    }

    @Test
    void takesTheCallersWordForTheCharset() {
        Charset greek = Charset.forName("ISO-8859-7");
        Drafted drafted = Drafted.from("towns.csv", "town,n\nΑθήνα,1\n".getBytes(greek), greek);

        assertThat(drafted.yaml()).doesNotContain("CHECK");
        assertThat(drafted.result()).isEqualTo("town,n\nΑθήνα,1\n");
    }

    @ParameterizedTest
    @EnumSource
    void readsThroughCompression(Compression compression) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = compression.wrap(packed)) {
            out.write("a;b\n1;x\n".getBytes(UTF_8));
        }

        assertThat(Drafted.from(packed.toByteArray()).result()).isEqualTo("a;b\n1;x\n");
    }

    @Test
    void saysThatItReadOnlyTheStartOfALongFile() {
        assertThat(Drafted.from("a,b\n" + "1,2\n".repeat(10_000) + "ragged\n").yaml())
                .startsWith("# Drafted from the first 10000 records only");
    }

    @Test
    void namesStayInsideTheirScalarsAndComments() {
        String sample = """
                "a
                nodes: []",${HOME},$$,null,x}: #y,\\n,b\u2028c\u0085d
                1,2,3,4,5,6,7
                "N
                nodes: []",2,3,4,5,6,7
                """;
        Drafted drafted = Drafted.from("../a\nnodes: [].csv", sample.getBytes(UTF_8), null);

        assertThat(drafted.yaml().lines().filter(line -> line.startsWith("nodes"))).containsExactly("nodes:");
        assertThat(drafted.result()).isEqualTo(sample);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Umsätze März.csv | umsatze_marz
            export (1).csv   | export_1
            2031 ${x}.csv    | sample_2031_x
            ~tmp [1].csv     | tmp_1
            売上.csv          | sample
            """)
    void findsItsFileWhateverThatIsCalled(String file, String node) {
        Drafted drafted = Drafted.from(file, "a,b\n1,2\n".getBytes(UTF_8), null);

        assertThat(drafted.yaml()).contains("    name: " + node + "\n");
        assertThat(drafted.result()).isEqualTo("a,b\n1,2\n");
    }

    @Test
    void aZipGetsASourceForEachKindOfFile() {
        byte[] zip = Zips.of("jan.csv", "a,b\n1,2\n", "feb.csv", "a,b\n3,4.5\n", "rates.json", "{\"r\":1}",
                "logo (1).png", new byte[]{1, 0, 0, 2});

        Outcome outcome = Drafted.from("export.zip", zip, null).run();

        assertThat(outcome.text("feb_result")).isEqualTo("a,b\n3,4.5\n1,2\n");
        assertThat(outcome.text("rates_result")).isEqualTo("{\"r\":1}\n");
    }

    @Test
    void readsAWorkbook() {
        Drafted drafted = Drafted.from(converted("xlsx"));

        assertThat(drafted.types()).containsExactly("string", "decimal", "nullable(date)", "bool");
        assertThat(drafted.result()).isEqualTo("zip,fee,due,paid\n01234,12.25,2031-04-03,true\n5,3.75,,false\n");
    }

    @Test
    void readsParquet() {
        Drafted drafted = Drafted.from(converted("parquet"));

        assertThat(drafted.types()).containsExactly("nullable(string)", "nullable(decimal)", "nullable(date)",
                "nullable(bool)");
        assertThat(drafted.result()).isEqualTo("""
                {"zip":"01234","fee":12.25,"due":"2031-04-03","paid":true}
                {"zip":"5","fee":3.75,"due":null,"paid":false}
                """);
    }

    @Test
    void parquetColumnsHaveTheFootersTypes() {
        Drafted drafted = Drafted.from(Duck.write("""
                select '2031-04-03' code, null::int n, [1, 2] l, interval 1 day span, 'nan'::double x, 1.5::double y""",
                ""));

        assertThat(drafted.types()).containsExactly("string", "nullable(int)", "nullable(array)", "any", "float");
        assertThat(drafted.yaml()).contains("leaves out `span`");
        assertThat(drafted.result()).isEqualTo("""
                {"code":"2031-04-03","n":null,"l":[1,2],"x":"NaN","y":1.5}
                """);
    }

    private static byte[] converted(String format) {
        return Job.of("""
                pipeline: {name: convert}
                nodes:
                  - type: source
                    name: fees
                    config:
                      type: csv
                      schema: [{name: zip, type: string}, {name: fee, type: decimal},
                               {name: due, type: nullable(date)}, {name: paid, type: bool}]
                  - type: output
                    name: out
                    input: fees
                    config: {type: %s, schema: [{name: fee, type: decimal, scale: 2}]}
                """.formatted(format))
                .input("fees", "zip,fee,due,paid\n01234,12.25,2031-04-03,true\n5,3.75,,false\n")
                .run()
                .bytes("out");
    }
}
