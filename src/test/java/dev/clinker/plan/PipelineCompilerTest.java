package dev.clinker.plan;

import static dev.clinker.plan.Mistakes.SOURCE;
import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.merge;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.plan.graph.Download;
import dev.clinker.plan.graph.ErrorHandling;
import dev.clinker.plan.graph.MergeNode;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.PlanNode;
import dev.clinker.record.Column;
import dev.clinker.record.Type;
import dev.clinker.testing.Job;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineCompilerTest {
    private static final String DECLARES_V = "declares: [{name: v, scope: record, type: int}], ";

    @Test
    void nodesInACycleOrWithATakenNameAreStillChecked() {
        String yaml = pipeline(SOURCE, transform("a", "b", "emit x = 1.shout()"), transform("b", "a", "emit y = 1"),
                transform("c", "s", "emit x = 1"), transform("c", "s", "emit x = idd"), csv("o", "c"), csv("o", "b"));
        assertThat(Mistakes.in(yaml)).containsExactly("cycle at b", "unknown-method at shout", "duplicate-name at c",
                "unknown-column at idd", "duplicate-name at o");
    }

    @Test
    void aCycleNamesItsOwnNodesAndNoneDownstream() {
        String yaml = pipeline(SOURCE, csv("o", "tail"), merge("tail", "c"), merge("a", "s", "c"), merge("b", "a"),
                merge("c", "b"));
        assertThat(Job.of(yaml).compile().diagnostics()).extracting(Diagnostic::message)
                .containsExactly("`a`, `b`, `c` read each other in a cycle");
    }

    @Test
    void aMistakeHidesNoIndependentOneDownstream() {
        String yaml = pipeline(Mistakes.source("colour: red"), transform("t", "s", "emit x = idd"),
                node("route", "r", "t", "conditions: {a: xx > 1}"),
                node("output", "o", "r.a", "type: csv, exclude: [y]"));
        assertThat(Mistakes.in(yaml)).map(found -> found.replaceAll("\\{.*", "{")).containsExactly(
                "unknown-key at colour", "unknown-column at idd", "missing-key at {", "unknown-column at xx",
                "unknown-column at y");
    }

    @Test
    void aDottedNameIsBlamedOnlyWhereItIsDeclared() {
        assertThat(Mistakes.in(pipeline(SOURCE, merge("a.b", "s"), csv("o", "a.b"))))
                .containsExactly("invalid-name at a.b");
    }

    @Test
    void aNodesNameCannotMakeItsDefaultPathAbsolute() {
        assertThat(Mistakes.in(pipeline(SOURCE, csv("/etc/o", "s")))).containsExactly("forbidden-path at /etc/o");
    }

    @Test
    void aFileForEachInputNeedsOneSource() {
        String output = node("output", "o", "m", "type: csv, path: '{source_path}'");
        assertThat(Mistakes.in(pipeline(numbers("a"), numbers("b"), merge("m", "a", "b"), output)))
                .containsExactly("conflict at '{source_path}'");
        assertThat(Job.of(pipeline(numbers("a"), merge("b", "a"), merge("m", "a", "b"), output)).plan().outputs())
                .extracting(OutputNode::perFileSource).containsExactly("a");
    }

    @Test
    void aScopedVariableIsSeenOnlyDownstreamAndDeclaredOnce() {
        String yaml = pipeline(SOURCE, node("transform", "w", "s", DECLARES_V + "cxl: emit $record.v = id"),
                transform("below", "w", "emit x = $record.v"), transform("beside", "s", "emit x = $record.v + 1"),
                node("transform", "again", "s", DECLARES_V + "cxl: emit x = 1"), csv("o", "below"));
        assertThat(Job.of(yaml).compile().diagnostics()).extracting(Diagnostic::code, Diagnostic::node)
                .containsExactly(tuple(Code.UNKNOWN_VARIABLE, "beside"), tuple(Code.DUPLICATE_NAME, "again"));
    }

    @Test
    void aMergeLinesColumnsUpByNameAndUnitesHiddenOnes() {
        String yaml = pipeline(SOURCE,
                "- {type: source, name: z, config: {type: csv, schema: [{name: city, type: string}, "
                        + "{name: id, type: decimal}]}}\n",
                node("transform", "w", "z", DECLARES_V + "cxl: emit $record.v = 1"), merge("m", "s", "w"),
                csv("o", "m"));
        MergeNode merge = (MergeNode) Job.of(yaml).plan().node("m");
        assertThat(merge.schema().visible()).containsExactly(Column.of("id", Type.NUMERIC),
                Column.of("city", Type.STRING));
        assertThat(merge.branches()).extracting(MergeNode.Branch::positions, MergeNode.Branch::aligned)
                .containsExactly(tuple(List.of(0, 1, -1), false), tuple(List.of(1, 0, 2), false));
    }

    @Test
    void warnsOfWhatIsUnreadOrWithoutEffect() {
        String yaml = pipeline(SOURCE, numbers("idle"), node("route", "r", "s", "conditions: {a: id > 1}, default: b"),
                node("transform", "t", "r.a", "cxl: emit x = 1, log: [{level: info, when: on_error, message: m}]"),
                node("output", "quiet", "t", "type: csv, mapping: [id], include_unmapped: true"));
        assertThat(Job.of(yaml).plan().warnings()).extracting(Diagnostic::message).containsExactly(
                "nothing reads `idle`, so its records are dropped",
                "nothing reads `r.b`, so its records are dropped",
                "`log` writes no events");
    }

    @Test
    void readsTheSettings() {
        String yaml = "pipeline: {name: test, memory: {limit: 64M}}\nnodes:\n" + SOURCE + csv("o", "s") + """
                error_handling:
                  strategy: best_effort
                  dlq: {path: ./bad.csv, max_rate: 0.1, min_records: 7, per_source: {s: {path: s.csv}}}
                """;
        CompiledPlan plan = Job.of(yaml).plan();
        ErrorHandling errors = plan.settings().errorHandling();
        assertThat(plan.settings().memoryLimit()).hasValue(64L << 20);
        assertThat(errors.strategy()).isEqualTo(ErrorHandling.Strategy.CONTINUE);
        assertThat(errors.rejects().maxRate().value()).isEqualTo(new BigDecimal("0.1"));
        assertThat(errors.perSource().get("s").minRecords()).isEqualTo(7);
        assertThat(plan.downloads()).extracting(Download::path).containsExactly("o.csv", "bad.csv", "s.csv");
    }

    @Test
    void readsOnlyTheUploadsThatItNames() {
        String yaml = pipeline("- {type: source, name: s, config: {type: csv, schema: defs/s.yaml}}\n",
                transform("t", "s", "use rates\n\n    emit x = id * rates.VAT"), csv("o", "t"));
        CompiledPlan plan = Job.of(yaml).input("files/s.yaml", "\uFEFF[{name: id, type: int}]")
                .input("files/rates.cxl", "let VAT = 2").input("files/other.cxl", new byte[]{(byte) 0xFF}).plan();
        assertThat(Stream.of("s.yaml", "rates.cxl", "other.cxl").filter(plan::usesFile))
                .containsExactly("s.yaml", "rates.cxl");
    }

    @Test
    void blamesTheUploadThatIsAtFault() {
        String yaml = pipeline("- {type: source, name: s, config: {type: csv, schema: s.yaml}}\n", csv("o", "s"));
        assertThat(Mistakes.in(Job.of(yaml).input("files/s.yaml", "[{name: id, type: nit}]").compile()))
                .containsExactly("unknown-value at nit");
        assertThat(Mistakes.in(Job.of(yaml).input("files/s.yaml", new byte[]{(byte) 0xFF}).compile()))
                .containsExactly("invalid-value at ");
        assertThat(Mistakes.in(Job.of(yaml).input("files/s.yaml", new byte[2 << 20]).compile()))
                .containsExactly("too-large at ");
        assertThat(Mistakes.in(Job.of(yaml).input("files/s.yaml", "[]").input("files/s.yaml", "[]").compile()))
                .containsExactly("duplicate-name at ");
    }

    @ParameterizedTest
    @CsvSource({"10, 9, 9, pipeline-size", "999, 1, 9, nodes", "999, 9, 3, nesting"})
    void aLimitNamesItsSetting(int size, int nodes, int nesting, String setting) {
        Compilation compilation = new PipelineCompiler(new PlanLimits(size, nodes, nesting))
                .compile(pipeline(SOURCE, csv("o", "s")), List.of());
        assertThat(compilation.diagnostics()).singleElement().extracting(found -> found.message() + found.help())
                .asString().contains("clinker.limits." + setting);
    }

    @Test
    void compilesTheLongestChainListedBackwards() {
        CompiledPlan plan = Job.of(pipeline(csv("o", "t998"), chain(998), numbers("t0"))).plan();
        assertThat(plan.nodes()).hasSize(1000).extracting(PlanNode::name).startsWith("t0", "t1").endsWith("o");
    }

    @Test
    void refusesASmallTextThatDescribesAHugePlan() {
        String columns = IntStream.range(0, 9000).mapToObj("{name: c%s, type: int}"::formatted)
                .collect(Collectors.joining(", "));
        String source = "- {type: source, name: t0, config: {type: csv, schema: [{name: n, type: int}, %s]}}\n"
                .formatted(columns);
        Compilation compilation = new PipelineCompiler(new PlanLimits(1 << 20, 50, 100))
                .compile(pipeline(source, chain(40), csv("o", "t40")), List.of());
        assertThat(compilation.diagnostics()).extracting(Diagnostic::code).containsExactly(Code.TOO_LARGE);
    }

    @Test
    void theJsonSchemaHasTheKeysOfEveryLevel() {
        assertThat(PipelineCompiler.jsonSchema().toString())
                .contains("per_source", "validations", "take_first", "delimiter", "oversize_group");
    }

    private static String chain(int length) {
        return IntStream.iterate(length, step -> step > 0, step -> step - 1)
                .mapToObj(step -> transform("t" + step, "t" + (step - 1), "emit n = n + 1"))
                .collect(Collectors.joining());
    }
}
