package dev.clinker.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clinker.format.Reading;
import dev.clinker.format.TestSource;
import dev.clinker.record.StringValue;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FlatObjectsTest {
    private static final String CONFIG = """
            type: json
            options: {format: ndjson, trim: %s}
            on_unmapped: %s
            schema:
              - {name: n, type: nullable(decimal)}
              - {name: digits, type: string, source_name: n, default: none}
              - {name: s, type: any}
              - {name: a.b, type: nullable(string), multiple: true}
            """;
    /** A field that no line has: splitting it changes no row, but takes every line the general way. */
    private static final String GENERAL = "split_to_rows: [nowhere]\n";

    @Property(seed = "1", tries = 500)
    void agreesWithTheGeneralPathInChunksOfAnySize(@ForAll("files") String file, @ForAll("modes") String mode,
            @ForAll boolean trim, @ForAll @IntRange(min = 1, max = 200) int chunkBytes) {
        String config = CONFIG.formatted(trim, mode);
        List<String> rowByRow = TestSource.of(config).read(file).transcript();
        assertThat(withoutGuesses(rowByRow))
                .isEqualTo(withoutGuesses(TestSource.of(config + GENERAL).read(file).transcript()));
        assertThat(TestSource.of(config).readInChunks(file.getBytes(UTF_8), chunkBytes).transcript())
                .isEqualTo(rowByRow);
    }

    @Property(seed = "2", tries = 1500)
    void anArrayInChunksAgreesWithTheWholeDocument(@ForAll("arrays") String file, @ForAll("modes") String mode,
            @ForAll @IntRange(min = 1, max = 200) int chunkBytes) {
        String config = CONFIG.formatted(false, mode).replace("ndjson", "array");
        Reading whole = TestSource.of(config + GENERAL).read(file);

        Reading chunked = TestSource.of(config).readInChunks(file.getBytes(UTF_8), chunkBytes);

        assertThat(chunked.transcript()).isEqualTo(TestSource.of(config).read(file).transcript());
        assertThat(chunked.fatal().isEmpty()).isEqualTo(whole.fatal().isEmpty());
        if (whole.fatal().isEmpty()) {
            assertThat(withoutGuesses(chunked.transcript())).isEqualTo(withoutGuesses(whole.transcript()));
        } else if (!mode.equals("reject")) {
            assertThat(chunked.fatal()).isEqualTo(whole.fatal());
        }
    }

    /** The shortcut also learns the keys of a line that then proves malformed, and may suggest one. */
    private static List<String> withoutGuesses(List<String> transcript) {
        return transcript.stream().map(line -> line.replaceFirst("; did you mean.*", "")).toList();
    }

    @Test
    void stringsAreSlicesAndCarriedNamesAreShared() {
        byte[] file = "{\"s\":\"one\",\"x\":1}\n{\"y\":1}\n{ \"s\": \"two\", \"x\": 2 }\n{\"x\":[]}\n".getBytes(UTF_8);
        Reading reading = TestSource.of(CONFIG.formatted(false, "auto_widen")).readInChunks(file, 1);
        assertThat(reading.rows().get(2).get(2)).isInstanceOfSatisfying(StringValue.class,
                text -> assertThat(text.start()).isPositive());
        assertThat(reading.rows().getFirst().carried().names())
                .isSameAs(reading.rows().get(2).carried().names())
                .isSameAs(reading.rows().get(3).carried().names());
    }

    @Provide
    Arbitrary<String> modes() {
        return Arbitraries.of("auto_widen", "auto_widen", "drop", "reject");
    }

    @Provide
    Arbitrary<String> files() {
        Arbitrary<String> keys = Arbitraries.of("n", "s", "a.b", "a", "a", "x", "x.b", "xx", "é", "", "\\u0073");
        Arbitrary<String> sound = Arbitraries.of("0", "-0", "1.50", "-2E+3", "1e-2", "1e999", "99999999999999999999",
                "true", "false", "null", "\"\"", "\" 7 \"", "\"é🦉\u007f\"", "\"a\\\"\\\\\\u00e9\\n\"", "[1]",
                "{\"b\":2}", "{}", "[]", "[\"a\", null ,2.50]", "[[1]]", "{\"b\":null,\"c\":{\"d\":[true]}}",
                "{\"b\":1,\"b\":2}", "\"\\ud83e\\udd89\\/\"");
        Arbitrary<String> faulty = Arbitraries.of("01", "1.", ".5", "-", "+1", "1e", "1e+", "tru", "nulls", "\"\t\"",
                "\"\\x\"", "\"\\ud800\"", "\"\\\"", "\"\\", "\"a\" \"b\"", "1 2", "", "[1,]", "[1", "{\"b\":1,}",
                "{,}", "\"\\u00g9\"", "\"\\udd89\\ud83e\"");
        Arbitrary<String> values = Arbitraries.oneOf(sound, sound, sound, sound, sound, faulty);
        Arbitrary<String> spaces = Arbitraries.of("", "", " ", "\t ");
        Arbitrary<String> members = Combinators.combine(keys, spaces, values)
                .as((key, space, value) -> space + "\"" + key + "\"" + space + ":" + space + value + space);
        Arbitrary<String> endings = Arbitraries.of("}\n", "}\n", "}\n", "}\n", "} \r\n", "}\r", "}\n\n", ",}\n", "\n",
                "}}\n");
        return Combinators.combine(members.list().ofMaxSize(4), endings)
                .as((list, ending) -> "{" + String.join(",", list) + ending)
                .list().ofMaxSize(12)
                .map(lines -> String.join("", lines));
    }

    /** Sound arrays; one in two is then cut off, or loses or gains a character. */
    @Provide
    Arbitrary<String> arrays() {
        Arbitrary<String> items = Arbitraries.of("{\"n\":1.50,\"s\":\"],\\\"{\\\\\"}", "{\"n\":1,\"n\":2}", "{}", "7",
                "{\r\n \"s\" : \"é\",\n \"x\": null\r}", "{\"a\":{\"b\":[\"x\",\"y\"]},\"s\":[{},[]]}", "[]", "\",\"");
        Arbitrary<String> spaces = Arbitraries.of("", "", " ", "\n", "\r\n\t");
        Arbitrary<String> sound = Combinators.combine(items.list().ofMaxSize(5), spaces, spaces)
                .as((list, before, after) -> after + "[" + after + String.join(before + "," + after, list) + before
                        + "]" + after);
        Arbitrary<String> marks = Arbitraries.of("", ",", "[", "]", "{", "}", "\"", "\\", "\n", "\u00a0", "[]");
        return Combinators.combine(sound, Arbitraries.longs(), marks).as((text, seed, mark) -> {
            Random random = new Random(seed);
            int at = random.nextInt(text.length());
            return switch (random.nextInt(6)) {
                case 0 -> text.substring(0, at);
                case 1 -> text.substring(0, at) + mark + text.substring(at + 1);
                case 2 -> text.substring(0, at + 1) + mark + text.substring(at + 1);
                default -> text;
            };
        });
    }
}
