package dev.clinker.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.FloatValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ShapesTest {
    private static final Shape<String> ORDER = Shapes.oneOf("asc", "desc", "null")
            .or("up", "asc")
            .mistaken("reverse", "write `desc`")
            .refuse("random", "sort by a hash");

    static Stream<Arguments> wellFormed() {
        return Stream.of(
                arguments(Shapes.TEXT, "007", "007"),
                arguments(Shapes.TEXT, "~", "~"),
                arguments(Shapes.TEXT, "$$5 $x $${A} ${ $$$", "$5 $x ${A} ${ $$"),
                arguments(Shapes.FREE_TEXT, "$$ ${A}", "$$ ${A}"),
                arguments(Shapes.listOf(Shapes.TEXT).verbatim().map(Items::values), "['${A}']", List.of("${A}")),
                arguments(Shapes.BOOL, "FALSE", false),
                arguments(Shapes.intBetween(1, 16), "0x10", 16),
                arguments(Shapes.FRACTION, "1", 1.0),
                arguments(Shapes.LITERAL, "1.10", new Literal(new FloatValue(1.1), "1.10")),
                arguments(Shapes.LITERAL, "9223372036854775808",
                        new Literal(new FloatValue(0x1p63), "9223372036854775808")),
                arguments(ORDER, "up", "asc"),
                arguments(ORDER, "null", "null"),
                arguments(Shapes.oneOrMore(Shapes.TEXT).map(Items::values), "$$$$", List.of("$$")),
                arguments(Shapes.either(Shapes.BOOL, Shapes.TEXT), "'true'", "true"));
    }

    @ParameterizedTest
    @MethodSource("wellFormed")
    void reads(Shape<?> shape, String yaml, Object expected) {
        Sample sample = new Sample("a: " + yaml);

        assertThat(sample.read("a", shape).orElseThrow()).isEqualTo(expected);
        assertThat(sample.diagnostics()).isEmpty();
    }

    /** The shape, the value, what is blamed, and words from the message or the help. */
    static Stream<Arguments> illFormed() {
        return Stream.of(
                arguments(Shapes.TEXT, "", "wrong-shape ", "`a` must be text, but is empty"),
                arguments(Shapes.TEXT, "x/${DIR:-out}/y", "not-supported ${DIR:-out}", "`$vars.DIR`"),
                arguments(Shapes.intFrom(1), "${SIZE}", "not-supported ${SIZE}", "`SIZE`"),
                arguments(ORDER, "${WAY}", "not-supported ${WAY}", "`WAY`"),
                arguments(Shapes.VALUE, "{b: ['${C}']}", "not-supported ${C}", "`C`"),
                arguments(Shapes.BOOL, "yes", "wrong-shape yes", "must be `true` or `false`, but is the text `yes`"),
                arguments(Shapes.intFrom(1), "'5'", "wrong-shape '5'", "remove the quotes"),
                arguments(Shapes.intFrom(1), "1.5", "wrong-shape 1.5", "a whole number"),
                arguments(Shapes.intFrom(1), "0", "invalid-value 0", "at least 1"),
                arguments(Shapes.intFrom(1), "2147483648", "invalid-value 2147483648", "at most 2147483647"),
                arguments(Shapes.longFrom(0), "-9999999999999999999", "invalid-value -9999999999999999999", "least 0"),
                arguments(Shapes.FRACTION, ".nan", "invalid-value .nan", "from 0 to 1"),
                arguments(Shapes.VALUE, "1e999", "invalid-value 1e999", "no number"),
                arguments(ORDER, "decs", "unknown-value decs", "did you mean `desc`?"),
                arguments(ORDER, "sideways", "unknown-value sideways", "one of `asc`, `desc`"),
                arguments(ORDER, "reverse", "unknown-value reverse", "write `desc`"),
                arguments(ORDER, "random", "not-supported random", "sort by a hash"),
                arguments(Shapes.listOf(Shapes.TEXT), "b", "wrong-shape b", "write a list as"),
                arguments(Shapes.nonEmptyListOf(Shapes.TEXT), "[]", "invalid-value []", "at least one item"),
                arguments(Shapes.oneOrMore(Shapes.TEXT), "{}", "wrong-shape {}", "text or a list, but is a mapping"));
    }

    @ParameterizedTest
    @MethodSource("illFormed")
    void refuses(Shape<?> shape, String yaml, String blame, String words) {
        Sample sample = new Sample("a: " + yaml);

        assertThat(sample.read("a", shape)).isEmpty();
        assertThat(sample.blames()).containsExactly(blame);
        assertThat(sample.onlyDiagnostic().message() + "; " + sample.onlyDiagnostic().help()).contains(words);
    }

    @Test
    void keepsTheGoodItemsOfAList() {
        Items<Integer> items = new Sample("[1, x, *y, 4]").read(Shapes.listOf(Shapes.intFrom(0))).orElseThrow();

        assertThat(items.values()).containsExactly(1, 4);
        assertThat(items.complete()).isFalse();
    }

    @Test
    void keepsTheKeyOfABrokenEntry() {
        MappingEntries<Boolean> entries = new Sample("{b: true, a: x}").read(Shapes.mapOf(Shapes.BOOL)).orElseThrow();

        assertThat(entries.values()).isEqualTo(Map.of("b", true));
        assertThat(entries.keys()).extracting(Spanned::value).containsExactly("b", "a");
        assertThat(entries.complete()).isFalse();
    }

    @Test
    void stopsAfterAThousandMistakes() {
        Sample sample = new Sample("[" + "x,".repeat(5000) + "]");

        assertThat(sample.read(Shapes.listOf(Shapes.BOOL)).orElseThrow().complete()).isFalse();
        assertThat(sample.diagnostics()).hasSizeLessThan(1010);
    }
}
