package dev.clinker.plan.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.testing.Job;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathsTest {
    private static final Span ANYWHERE = Span.of(null, 1, 1, 1, 1);

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', textBlock = """
            in/*.csv    | a.csv    | true
            *.csv       | a.CSV    | false
            *.csv       | acsv     | false
            ?.csv       | 🎫.csv   | true
            [a-c]1      | b1       | true
            [!a-c]1     | b1       | false
            []x]        | ]        | true
            [[]         | [        | true
            {a,b}       | a        | false
            (a+)$       | (a+)$    | true
            *a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b | aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa | false
            """)
    void globs(String glob, String fileName, boolean matches) {
        assertThat(Glob.check(written(glob), new Diagnostics()).orElseThrow().matches(fileName)).isEqualTo(matches);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            bench://./a/{source_file}.json     | a/log.tar.json
            {source_path}                      | log.tar.gz
            {source_name}-{source_name:b}      | harbour-b
            {source_name:<:>}{source_name:b:_:} | <harbour>_b
            {timestamp}_{execution_id}         | 2031-04-09T17-05-30Z_JOB
            a{channel:-:-}{n}{batch_id:.:}     | a.JOB
            {{n}}                              | {n}
            """)
    void templates(String path, String rendered) {
        assertThat(template(path).render("JOB", Job.STARTED_AT, "in/log.tar.gz", Map.of())).isEqualTo(rendered);
    }

    @Test
    void anUploadsNameCannotMakeAPathClimbOut() {
        assertThatThrownBy(() -> template("{source_file}/a.csv").render("JOB", Job.STARTED_AT, "...csv", Map.of()))
                .isInstanceOf(BadFile.class)
                .hasMessageContaining("`../a.csv`");
    }

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', textBlock = """
            {stem}_{seq:04}.{ext} | out/a.b.csv | out/a.b_0123.csv
            {stem}_{seq:04}.{ext} | v1.0/plain  | v1.0/plain_0123
            {seq:1}-{ext}-{stem}  | {ext}$1.csv | 123-csv-{ext}$1
            """)
    void splitNames(String naming, String path, String expected) {
        assertThat(SplitNaming.check(written(naming), new Diagnostics()).orElseThrow().pathOf(path, 123))
                .isEqualTo(expected);
    }

    private static PathTemplate template(String path) {
        Map<String, String> sources = new TreeMap<>(Map.of("a", "harbour", "b", "b"));
        return PathTemplateParser.parse(written(path), sources, Set.of(), new Diagnostics()).orElseThrow();
    }

    private static Spanned<String> written(String text) {
        return new Spanned<>(text, ANYWHERE);
    }
}
