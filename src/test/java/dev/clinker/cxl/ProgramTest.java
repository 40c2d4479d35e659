package dev.clinker.cxl;

import static dev.clinker.cxl.Workbench.ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.clinker.cxl.check.Reads;
import dev.clinker.cxl.check.Scope;
import dev.clinker.cxl.check.ScopedVariable;
import dev.clinker.record.BoolValue;
import dev.clinker.record.Carried;
import dev.clinker.record.Category;
import dev.clinker.record.Column;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramTest {
    private static final ScopedVariable SCORE = new ScopedVariable(ScopedVariable.Lifetime.RECORD, "score", Kind.FLOAT,
            new FloatValue(0.5), "step");
    private static final ScopedVariable TOTAL = new ScopedVariable(ScopedVariable.Lifetime.PIPELINE, "total", Kind.INT,
            new IntValue(0), "step");
    private static final Scope DECLARING = Workbench.scope().variables(List.of(SCORE, TOTAL)).build();

    private final Workbench bench = new Workbench();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            emit each = 1 emit outer = each                              | {each: 1, outer: 1}
            emit a = 1 emit a = a + 1 let a = a * 5 emit b = a           | {a: 2, b: 10}
            let home = {town: "Here"} emit v = home.town                 | {v: Here}
            emit `a.b` = 1 emit v = a.b                                  | {a.b: 1, v: 1}
            emit `a``b` = 1                                              | {a`b: 1}
            emit each t in [5] { emit a = t } emit b = 1 emit each u in [9] {} | {a: 5, b: } {a: , b: 1}
            emit each t in [1] { emit qty = 0 } emit each u in [1] {}    | {qty: 0} {qty: 3}
            emit a = 1 emit each t in [5, 6] { emit a = a + t }          | {a: 6} {a: 7}
            emit each t in [[], [7]] { emit each u in t outer { emit v = u } } | {v: } {v: 7}
            emit each t in tags { emit v = t } filter qty > 5            | ~~
            emit each t in extra.none { emit v = t }                     | ~~
            """)
    void makesRecords(String cxl, String records) {
        assertThat(bench.run(cxl)).isEqualTo(records);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            trace sku                                  | trace: AB-7
            trace warn qty + 1                         | warn: 4
            trace info if gift "a"                     | info: a
            trace error if gift then "a"               | error: a
            trace if gap > 1 then 1 / 0                | ~~
            trace if not gift then "a" else "b"        | trace: b
            let info = 2 trace info                    | trace: 2
            let info = 2 trace info * 2                | trace: 4
            """)
    void traces(String cxl, String entries) {
        bench.run(cxl);

        assertThat(String.join(" ", bench.job.traces)).isEqualTo(entries);
    }

    @Test
    void describesWhatItReadsAndLeaves() {
        Program program = bench.accepted(bench.program("""
                filter gift
                let net = amount * qty
                emit due = net + 1
                emit sku = $doc.run.batch
                emit each tag in tags { emit label = tag.upper() + home.town }
                emit each n in [1] { emit qty = weight }
                """));

        assertThat(program.emitted()).containsExactly("due", "sku", "label", "qty");
        assertThat(program.output().columns())
                .startsWith(Column.of("qty", Type.NUMERIC))
                .endsWith(Column.of("due", Type.DECIMAL), Column.of("label", Type.STRING.orNull()));
        assertThat(program.lineageOf("due")).containsExactly("qty", "amount");
        assertThat(program.lineageOf("sku")).isEmpty();
        assertThat(program.lineageOf("label")).containsExactly("tags", "home.town");
        assertThat(program.lineageOf("qty")).containsExactly("qty", "weight");
        assertThat(program.lineageOf("gift")).containsExactly("gift");
        assertThat(program.reads()).isEqualTo(
                new Reads(List.of("qty", "amount", "weight", "gift", "tags", "home.town"), List.of(), List.of("run"),
                        false));
        assertThat(program.fansOut()).isTrue();
        assertThat(program.writesPipeline()).isFalse();
    }

    @Test
    void hiddenColumnsCarriedFieldsAndOriginPassThroughUnseen() {
        Schema input = Schema.of(Column.hidden("$time", Type.INT), Column.of("n", Type.INT));
        Program program = bench.accepted(bench.program("distinct emit m = n", Scope.builder("step", input).build()));
        Program.Runner runner = program.runner(bench.job);
        Carried carried = new Carried(List.of("m"), new Value[]{BoolValue.TRUE});

        Row out = runner.apply(new Row(new Value[]{new IntValue(8), new IntValue(1)}, carried, ORDER.origin()));

        assertThat(out.values()).containsExactly(new IntValue(8), new IntValue(1), new IntValue(1));
        assertThat(out.carried()).isSameAs(carried);
        assertThat(out.origin()).isSameAs(ORDER.origin());
        assertThat(runner.apply(new Row(new Value[]{new IntValue(9), new IntValue(1)}, carried, Origin.NONE))).isNull();
    }

    @Test
    void aRecordThatFailsGivesNothingAndNamesItsFieldAndValue() {
        Program.Runner runner = bench.accepted(bench.program("emit each t in [\"1\", sku] { emit n = t.to_int() }"))
                .runner(bench.job);
        List<Row> out = new ArrayList<>();

        RecordFailure failure = catchThrowableOfType(RecordFailure.class, () -> runner.run(ORDER, out::add));

        assertThat(out).isEmpty();
        assertThat(failure.field()).isEqualTo("n");
        assertThat(failure.value()).hasToString("AB-7");

        Value[] mended = ORDER.values().clone();
        mended[Workbench.ORDERS.indexOf("sku")] = StringValue.of("2");
        runner.run(ORDER.withValues(mended), out::add);
        assertThat(out).hasSize(2);
    }

    @Test
    void maxExpansionCountsOverAllBlocks() {
        Program program = bench.accepted(bench.program("emit each a in tags {} emit each b in tags {}"));
        List<Row> out = new ArrayList<>();

        program.runner(bench.job, 4).run(ORDER, out::add);
        RecordFailure failure = catchThrowableOfType(RecordFailure.class,
                () -> program.runner(bench.job, 3).run(ORDER, out::add));

        assertThat(out).hasSize(4);
        assertThat(failure.category()).isEqualTo(Category.EXPANSION_LIMIT_EXCEEDED);
        assertThat(bench.textAt(failure.span())).isEqualTo("emit each b in tags");
    }

    @Test
    void aRecordVariableTravelsInAHiddenColumn() {
        Program writer = bench.accepted(bench.program(
                "emit before = $record.score emit $record.score = qty emit after = $record.score", DECLARING));
        Scope.Builder below = Scope.builder("next", writer.output()).variables(List.of(SCORE));
        Expression reader = bench.compiler.expression(bench.text("$record.score"), below.build(), bench.diagnostics);

        Row out = writer.runner(bench.job).apply(ORDER);

        assertThat(Workbench.emitted(writer, out)).isEqualTo("{before: 0.5, after: 3}");
        assertThat(writer.output().names()).hasSize(Workbench.ORDERS.size() + 2);
        assertThat(reader.runner(bench.job).evaluate(out)).isEqualTo(new FloatValue(3));
        assertThat(reader.reads().variables()).containsExactly(SCORE);

        bench.program("emit $record.score = 1.0", below.build());
        assertThat(bench.findings()).containsExactly("unknown-variable $record.score");
    }

    @Test
    void aPipelineVariableKeepsOnlyTheWritesOfRecordsThatDoNotFail() {
        Program adding = bench.accepted(bench.program(
                "emit each t in tags { emit $pipeline.total = $pipeline.total + qty }", DECLARING));
        Program failing = bench.accepted(bench.program("emit $pipeline.total = -1 emit v = qty / 0", DECLARING));

        adding.runner(bench.job).run(ORDER, row -> {});
        adding.runner(bench.job).run(ORDER, row -> {});
        assertThatThrownBy(() -> failing.runner(bench.job).apply(ORDER)).isInstanceOf(RecordFailure.class);

        assertThat(adding.writesPipeline()).isTrue();
        assertThat(bench.job.cells.get(TOTAL)).hasValue(new IntValue(12));
    }

    @Test
    void aVariableTakesOnlyItsOwnType() {
        bench.program("emit $pipeline.total = weight", DECLARING);

        assertThat(bench.findings()).containsExactly("type-mismatch weight");
    }
}
