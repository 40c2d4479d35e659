package dev.clinker.plan;

import static dev.clinker.plan.Mistakes.SOURCE;
import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.pipeline;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.testing.Nodes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake gives exactly one error, although the nodes downstream rely on the node that has it. */
class OneMistakeTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            vars: {v: {type: int, default: "5"}}                 | invalid-value at "5"
            vars: {v: {type: date, default: 2031-02-29}}         | invalid-value at 2031-02-29
            vars: {v: {type: bool, default: null}}               | invalid-value at null
            vars: {v: {type: numeric}}                           | unknown-value at numeric
            vars: {v: int}                                       | wrong-shape at int
            vars: [v]                                            | wrong-shape at [v]
            varz: {v: {type: int}}                               | unknown-key at varz
            vars: {v: {type: int}}, memory: {limit: 12 parsecs}  | wrong-shape at 12 parsecs
            vars: {v: {type: int}}, memory: {limit: 9999999999G} | invalid-value at 9999999999G
            vars: {v: {type: int}}, batch_size: 0                | invalid-value at 0
            vars: {v: {type: int}}, rules_path: ../rules         | forbidden-path at ../rules
            vars: {v: {type: int}}, date_formats: ["%Q"]         | invalid-value at "%Q"
            vars: {v: {type: int}}, date_locale: fr              | not-supported at date_locale
            """)
    void inTheHeader(String keys, String expected) {
        String yaml = "pipeline: {name: test, " + keys + "}\nnodes:\n" + SOURCE
                + transform("t", "s", "emit x = $vars.v") + csv("o", "t");
        assertThat(Mistakes.in(yaml)).containsExactly(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            path: ~/a.csv                         | forbidden-path at ~/a.csv
            path: "C:a.csv"                       | forbidden-path at "C:a.csv"
            path: "s3://b/a.csv"                  | forbidden-path at "s3://b/a.csv"
            path: a\\..\\b.csv                    | forbidden-path at a\\..\\b.csv
            path: .//etc/a.csv                    | forbidden-path at .//etc/a.csv
            path: ""                              | forbidden-path at ""
            paths: [a.csv, "b\\0.csv"]            | forbidden-path at "b\\0.csv"
            paths: []                             | invalid-value at []
            glob: "a[.csv"                        | invalid-value at "a[.csv"
            glob: "[z-a].csv"                     | invalid-value at "[z-a].csv"
            regex: "(a"                           | invalid-value at "(a"
            regex: "((a{999}){999}){999}"         | invalid-value at "((a{999}){999}){999}"
            path: a.csv, regex: a                 | conflict at regex
            exclude: [/tmp/x]                     | forbidden-path at /tmp/x
            min_size: 2KB, max_size: 1999         | conflict at max_size
            min_size: -1KB                        | invalid-value at -1KB
            files: {take_first: 1, take_last: 1}  | conflict at take_last
            files: {sort_by: modified}            | not-supported at modified
            transport: rest                       | not-supported at rest
            transport: {kind: rest, url: x}       | not-supported at rest
            array_paths: []                       | not-supported at array_paths
            options: {delimitr: ";"}              | unknown-key at delimitr
            """)
    void inASource(String keys, String expected) {
        String yaml = pipeline(Mistakes.source(keys), transform("t", "s", "emit x = id"), csv("o", "t"));
        assertThat(Mistakes.in(yaml)).containsExactly(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            cxl: emit x = idd                                                 | unknown-column at idd
            cxl: emit y = ^ emit x = 1                                        | syntax at ^
            cxl: emitt x = 1                                                  | syntax at emitt
            cxxl: emit x = 1                                                  | unknown-key at cxxl
            cxl: [emit x = 1]                                                 | wrong-shape at [emit x = 1]
            cxl: emit x = 1, validations: [{check: not_empty}]                | conflict at not_empty
            cxl: emit x = 1, validations: [{check: not_empty, feild: x}]      | unknown-key at feild
            cxl: emit x = 1, validations: [{check: not_empty, field: cty}]    | unknown-column at cty
            cxl: emit x = 1, validations: [{check: x + 1}]                    | type-mismatch at x + 1
            cxl: emit x = 1, validations: [{check: x > 1, args: {}}]          | not-supported at args
            cxl: emit x = 1, phase: init                                      | not-supported at init
            cxl: emit x = 1, log: [{level: info, when: on_error, message: m, fields: [x]}] | unknown-column at x
            cxl: emit x = $record.v                                           | unknown-variable at $record.v
            cxl: emit x = $source.v, declares: [{name: v, scope: source, type: int}]     | not-supported at source
            cxl: emit x = $record.v, declares: [{name: v, scope: record, type: nit}]     | unknown-value at nit
            cxl: emit x = 1, declares: [{name: v, scope: record, type: int, default: a}] | invalid-value at a
            cxl: emit x = 1, declares: [{name: batch_id, scope: pipeline, type: string}] | invalid-name at batch_id
            """)
    void inATransform(String keys, String expected) {
        String yaml = pipeline(SOURCE, node("transform", "t", "s", keys), transform("u", "t", "emit z = x"),
                node("output", "o", "u", "type: csv, exclude: [x]"));
        assertThat(Mistakes.in(yaml)).containsExactly(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            conditions: {}, default: b                       | invalid-value at conditions
            conditions: {a: id > 1}, default: a              | duplicate-name at a
            conditions: {a: id > 1, "": id > 2}, default: b  | invalid-name at ""
            conditions: {a: [1]}, default: b                 | wrong-shape at [1]
            conditions: {a: city}, default: b                | type-mismatch at city
            conditions: {a: id > 1}, defalt: b               | unknown-key at defalt
            conditions: {a: id > 1}, default: b, mode: all   | unknown-value at all
            """)
    void inARoute(String keys, String expected) {
        String yaml = pipeline(SOURCE, node("route", "r", "s", keys), csv("o", "r.a"), csv("b", "r"),
                Nodes.merge("m", "r.a", "r.b"));
        assertThat(Mistakes.in(yaml)).containsExactly(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            mapping: []                                             | invalid-value at []
            mapping: {}                                             | invalid-value at {}
            mapping: [{a: id, b: city}]                             | wrong-shape at {a: id, b: city}
            mapping: [{a: id}, {a: city}]                           | duplicate-name at a
            mapping: {city: id}                                     | duplicate-name at city
            mapping: [{city: id}, {id: cty}]                        | unknown-column at cty
            mapping: [{city: id}], exlude: [city]                   | unknown-key at exlude
            mapping: [id], exclude: [id]                            | conflict at id
            mapping: {n: id}, include_unmapped: false               | conflict at id
            exclude: [id, city, x]                                  | invalid-value at exclude
            exclude: [x], include_unmapped: false                   | invalid-value at exclude
            split: {max_records: 0}                                 | invalid-value at 0
            split: {max_bytes: 9, group_key: cty}                   | unknown-column at cty
            split: {max_bytes: 9, naming: "{seq:2}{seq:2}"}         | invalid-value at "{seq:2}{seq:2}"
            split: {max_bytes: 9, naming: "{seq:21}"}               | invalid-value at "{seq:21}"
            split: {max_bytes: 9, naming: "{name}{seq:2}"}          | invalid-value at "{name}{seq:2}"
            split: {max_bytes: 9, naming: "a/{seq:2}"}              | invalid-value at "a/{seq:2}"
            path: "{pipeline_hash}.csv"                             | not-supported at "{pipeline_hash}.csv"
            path: "{timestmp}.csv"                                  | invalid-value at "{timestmp}.csv"
            path: "{timestamp:x}.csv"                               | invalid-value at "{timestamp:x}.csv"
            path: "a{.csv"                                          | invalid-value at "a{.csv"
            path: "{source_name:t}.csv"                             | unknown-node at "{source_name:t}.csv"
            path: ".{n}./a.csv"                                     | forbidden-path at ".{n}./a.csv"
            path: "{channel}/a.csv"                                 | forbidden-path at "{channel}/a.csv"
            path: out/                                              | forbidden-path at out/
            path: ./first.csv                                       | duplicate-name at ./first.csv
            path: f.csv, split: {naming: "{stem}{seq:1}.{ext}"}     | duplicate-name at f.csv
            write_meta: true                                        | not-supported at true
            """)
    void inAnOutput(String keys, String expected) {
        String yaml = pipeline(SOURCE, transform("t", "s", "emit x = 1"), csv("first", "t"), csv("f1", "t"),
                node("output", "o", "t", "type: csv, " + keys));
        assertThat(Mistakes.in(yaml)).containsExactly(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            {type: merge, name: m, inputs: []}                               | invalid-value at []
            {type: merge, name: m, inputs: [s, s]}                           | bad-wiring at s
            {type: merge, name: m, inputs: [s, nowhere]}                     | unknown-node at nowhere
            {type: merge, name: m, inputs: [s.port]}                         | unknown-port at port
            {type: merge, name: m, inputs: [s.]}                             | unknown-port at s.
            {type: merge, name: m, inputs: [s, m]}                           | cycle at m
            {type: merge, name: m, inputs: [s, t]}                           | cycle at t
            {type: merge, name: m, inputs: [o]}                              | bad-wiring at o
            {type: merge, name: m, input: s}                                 | unknown-key at input
            {type: merge, nmae: m, inputs: [s]}                              | unknown-key at nmae
            {type: merg, name: m, inputs: [s]}                               | unknown-value at merg
            {type: transform, name: m, input: s}                             | missing-key
            {type: transform, name: m, config: {cxl: emit x = id}}           | missing-key
            {type: source, name: m, config: {type: csv}}                     | missing-key
            {type: source, name: m, config: {type: csv, schema: gone.yaml}}  | missing-file at gone.yaml
            just text                                                        | wrong-shape at just text
            """)
    void inTheWiring(String middle, String expected) {
        String yaml = pipeline(SOURCE, "- " + middle + "\n", transform("t", "m", "emit z = id"), csv("o", "t"));
        assertThat(Mistakes.in(yaml)).singleElement().asString().startsWith(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            strategy: retry                                  | unknown-value at retry
            type_error_threshold: 1.5                        | invalid-value at 1.5
            max_group_buffer: 0                              | invalid-value at 0
            dlq: {path: /bad.csv}                            | forbidden-path at /bad.csv
            dlq: {path: o.csv}                               | duplicate-name at o.csv
            dlq: {path: a, per_source: {s: {path: ./a}}}     | duplicate-name at ./a
            dlq: {per_source: {o: {max_rate: 0.5}}}          | unknown-node at o
            dlq: {per_source: {s: {include_reason: true}}}   | unknown-key at include_reason
            """)
    void inErrorHandling(String keys, String expected) {
        String yaml = pipeline(SOURCE, csv("o", "s")) + "error_handling: {" + keys + "}";
        assertThat(Mistakes.in(yaml)).containsExactly(expected);
    }
}
