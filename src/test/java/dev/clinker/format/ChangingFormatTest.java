package dev.clinker.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.Column;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.Type;
import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole jobs, in which a node's {@code type} is all that differs between formats. */
class ChangingFormatTest {
    private static final String PIPELINE = """
            pipeline: {name: change}
            nodes:
              - type: source
                name: in
                config:
                  type: %s
                  schema:
                    - {name: id, type: int}
                    - {name: fee, type: decimal, scale: 2}
                    - {name: due, type: nullable(date)}
                    - {name: sizes, type: int, multiple: true}
                  split_values: [sizes]
              - {type: transform, name: next, input: in, config: {cxl: emit id = id + 1}}
              - {type: output, name: out, input: next, config: {type: %s}}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "parquet"})
    void csvComesBackFromAnotherFormatWithItsCarriedFields(String format) {
        byte[] other = Job.of(PIPELINE.formatted("csv", format)).memory(Job.TINY_MEMORY)
                .input("in", "id,fee,due,sizes,note\n1,12.50,2031-07-09,38;40,007\n5,-0.10,,,=1+1\n")
                .run().bytes("out");

        assertThat(Job.of(PIPELINE.formatted(format, "csv")).input("in", other).run().text("out"))
                .isEqualTo("id,fee,due,sizes,note\n3,12.50,2031-07-09,38;40,007\n7,-0.10,,,'=1+1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csv  | 7,1.24
            json | {"id":7,"fee":"1.24"}
            xml  | <id>7</id><fee>1.24</fee>
            """)
    void anOutputsSchemaStylesCarriedFieldsToo(String format, String expected) {
        byte[] parquet = TestOutput.of("type: parquet", Column.of("id", Type.INT), Column.of("fee", Type.DECIMAL))
                .write(Row.of(new IntValue(7), DecimalValue.of(1235, 3))).bytes();
        String pipeline = Nodes.pipeline(
                "- {type: source, name: in, config: {type: parquet, schema: [{name: id, type: int}]}}\n",
                Nodes.node("output", "out", "in",
                        "type: " + format + ", schema: [{name: fee, type: decimal, scale: 2}]"));

        assertThat(Job.of(pipeline).input("in", parquet).runAtAnyMemory().text("out")).contains(expected);
    }
}
