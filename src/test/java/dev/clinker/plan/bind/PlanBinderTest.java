package dev.clinker.plan.bind;

import static dev.clinker.testing.Nodes.csv;
import static dev.clinker.testing.Nodes.numbers;
import static dev.clinker.testing.Nodes.pipeline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Input;
import dev.clinker.plan.bind.FileBinder.MatchingBudget;
import dev.clinker.record.Kind;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import dev.clinker.testing.Job;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanBinderTest {

    /** Each file holds its own name, and so is that long. */
    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            name: x                        | orders/b orders/a                   | b a
            name: x                        | files/orders.txt files/orders.csv   | orders.csv orders.txt
            path: in/a.csv                 | files/C:\\up\\a.csv                 | C:\\up\\a.csv
            path: a.csv                    | orders/b.csv                        | b.csv
            glob: "*"                      | files/🎫 files/ｚ files/Z           | Z ｚ 🎫
            files: {sort_by: name}         | orders/b orders/a                   | a b
            files: {take_last: 2}          | orders/c orders/b orders/a          | b a
            min_size: 2, max_size: 3B      | orders/a orders/bb orders/ccc orders/dddd | bb ccc
            exclude: ["*.tmp"]             | orders/a.tmp orders/a.csv           | a.csv
            """)
    void choosesFiles(String keys, String uploads, String expected) {
        BoundPlan bound = (BoundPlan) job(keys, uploads).bind();
        assertThat(bound.files(bound.plan().sources().getFirst())).extracting(Input::name)
                .containsExactly(expected.split(" "));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            name: x             |                               | send its file in a part named `orders`
            name: x             | order/a.csv                   | the part `order`; did you mean `orders`?
            name: x             | files/Orders.csv              | did you mean `orders.csv`?
            name: x             | files/orders.old.csv          | nothing reads `orders.old.csv`
            name: x             | orders/a files/orders.csv     | was sent files under its own name
            glob: "a*"          | files/b                       | files that match `a*` in a part named `files`
            exclude: ["*"]      | orders/a                      | have dropped `a`
            paths: [a, b], files: {on_no_match: skip} | files/a | lists `b` in `paths`
            """)
    void saysWhatToSend(String keys, String uploads, String expected) {
        assertThat(problems(job(keys, uploads))).anySatisfy(message -> assertThat(message).contains(expected));
    }

    @Test
    void warnsOfEachDroppedFileAndOfAnEmptySource() {
        BoundPlan bound = (BoundPlan) job("max_size: 1, files: {on_no_match: warn}", "orders/aa orders/bb").bind();
        assertThat(bound.warnings()).extracting(BoundPlan.Warning::message).containsExactly(
                "source `orders` does not read `aa`, `bb`, because of `max_size`",
                "source `orders` has no file, and gives no records");
        assertThat(((BoundPlan) job("files: {on_no_match: skip}", null).bind()).warnings()).isEmpty();
    }

    @Test
    void aSchemaFileIsNotTakenByItsStem() {
        String yaml = pipeline("- {type: source, name: s, config: {type: csv, schema: s.yaml}}\n", csv("o", "s"));
        BoundPlan bound = (BoundPlan) Job.of(yaml).input("files/s.yaml", "[{name: n, type: int}]")
                .input("files/s.csv", "n").bind();
        assertThat(bound.files(bound.plan().sources().getFirst())).extracting(Input::name).containsExactly("s.csv");
    }

    @Test
    void aSourceNamedFilesTakesOnlyWhatItPicks() {
        Job job = Job.of(pipeline(numbers("files"), csv("o", "files"))).input("files/files.csv", "").input("files/x",
                "");
        assertThat(problems(job)).singleElement().asString().startsWith("nothing reads `x`");
    }

    @Test
    void refusesMatchingThatWouldTakeTooLong() {
        String globs = String.join(", ", Collections.nCopies(100, "'" + "*a".repeat(500) + "'"));
        Job job = job("exclude: [" + globs + "]", null);
        IntStream.range(0, 100).forEach(file -> job.input("orders/" + "b".repeat(200) + file, ""));
        assertThat(problems(job)).containsExactly(MatchingBudget.SPENT);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            float     | {"v": 2}                        | FLOAT     | 2
            string    | v: a$$b ${HOME}                 | STRING    | a$$b ${HOME}
            string    | v: no                           | STRING    | no
            date      | {"v": "2031-04-09"}             | DATE      | 2031-04-09
            datetime  | v: 2031-04-09 17:05:30          | DATE_TIME | 2031-04-09 17:05:30
            date_time | v: 2031-04-09T17:05:30+02:00    | DATE_TIME | 2031-04-09 15:05:30
            date_time | v: 2031-04-09                   | DATE_TIME | 2031-04-09 00:00:00
            """)
    void convertsVariables(String type, String vars, Kind kind, String expected) {
        Value value = ((BoundPlan) withVariable(type).vars(vars).bind()).variables().get("v");
        assertThat(value.kind()).isEqualTo(kind);
        assertThat(ValueText.of(value)).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            int    |                      | variable `v` has no default
            int    | v: "4242"            | variable `v` in the `vars` part must be an `int`
            int    | v: 4242.0            | must be an `int`
            string | v: 4242              | must be a `string`
            string | v: null              | must be a `string`
            date   | v: 4242-02-30        | must be a `date`
            int    | {v: 1, vv: 4242}     | sets `vv`, which is not in `pipeline.vars`; did you mean `v`?
            int    | {v:4242}             | write a colon and a space
            int    | v=4242               | must be a map
            int    | v: "4242             | cannot be read as YAML or JSON
            int    | v: *4242             | cannot be read as YAML or JSON
            """)
    void refusesVariablesWithoutShowingTheirValues(String type, String vars, String expected) {
        assertThat(String.join("\n", problems(withVariable(type).vars(vars)))).contains(expected)
                .doesNotContain("4242");
    }

    private static Job withVariable(String type) {
        return Job.of("pipeline: {name: t, vars: {v: {type: " + type + "}}}\nnodes:\n" + numbers("s") + csv("o", "s"))
                .input("s", "n");
    }

    private static Job job(String keys, String uploads) {
        Job job = Job.of(pipeline(
                "- {type: source, name: orders, config: {type: csv, schema: [{name: n, type: int}], " + keys + "}}\n",
                csv("o", "orders")));
        Stream.ofNullable(uploads).flatMap(all -> Stream.of(all.split(" ")))
                .forEach(key -> job.input(key, key.substring(key.indexOf('/') + 1)));
        return job;
    }

    private static List<String> problems(Job job) {
        return ((BindResult.Refused) job.bind()).problems().stream().map(BindResult.Problem::message).toList();
    }
}
