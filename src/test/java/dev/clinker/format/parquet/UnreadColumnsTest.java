package dev.clinker.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that read only {@code k}, of a file that also has {@code v}. */
class UnreadColumnsTest {

    private static Outcome run(String declaration, String node, byte[] file) {
        return Job.of("""
                pipeline: {name: unread}
                nodes:
                - {type: source, name: s, config: {type: parquet, schema: [{name: k, type: int}%s]}}
                - {type: transform, name: t, input: s, config: {cxl: '%s'}}
                - {type: aggregate, name: a, input: t, config: {group_by: [], cxl: emit total = sum(k)}}
                - {type: output, name: o, input: a, config: {type: csv}}
                """.formatted(declaration, node)).input("s", file).run();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            if(i = 4000, null, i)                              | int
            if(i = 4000, 'infinity'::date, date '2031-07-09')  | date
            if(i = 4000, 'nan'::double, 1)                     | float
            if(i = 4000, 18446744073709551615, 1)::ubigint     | int
            if(i = 4000, 0.125, 1)::decimal(9, 3)              | decimal, scale: 2
            if(i = 4000, '1e30', '1')::decimal(38, 0)          | decimal
            if(i = 4000, '', 'a')                              | string, required: true
            """)
    void areStillCheckedUnlessTheFooterProvesThem(String value, String type) {
        byte[] file = Duck.write("select 1 k, " + value + " v from range(5000) r(i)", ", row_group_size 2048");

        JobError error = run(", {name: v, type: " + type + "}", "filter true", file).error();

        assertThat(error.field()).isEqualTo("v");
        assertThat(error.row()).isEqualTo(4001);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", {name: v, type: string}"})
    void areNotDecoded(String declaration) {
        byte[] sound = Duck.write("select 1 k, 'text ' || i v from range(50) r(i)", ", compression uncompressed");
        byte[] damaged = new String(sound, ISO_8859_1).replace("\0\0text 20", "\0\177text 20").getBytes(ISO_8859_1);

        assertThat(run(declaration, "filter true", damaged).succeeded().text("o")).isEqualTo("total\n50\n");
        assertThat(run(declaration, "distinct", damaged).error().message()).contains("damaged");
    }
}
