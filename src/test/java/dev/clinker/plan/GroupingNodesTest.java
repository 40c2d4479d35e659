package dev.clinker.plan;

import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.FileText;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.testing.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the compiler refuses of sorts, windows, reshapes and culls, and what it says of those that it takes. */
class GroupingNodesTest {
    private static final String SOURCE = "- {type: source, name: a, config: {type: json, %s"
            + "schema: [{name: n, type: int}, {name: s, type: string}, {name: tags, type: array}]}}\n";
    private static final String RULE = "{name: r, drop_group_when: count(*) > 1}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            source    | sort_order: [n, {field: n}]                                   | duplicate-name | n
            source    | sort_order: [{field: n, null_order: drop}]                    | not-supported  | drop
            source    | sort_order: [m]                                               | unknown-column | m
            source    | on_unsorted: warn                                             | conflict       | on_unsorted
            output    | type: json, sort_order: [tags]                                | type-mismatch  | tags
            output    | type: json, sort_order: []                                    | invalid-value  | []
            output    | type: json, sort_order: [{field: n, order: up}]               | unknown-value  | up
            transform | cxl: emit v = $window.count, analytic_window: 7               | wrong-shape    | 7
            transform | cxl: '', analytic_window: {group_by: [n, n]}                  | duplicate-name | n
            transform | cxl: '', analytic_window: {group_by: [tags]}                  | type-mismatch  | tags
            transform | cxl: '', analytic_window: {group_by: [], source: b}           | not-supported  | b
            transform | cxl: '', analytic_window: {group_by: [], on: n}               | not-supported  | on
            reshape   | rules: [{name: r, when: n > 1}, {name: r, when: n > 2}]       | duplicate-name | r
            reshape   | rules: [{name: r, when: n}]                                   | type-mismatch  | n
            reshape   | rules: [{name: r, when: n > 1, mutate: {set: {m: n}}}]        | unknown-column | m
            reshape   | rules: [{name: r, when: n > 1, mutate: {set: {n: s}}}]        | type-mismatch  | s
            reshape   | rules: [{name: r, when: sum(n) > 1}]                          | misplaced-call | sum(n)
            cull      | removed_to: gone, rules: []                                   | invalid-value  | rules
            cull      | removed_to: x, rules: [RULE]                                  | invalid-name   | x
            cull      | removed_to: ' ', rules: [RULE]                                | invalid-name   | "' '"
            cull      | removed_to: gone, rules: [RULE, RULE]                         | duplicate-name | r
            cull      | removed_to: gone, rules: [{name: r, drop_group_when: sum(n)}] | type-mismatch  | sum(n)
            """)
    void blamesOnlyTheMistake(String type, String config, String code, String blamed) {
        String yaml = around(type, config);

        assertThat(Job.of(yaml).compile().diagnostics())
                .extracting(found -> found.code().id() + " " + new FileText(null, yaml).textAt(found.span()))
                .containsExactly(code + " " + blamed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            source    | sort_order: [n]                                      | BLOCKING  | on_unsorted: error
            source    | sort_order: [n], on_unsorted: error                  | STREAMING | out of the order `n`
            output    | type: json, sort_order: [s, {field: n, order: desc}] | BLOCKING  | by `s`, `n` descending
            transform | cxl: distinct                                        | BLOCKING  | first with each key
            transform | cxl: '', analytic_window: {group_by: [s], source: a} | BLOCKING  | grouped by `s`
            reshape   | order_by: [n], rules: []                             | BLOCKING  | in the order `n`
            cull      | removed_to: gone, rules: [RULE]                      | BLOCKING  | judged as a whole
            """)
    void explainsWhatWaitsAndWhy(String type, String config, Explanation.Mode mode, String note) {
        Explanation.Node node = explain(type, config);

        assertThat(node.mode()).isEqualTo(mode);
        assertThat(String.join("\n", node.notes())).contains(note);
    }

    @Test
    void aReshapedColumnAlsoComesFromWhatItsExpressionReads() {
        Explanation.Node node = explain("reshape",
                "rules: [{name: r, when: n > 1, mutate: {set: {n: s.try_int()}}}]");

        assertThat(node.columns().getFirst().toString()).contains("nullable(int)", "[a.n, a.s]");
    }

    private static Explanation.Node explain(String type, String config) {
        return Explanation.of(Job.of(around(type, config)).plan()).nodes().get(type.equals("source") ? 0 : 1);
    }

    private static String around(String type, String config) {
        return switch (type) {
            case "source" -> pipeline(SOURCE.formatted(config + ", "), node("output", "out", "a", "type: json"));
            case "output" -> pipeline(SOURCE.formatted(""), node(type, "x", "a", config));
            default -> pipeline(SOURCE.formatted(""),
                    node(type, "x", "a", (type.equals("transform") ? "" : "partition_by: [], ")
                            + config.replace("RULE", RULE)),
                    node("output", "out", "x", "type: json"));
        };
    }
}
