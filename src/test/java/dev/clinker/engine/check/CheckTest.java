package dev.clinker.engine.check;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.lines;
import static dev.clinker.testing.Nodes.node;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.clinker.diagnostic.Diagnostic;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.testing.Job;
import dev.clinker.testing.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    @Test
    void countsEveryFailureAndShowsTheFirstTen() {
        Outcome outcome = job("{name: once, unique: [a.n]}, {name: known, values: [a.n], in: [b.n], severity: warn}, "
                + "{name: some, check: 'count(a.n) > 0'}")
                .input("a", lines("n", 3000, n -> n % 1000)).input("b", lines("n", 997, n -> n)).runAtAnyMemory();

        List<CheckResult> checks = outcome.report().checks();
        assertThat(checks).extracting(CheckResult::name, CheckResult::passed, CheckResult::failures)
                .containsExactly(tuple("once", false, 2000L), tuple("known", false, 9L), tuple("some", true, 0L));
        assertThat(checks.getFirst().examples()).hasSize(10).first()
                .isEqualTo(new CheckResult.Example("a.dat", 1001L, 1002L, "1"));
        assertThat(outcome.error().code()).isEqualTo("check_failed");
        assertThat(outcome.error().message()).contains("`once`").doesNotContain("`known`");
        assertThat(outcome.files()).as("nothing was written").isEmpty();
    }

    @Test
    void theRulesOfEveryCheckAreJudged() {
        String yaml = pipeline(numbers("a"),
                node("check", "first", "{a: a}", "rules: [{name: x, check: count() == 0}]"),
                node("check", "second", "{a: a}", "rules: [{name: y, unique: [n]}]"));

        assertThat(Job.of(yaml).input("a", "n\n1\n1\n").runAtAnyMemory().error().message())
                .contains("`x` is broken", "2 == 0", "`y` of `second` is broken");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count(a.n) > 0 and sum(a.n) <= max(b.n) * 2 | comes to 6 <= 4
            min(a.n) > 5 or min(b.n) > 5                | comes to false
            sum(6 / (a.n - 2)) > 0                      | fails in `a.dat`, line 3
            sum(a.n) == $vars.total                     | comes to 6 == (a value from `vars`)
            """)
    void saysWhatItFound(String condition, String message) {
        Outcome outcome = job("{name: r, check: '%s', severity: warn}".formatted(condition)).vars("{total: 77}")
                .input("a", "n\n1\n2\n3\n").input("b", "n\n2\n").runAtAnyMemory();

        assertThat(outcome.warnings()).singleElement().asString().contains(message);
        assertThat(outcome.text("out")).isEqualTo("n\n1\n2\n3\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: r, check: count() > 0}                  | does not say which input
            {name: r, check: sum(a.n + b.n) > 0}           | more than one input
            {name: r, check: a.n > 0}                      | no single value
            {name: r, unique: [n]}                         | does not say whose column
            {name: r, unique: [a.n, b.n]}                  | not a column of `a`
            {name: r, values: [a.n]}                       | as many columns
            {name: r, unique: [a.n], check: sum(a.n) > 0}  | just one of
            {name: r}                                      | just one of
            """)
    void isRefused(String rule, String message) {
        assertThat(job(rule).compile().diagnostics()).singleElement().extracting(Diagnostic::message).asString()
                .contains(message);
    }

    private static Job job(String rules) {
        return Job.of(pipeline(numbers("a"), numbers("b"), csv("out", "a"),
                node("check", "gate", "{a: a, b: b}", "rules: [" + rules + "]"))
                .replace("{name: test}", "{name: test, vars: {total: {type: int, default: 0}}}"));
    }
}
