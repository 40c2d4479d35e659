package dev.clinker.cxl.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.DatePattern;
import dev.clinker.record.DateSpecifier;
import dev.clinker.record.DateTimeValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writes the manual's reference of methods from their declarations. */
class ReferencePageTest {
    private static final Path PAGE = Path.of("docs/builtins.md");
    private static final String REWRITE = "clinker.rewrite";
    private static final String INTRODUCTION = """
            # CXL methods

            <!-- Generated from the declarations in dev.clinker.cxl.builtin. To rewrite it:
                 ./mvnw test -Dtest=ReferencePageTest -D%s=true -->

            Call a method on a value, as in `name.trim().upper()`. The language itself, and its aggregate and window
            functions, are in [CXL](cxl.md).

            - A null receiver or argument gives null, unless the method's entry says what it does with one.
            - A receiver or argument of the wrong type refuses the pipeline. Where the type is known only at run time,
              as for an element of an array, it fails the record.
            - A bad regex, date pattern, zone, unit or mode refuses the pipeline if it is a literal, and else fails the
              record.
            - An `int` parameter also takes a float or decimal that is whole. Brackets mark an optional argument.
            - A computed string may take 10 MiB. The arrays and maps built for one record may take about 10 MiB together
              and nest 64 deep. Past these the record fails; past `clinker.limits.record-steps`, the job does.
            """
            .formatted(REWRITE);
    private static final String DATE_PATTERNS = """

            ## Date patterns

            `format_date`, `to_date`, `to_datetime` and a column's `format` take these specifiers among literal text.
            On a number, a flag after the `%` sets the padding: `%-d` has none, `%_d` spaces and `%0e` zeros.

            To be read, the whole text must fit the pattern and name a day that exists. That takes a year with a month
            and day or with `%j`, or `%G`, `%V` and a weekday; a date_time needs the hour and minute too. `%s` is
            enough by itself. Anything else that is read, such as a weekday, must agree. Numbers may lack their
            padding, names may be in any case, and a space stands for any white space or none. An offset moves a
            date_time to UTC.

            | Specifier | Meaning | For 2030-04-08 09:05:07.250 |
            | --- | --- | --- |
            """;

    @Test
    void thePageIsCurrent() throws IOException {
        if (Boolean.getBoolean(REWRITE)) {
            Files.writeString(PAGE, page());
        }
        assertThat(Files.readString(PAGE)).as("%s is stale: run with -D%s=true", PAGE, REWRITE).isEqualTo(page());
    }

    private static String page() {
        return INTRODUCTION
                + Builtins.FAMILIES.stream().map(ReferencePageTest::section).collect(Collectors.joining())
                + DATE_PATTERNS
                + DateSpecifier.all().stream().map(ReferencePageTest::specifierRow).collect(Collectors.joining());
    }

    private static String section(Family family) {
        return "\n## " + family.title() + "\n\n" + family.doc() + "\n\n"
                + row("Method", "Of", "Gives", "Meaning", "Example") + row("---", "---", "---", "---", "---")
                + family.methods().stream().map(ReferencePageTest::methodRow).collect(Collectors.joining());
    }

    private static String methodRow(Builtin method) {
        String examples = method.examples().stream()
                .map(example -> code(example.expression()) + " → " + code(example.result()))
                .collect(Collectors.joining("<br>"));
        String gives = method.returns().replaceAll("nullable\\((\\w+)\\)", "$1, or null");
        return row(code(method.signature()), method.receiver().toString(), gives, method.doc(), examples);
    }

    private static String specifierRow(DateSpecifier specifier) {
        ByteBuilder out = new ByteBuilder();
        DatePattern.of(specifier.spelling())
                .format(out, DateTimeValue.of(LocalDateTime.parse("2030-04-08T09:05:07.250")));
        String sample = out.toString();
        return row(code(specifier.spelling()), specifier.meaning(), sample.isBlank() ? "" : code(sample));
    }

    private static String row(String... cells) {
        return Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String code(String text) {
        return "`" + text + "`";
    }
}
