package dev.clinker.cxl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.clinker.cxl.check.Scope;
import dev.clinker.record.Column;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    private final Workbench bench = new Workbench();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            qty * 2 + 1                                   | 7          | int
            qty * gap + 1                                 | null       | nullable(int)
            gap / 0                                       | null       | nullable(int)
            null + 1                                      | null       | null
            amount * 2 - 1                                | 24.00      | decimal
            qty % 2 * amount                              | 12.50      | decimal
            qty % 2 * weight                              | 0.5        | float
            extra.size * 2                                | 18         | nullable(numeric)
            extra.size * weight                           | 4.5        | nullable(float)
            tags[0] + "!"                                 | red!       | nullable(string)
            tags[0] + tags[1]                             | redtan     | any
            -extra.box.side                               | -2.5       | nullable(numeric)
            -2.abs()                                      | -2         | int
            7.abs()                                       | 7          | int
            amount > 12 and 13 > amount                   | true       | bool
            amount != gap                                 | true       | bool
            amount < gap                                  | null       | nullable(bool)
            tags[5] == "red"                              | false      | bool
            extra.size != "9"                             | true       | bool
            false < gift                                  | true       | bool
            not gift or not not gift and -qty * 2 < -5    | true       | bool
            gap ?? qty - 1 - 1 > 0 or false               | true       | any
            not qty == 3                                  | false      | bool
            gap > 1 or gift or 1 / 0 > 0                  | true       | nullable(bool)
            gap > 1 and gift and true                     | null       | nullable(bool)
            gap ?? null ?? 2.5                            | 2.5        | numeric
            qty ?? 1 / 0                                  | 3          | int
            if gift then qty else sku                     | 3          | any
            if not gift then 1                            | null       | nullable(int)
            if gift then if false then 1 else 2           | 2          | nullable(int)
            1 + if gift then 2 else 3 + 4                 | 3          | int
            if gift then 1 else 1 / 0                     | 1          | int
            match qty { 3.0 => "a" _ => "b" 3 => 1 }      | a          | string
            match qty { 1 => qty⏎(3) => qty⏎-3 => 0⏎_ => 9 } | 3        | int
            match tags { [] => tags⏎["red", "tan"] => 1⏎_ => 2 } | 1   | any
            match { gift => (qty⏎- 1) _ => 0 }            | 2          | int
            [x for x in tags if x > "s"]                  | [tan]      | array
            [qty for qty in [1, 2]] == [1, 2] and qty == 3 | true      | bool
            tags.map(it => [it, qty].map(it => it))[1]    | [tan, 3]   | any
            {if: 1, "a b": 2, [sku]: 3,}                  | {if: 1, a b: 2, AB-7: 3} | map
            {"\\@id": 1, id: 2}.keys()                    | [\\@id, id] | array
            extra.`size`                                  | 9          | any
            extra.none.deeper[0]                          | null       | any
            home.town.upper()                             | ELSEWHERE  | string
            `home.town`                                   | Elsewhere  | string
            orders.home.town                              | Elsewhere  | string
            orders.`Order ID` + `qty`                     | 44         | int
            "\\d\\\\\\n".length()                         | 4          | int
            qty # a comment                               | 3          | int
            $vars.limit + $vars.limit                     | 10         | int
            $source.row                                   | 104        | int
            $source.name + "/" + $source.path             | orders/july.csv | string
            $pipeline.name + $source.batch                | nightlyjob-7 | string
            now                                           | 2031-07-09 08:05:00 | date_time
            $doc.run.batch                                | B1         | any
            $doc.run.site                                 | null       | any
            """)
    void givesAValueOfItsStaticType(String cxl, String value, String type) {
        assertThat(bench.evaluate(cxl)).isEqualTo(value);
        assertThat(bench.expression(cxl).type()).hasToString(type);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1 + qty / 0 + 2                         | qty / 0                   | division by zero
            qty + 9223372036854775807 - qty         | qty + 9223372036854775807 | overflow
            gap + (1 / 0)                           | 1 / 0                     | division by zero
            gap > 1 and 1 / 0 > 0                   | 1 / 0                     | division by zero
            sku.lower().to_int() + 1                | sku.lower().to_int()      | ab-7
            if extra.size then 1                    | extra.size                | must be a bool
            gift and tags[0]                        | tags[0]                   | must be a bool
            -tags[0]                                | tags[0]                   | must be a number
            tags[0] * 2                             | tags[0] * 2               | red
            extra.box.side == amount                | extra.box.side == amount  | cannot compare
            extra.size < sku                        | extra.size < sku          | cannot compare
            tags[extra.box.side]                    | tags[extra.box.side]      | cannot index
            extra.size.x                            | extra.size.x              | cannot index
            [x for x in extra.none]                 | [x for x in extra.none]   | null
            tags.map(it => it / 2)                  | it / 2                    | red
            {[extra.size]: 1}                       | extra.size                | must be a string
            {["a"]: 1, a: 2}                        | a                         | twice
            {"@id": 1, ["\\@" + "id"]: 2}           | "\\@" + "id"              | twice
            {"\\#text": 1, ["#text"]: 2}            | "#text"                   | twice
            {["\\x"]: 1}                            | "\\x"                     | backslash
            sku.matches("(" + "a")                  | sku.matches("(" + "a")    | (a
            """)
    void failsTheRecordAtTheExpressionAtFault(String cxl, String blamed, String mention) {
        RecordFailure failure = catchThrowableOfType(RecordFailure.class, () -> bench.evaluate(cxl));

        assertThat(bench.textAt(failure.span())).isEqualTo(blamed);
        assertThat(failure.message()).contains(mention);
    }

    @Test
    void aConstantThatDebugsDoesSoEachTime() {
        Expression.Runner runner = bench.accepted(bench.expression("(1 + 2).debug() * 2")).runner(bench.job);

        runner.evaluate(Workbench.ORDER);
        runner.evaluate(Workbench.ORDER);

        assertThat(bench.job.traces).hasSize(2).allMatch(entry -> entry.contains("3"));
    }

    @Test
    void aConstantCostsARecordNothing() {
        bench.job.stepLimit = 10;

        assertThat(bench.evaluate("\"x\".repeat(100000).length() + qty")).isEqualTo("100003");
    }

    @Test
    void anAssignmentWidensAnIntAndRefusesAnotherKind() {
        Column amount = Workbench.ORDERS.column(1);
        Scope scope = Workbench.scope().build();
        Expression widened = bench.compiler.assignment(bench.text("extra.size"), scope, amount, bench.diagnostics);
        bench.compiler.assignment(bench.text("weight"), scope, amount, bench.diagnostics);

        assertThat(widened.runner(bench.job).evaluate(Workbench.ORDER)).isEqualTo(DecimalValue.of(9, 0));
        assertThat(bench.findings()).containsExactly("type-mismatch weight");
        assertThat(bench.words()).contains("`amount` must be a decimal, but this is a float");
    }

    @Test
    void aHeaderReadsAnOriginIfThereIsOneButNoColumn() {
        Scope scope = Workbench.scope().build();
        Expression header = bench.compiler.header(bench.text("$source.file"), scope, bench.diagnostics);
        bench.compiler.header(bench.text("qty + 1"), scope, bench.diagnostics);

        assertThat(header.runner(bench.job).evaluate(Workbench.ORDER)).hasToString("july.csv");
        assertThat(header.runner(bench.job).evaluate(Row.of())).isEqualTo(Value.NULL);
        assertThat(header.type()).isEqualTo(Type.STRING.orNull());
        assertThat(bench.findings()).containsExactly("unknown-column qty");
    }

    @Test
    void aCompositionsParameterIsAConstantOfItsType() {
        Scope scope = Workbench.scope().config(Map.of(
                "rate", new Scope.Constant(Type.FLOAT, new FloatValue(1.5)),
                "note", new Scope.Constant(Type.STRING, Value.NULL))).build();
        Program program = bench.accepted(bench.program("emit a = qty * $config.rate emit b = $config.note", scope));

        assertThat(Workbench.emitted(program, program.runner(bench.job).apply(Workbench.ORDER)))
                .isEqualTo("{a: 4.5, b: }");
        assertThat(program.output().columns().getLast().type()).isEqualTo(Type.STRING.orNull());
    }
}
