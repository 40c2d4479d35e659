package dev.clinker.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.testing.Job;
import dev.clinker.testing.Nodes;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The slips of someone who writes YAML by hand. Each gives one diagnostic, whose help has the fix. */
class NewcomerTest {
    private static final String PIPELINE = """
            pipeline:
              name: orders
            nodes:
              - type: source
                name: orders
                config:
                  type: csv
                  schema:
                    - {name: qty, type: int}
                    - {name: placed, type: date}
              - type: transform
                name: step
                input: orders
                config:
                  cxl: |
                    emit twice = qty * 2
              - type: output
                name: out
                input: step
                config:
                  type: csv
                  mapping: {n: twice}
            """;
    private static final String PROGRAM = "cxl: |\n        emit twice = qty * 2";

    static Stream<Arguments> slips() {
        return Stream.of(
                arguments("      cxl: |", "    cxl: |", "unknown-key at cxl", "under `config`"),
                arguments("      mapping:", "    mapping:", "unknown-key at mapping", "under `config`"),
                arguments("mapping: {n: twice}", "delimiter: ';'", "unknown-key at delimiter", "under `options`"),
                arguments("    input: orders\n    config:", "    config:\n      input: orders", "unknown-key at input",
                        "beside `config`"),
                arguments("nodes:", "  nodes:", "unknown-key at nodes", "beside `pipeline`"),
                arguments("nodes:", "vars: {v: {type: int}}\nnodes:", "unknown-key at vars", "under `pipeline`"),
                arguments("  - type: output", "    type: output", "duplicate-key at type", "put `- ` before it"),
                arguments("type: int}", "type:int}", "unknown-key at type:int", "space after the colon"),
                arguments("{name: qty, type: int}", "qty: int", "unknown-key at qty", "{name: id, type: int}"),
                arguments("{name: qty, type: int}", "qty", "wrong-shape at qty", "{name: id, type: int}"),
                arguments("- {name: qty, type: int}\n        - {name: placed, type: date}",
                        "qty: int\n        placed: date", "unknown-key at qty", "list the columns"),
                arguments("type: int}", "type: bigint}", "unknown-value at bigint", "`int`"),
                arguments("type: int}", "type: int, nullable: true}", "unknown-key at nullable", "nullable(int)"),
                arguments("type: transform", "type: filter", "unknown-value at filter", "`type: transform`"),
                arguments("input: step", "input: [step]", "wrong-shape at [step]", "one value"),
                arguments("nodes:", "error_handling: continue\nnodes:", "wrong-shape at continue", "`strategy`"),
                arguments(PROGRAM, "cxl: emit twice = placed < #2031-01-01#", "syntax at <", "in quotes"),
                arguments(PROGRAM, "cxl: >\n        # doubles\n        emit twice = qty * 2", "syntax at emit", "`|`"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("slips")
    void aSlipIsTheOnlyDiagnostic(String right, String wrong, String expected, String help) {
        Compilation compilation = Job.of(PIPELINE.replace(right, wrong)).compile();

        assertThat(Mistakes.in(compilation)).containsExactly(expected);
        assertThat(compilation.diagnostics()).singleElement()
                .satisfies(found -> assertThat(found.help()).contains(help));
    }

    @Test
    void aMisplacedKeyIsStillChecked() {
        String yaml = PIPELINE.replace("      cxl: |", "    cxl: |").replace("qty * 2", "qyt * 2");

        assertThat(Mistakes.in(yaml)).containsExactly("unknown-key at cxl", "unknown-column at qyt");
    }

    @Test
    void textThatIsFoldedIntoACommentDrawsAWarningUnlessItIsACommentToo() {
        String program = """
                cxl: >
                        emit twice = qty # one
                        # two
                        more words""";

        assertThat(Job.of(PIPELINE.replace(PROGRAM, program)).plan().warnings()).singleElement()
                .satisfies(warning -> assertThat(warning.span().line()).isEqualTo(18));
        assertThat(Job.of(PIPELINE.replace(PROGRAM, program.replace("more words", "* 2"))).compile().diagnostics())
                .extracting(Diagnostic::code).containsExactly(Code.SYNTAX);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            aggregate | s   | group_by: id, cxl: "emit n = id + cout(*)" | wrong-shape at id | unknown-method at cout
            combine   | [s] | where: a.id = b.id, cxl: emit n = a.id     | wrong-shape at [s] | syntax at =
            """)
    void aBrokenKeyHidesNoMistakeInTheCxlBesideIt(String type, String input, String config, String key, String cxl) {
        String yaml = Nodes.pipeline(Mistakes.SOURCE, Nodes.node(type, "t", input, config), Nodes.csv("o", "t"));

        assertThat(Mistakes.in(yaml)).containsExactly(key, cxl);
    }

    @Test
    void aBrokenCopyFromHidesNoMistakeInTheOverrides() {
        String config = "partition_by: [], rules: [{name: r, when: true, "
                + "synthesize: {copy_from: all, overrides: {id: idd}}}]";
        String yaml = Nodes.pipeline(Mistakes.SOURCE, Nodes.node("reshape", "t", "s", config), Nodes.csv("o", "t"));

        assertThat(Mistakes.in(yaml)).containsExactly("unknown-value at all", "unknown-column at idd");
    }

    @Test
    void aSplitWithNoLimitDrawsAWarning() {
        String yaml = PIPELINE.replace("mapping: {n: twice}", "split: {group_key: qty}");

        assertThat(Job.of(yaml).plan().warnings()).singleElement()
                .satisfies(warning -> assertThat(warning.help()).contains("`max_records: 1`"));
    }

    @Test
    void belowAnAggregateThereIsNoDocumentAndNoFile() {
        String yaml = Nodes.pipeline(
                "- {type: source, name: s, config: {type: hl7, schema: {generated: {}}}}\n",
                Nodes.node("aggregate", "all", "s", "group_by: [], cxl: emit n = count(*)"),
                Nodes.transform("t", "all", "emit a = $doc.transaction_set.f10 emit b = $source.file"),
                Nodes.csv("o", "t"));

        assertThat(Job.of(yaml).compile().diagnostics())
                .allSatisfy(found -> assertThat(found.help()).contains("before the aggregate"))
                .extracting(found -> found.code().id())
                .containsExactly("unknown-variable", "no-effect");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            7 / (n - 5)              | 0
            n * 9223372036854775807  | 5
            ["a", n][0] - n          | a
            ["a", n][0] < n          | a
            """)
    void aFailingOperatorNamesTheOffendingValue(String expression, String value) {
        String yaml = Nodes.pipeline(Nodes.numbers("s"), Nodes.transform("t", "s", "emit v = " + expression),
                Nodes.csv("o", "t"));

        assertThat(Job.of(yaml).input("s", "n\n5\n").run().error().value()).isEqualTo(value);
    }
}
