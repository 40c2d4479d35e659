package dev.clinker.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.plan.explain.Explanation;
import dev.clinker.plan.explain.PlanText;
import dev.clinker.testing.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Whatever is done to a pipeline's text, the compiler answers with a plan or with errors that lie inside it. */
class MutatedPipelineTest {
    private static final String PIPELINE = """
            pipeline:
              name: every_key
              vars: { least: { type: int, default: 1 }, day: { type: date } }
              date_formats: ["%d/%m/%Y"]
              memory: { limit: 64M }
            nodes:
              - type: source
                name: north
                config: &source
                  type: csv
                  glob: "n_*.csv"
                  on_unmapped: auto_widen
                  files: { take_first: 2, sort_order: desc }
                  schema: [ { name: id, type: int }, { name: city, type: string, default: x } ]
              - { type: source, name: south, config: { <<: *source, type: json, min_size: 1KB } }
              - { type: merge, name: both, inputs: [ north, south ] }
              - type: transform
                name: step
                input: both
                config:
                  declares: [ { name: seen, scope: pipeline, type: int, default: 0 } ]
                  cxl: |
                    emit $pipeline.seen = $pipeline.seen + 1
                    emit big = id > $vars.least
                  validations: [ { check: not_empty, field: city }, { check: id < 9, severity: warn } ]
              - { type: route, name: fork, input: step, config: { conditions: { a: big }, default: b } }
              - type: output
                name: a
                input: fork
                config:
                  type: csv
                  path: "out/{source_name:north}_{timestamp}.csv"
                  exclude: [ extra ]
                  include_unmapped: true
                  mapping: [ id, { town: city } ]
                  split: { max_records: 2, group_key: town, naming: "{stem}{seq:2}" }
              - { type: sink, name: rest, input: fork.b, config: { type: json, mapping: { n: id } } }
            error_handling:
              strategy: continue
              dlq: { path: bad.csv, per_source: { north: { max_rate: 0.5 } } }
            """;
    private static final List<String> WORDS = List.of(PIPELINE.split("(?<=[\\s,:])|(?=[\\s,:])"));
    private static final List<String> ODD_VALUES = List.of("", "null", "[]", "{}", "-1", "\"\"", "*gone", "a.b", "🎫",
            "${HOME}", "99999999999999999999");

    @Test
    void theUnchangedPipelineCompiles() {
        assertThat(Job.of(PIPELINE).plan().nodes()).hasSize(7);
    }

    @Property(tries = 600, seed = "20310409")
    void givesAPlanOrErrorsInsideTheText(@ForAll Random random) {
        String yaml = mutated(random);
        Compilation compilation = Job.of(yaml).compile();
        switch (compilation) {
            case Compilation.Compiled compiled -> assertThat(PlanText.of(Explanation.of(compiled.plan())))
                    .contains("DAG nodes: " + compiled.plan().nodes().size());
            case Compilation.Refused refused -> assertThat(Mistakes.in(refused)).as(yaml).isNotEmpty();
        }
        for (Diagnostic found : compilation.diagnostics()) {
            assertThat(yaml).contains(Mistakes.textOf(found.span(), compilation).textAt(found.span()));
        }
    }

    /** Mostly swaps names and values, since a text that is not YAML reaches none of the checks. */
    private static String mutated(Random random) {
        List<String> words = new ArrayList<>(WORDS);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            String replacement = random.nextBoolean()
                    ? WORDS.get(anyName(random))
                    : ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
            words.set(random.nextInt(10) == 0 ? random.nextInt(WORDS.size()) : anyName(random), replacement);
        }
        List<String> lines = new ArrayList<>(String.join("", words).lines().toList());
        if (random.nextInt(4) == 0) {
            lines.remove(random.nextInt(lines.size()));
        }
        return String.join("\n", lines);
    }

    private static int anyName(Random random) {
        return random.ints(0, WORDS.size())
                .filter(position -> WORDS.get(position).chars().anyMatch(Character::isLetterOrDigit))
                .findFirst()
                .orElseThrow();
    }
}
