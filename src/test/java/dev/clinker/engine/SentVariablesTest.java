package dev.clinker.engine;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.transform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.engine.job.JobError;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job is sent in {@code vars} shows in no error, reject or warning, whole or changed. */
class SentVariablesTest {
    private static final String HEAD = """
            pipeline:
              name: test
              vars: {key: {type: string, default: plain}, pin: {type: int, default: 1}}
            nodes:
            - {type: source, name: in, config: {type: csv, schema: [{name: text, type: string}]}}
            """;
    private static final String SENT = "{key: 'hush`(%Q', pin: 7654321}";

    @ParameterizedTest
    @ValueSource(strings = {
            "emit x = $vars.key.to_int()",
            "emit x = $vars.key.upper().to_decimal()",
            "emit x = (text + $vars.key).to_date()",
            "emit x = text.matches($vars.key)",
            "emit x = text.to_date($vars.key)",
            "emit x = $vars.pin * 9000000000000000000",
            "emit x = $vars.pin.to_string().to_bool()",
            "emit x = [$vars.key].map(it => it.to_int())",
            "emit x = [item.to_int() for item in [$vars.key]]",
            "emit x = [$vars.key, 1].sum()",
            "filter [$vars.key, true][0]",
            "let a = $vars.key  emit b = a.trim()  emit x = b.to_int()",
            "emit each item in [$vars.key] { emit x = item.to_int() }"})
    void aFailureWithholdsIt(String cxl) {
        String nodes = transform("t", "in", cxl.replace("  ", "\n\n  "));

        JobError error = run("", nodes, SENT).error();
        Outcome lenient = run("error_handling: {strategy: continue}\n", nodes, SENT);

        assertThat(error.span()).isNotNull();
        assertThat(lenient.rejects()).hasSize(1);
        assertThat(error + lenient.rejectLog()).doesNotContainIgnoringCase("hush", "7654321", "%Q");
    }

    @Test
    void soDoesOneAfterAnAggregate() {
        String nodes = node("aggregate", "t", "in", "group_by: [text], cxl: 'emit x = max($vars.key).to_int()'");

        assertThat(run("", nodes, SENT).error().toString()).contains("withheld").doesNotContain("hush");
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "min([[$vars.key], 1][0])",
            "weighted_avg([$vars.pin.to_float(), 1][0], [$vars.pin.to_decimal(), 1][0])",
            "sum($vars.pin + 9000000000000000000)",
            "sum($vars.pin.to_decimal() + \"70000000000000000000000000000\".to_decimal())"})
    void soDoesTheCheckOfAnAggregate(String call) {
        String nodes = node("aggregate", "t", "in", "group_by: [text], cxl: 'emit x = " + call + "'");
        Job job = Job.of(HEAD + nodes + csv("out", "t")).input("in", "text\nbolt\nbolt\n").vars(SENT);

        assertThat(job.run().error().toString()).doesNotContain("hush", "7654321", "15308642");
    }

    @Test
    void soDoesTheCheckOfAJoinKey() {
        String nodes = """
                - {type: source, name: rates, config: {type: csv, schema: [{name: rate, type: decimal}]}}
                - type: combine
                  name: t
                  input: {a: in, b: rates}
                  config:
                    where: '[$vars.pin.to_float(), a.text][0] == b.rate'
                    cxl: emit x = b.rate
                    propagate_ck: driver
                """;
        Job job = Job.of(HEAD + nodes + csv("out", "t")).input("in", "text\nbolt\n").input("rates", "rate\n1.5\n");

        assertThat(job.vars(SENT).run().error().toString()).contains("keys of `b`").doesNotContain("7654321");
    }

    @ParameterizedTest
    @ValueSource(strings = {"trace $vars.key", "emit x = $vars.key.debug()", "emit x = text.debug($vars.key)"})
    void soDoesATrace(String cxl) {
        assertThat(run("", transform("t", "in", cxl), SENT).succeeded().warnings())
                .singleElement().asString().contains("withheld").doesNotContain("hush");
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "cxl: 'emit z = $vars.key', validations: [{check: z == text, field: z}]",
            "cxl: 'emit z = $vars.key', validations: [{check: z.to_int() > 0}]",
            "cxl: 'let a = $vars.key emit text = a.upper()', validations: [{check: 'false', field: text}]",
            "cxl: 'emit z = $window.max($vars.key)', analytic_window: {group_by: []}, "
                    + "validations: [{check: 'false', field: z}]"})
    void soDoesAValidationOfWhatWasMadeFromIt(String config) {
        String nodes = node("transform", "t", "in", config);

        Outcome lenient = run("error_handling: {strategy: continue}\n", nodes, SENT);

        assertThat(lenient.rejects()).hasSize(1);
        assertThat(run("", nodes, SENT).error() + lenient.rejectLog()).doesNotContainIgnoringCase("hush");
    }

    @ParameterizedTest
    @ValueSource(strings = {"record", "pipeline"})
    void soDoesAFailureOnAVariableThatHoldsIt(String scope) {
        String declaring = "declares: [{name: %2$s, scope: %1$s, type: string}], cxl: 'emit $%1$s.%2$s = %3$s'";
        String nodes = node("transform", "first", "in", declaring.formatted(scope, "a", "$vars.key"))
                + node("transform", "second", "first", declaring.formatted(scope, "b", "$" + scope + ".a.upper()"))
                + transform("t", "second", "emit x = $" + scope + ".b.to_int()");

        assertThat(run("", nodes, SENT).error().toString()).contains("withheld").doesNotContainIgnoringCase("hush");
        assertThat(run("", nodes, "{}").error().value()).isEqualTo("PLAIN");
    }

    @Test
    void aValidationOfAnotherColumnStillShowsItsValue() {
        String nodes = node("transform", "t", "in",
                "cxl: 'emit z = $vars.key', validations: [{check: 'false', field: text}]");

        assertThat(run("", nodes, SENT).error().value()).isEqualTo("bolt");
    }

    @Test
    void aFaultOfTheRecordAloneIsStillShown() {
        JobError error = run("", transform("t", "in", "emit x = text.to_int() * $vars.pin"), SENT).error();

        assertThat(error.value()).isEqualTo("bolt");
    }

    @Test
    void soIsADefault() {
        JobError error = run("", transform("t", "in", "emit x = $vars.key.to_int()"), "{}").error();

        assertThat(error.value()).isEqualTo("plain");
    }

    private static Outcome run(String settings, String nodes, String vars) {
        return Job.of(settings + HEAD + nodes + csv("out", "t")).input("in", "text\nbolt\n").vars(vars).run();
    }
}
