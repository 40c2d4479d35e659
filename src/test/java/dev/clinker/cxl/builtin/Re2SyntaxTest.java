package dev.clinker.cxl.builtin;

import static dev.clinker.cxl.builtin.Calls.call;
import static dev.clinker.cxl.builtin.Calls.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Patterns mean what they mean to RE2/J, although SafeRE runs them. */
class Re2SyntaxTest {
    private static final List<String> CHARACTERS = List.of("a", "b", "A", "é", "É", "k", "1", " ", "-", "_", "🚢", ".",
            "\\d", "\\D", "\\s", "\\S", "\\w", "\\W", "\\v", "\\n", "\\r", "\\141", "\\x41", "\\x{e9}", "\\.", "\\&",
            "[ab]", "[^a]", "[a-z]", "[^\\W_]", "[]a]", "[a&&b]", "[a[b]", "[\\d-a]", "[a-]", "[[:alpha:]]",
            "[[:^space:]1]", "[^[:punct:]]", "\\pL", "\\PL", "\\p{Lu}", "\\p{^Greek}", "[\\p{Greek}\\pN]", "\\p{Any}",
            "\\Qa.\\E", "{a", "a{,2}", "]");
    private static final List<String> ASSERTIONS = List.of("^", "$", "\\A", "\\z", "\\b", "\\B", "(?i)", "(?-i)",
            "(?s)",
            "(?m)", "(?U)");
    private static final List<String> REPEATS = List.of("", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}",
            "{0,2}?", "{2,}");
    private static final List<String> GROUPS = List.of("(", "(", "(?:", "(?i:", "(?s-i:", "(?m:");
    private static final List<String> TEXT = List.of("a", "a", "b", "A", "B", "é", "É", "\u212A", "λ", "1", " ", "-",
            "_",
            ".", "&", "[", "]", "{", "\n", "\r", "\013", "\u2028", "\u0301", "🚢");
    private static final List<String> FRAGMENTS = List.of("(", ")", "(?:", "(?i)", "(?", "(?P<n>", "(?<m>", "(?=", "[",
            "]", "[^", "[:", ":]", "[:word:]", "-", "\\", "\\Q", "\\E", "\\pL", "\\p{", "Han", "\\x", "\\x{", "\\0",
            "\\d", "41", "8", "{", ",", "}", "|", "?", "*", "+", "^", "a", "z", "🚢");

    @Property(seed = "20300418", tries = 1_000, shrinking = ShrinkingMode.OFF)
    void findsWhatRe2jFinds(@ForAll long seed) {
        Random random = new Random(seed);
        compareWithRe2j(alternatives(random, 2), random);
    }

    /** Such a group is not tracked, but found from the ends of the match. */
    @Property(seed = "20301231", tries = 1_000, shrinking = ShrinkingMode.OFF)
    void findsAGroupBetweenLiteralsAsRe2jDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> literals = List.of("a", "b", " ", "-", "\\.", "\\\\", "1");
        compareWithRe2j((random.nextBoolean() ? "^" : "") + some(random, literals, 2) + "(" + alternatives(random, 0)
                + ")" + some(random, literals, 2) + (random.nextBoolean() ? "$" : ""), random);
    }

    private static void compareWithRe2j(String regex, Random random) {
        Pattern expected = Pattern.compile(regex);
        for (int i = 0; i < 8; i++) {
            // The manual names this one difference: under `(?m)`, no line starts after a last line feed.
            String text = some(random, TEXT, 7).replaceAll("\n\\z", regex.contains("(?m") ? "\na" : "\n");
            Matcher matcher = expected.matcher(text);
            boolean found = matcher.find();
            String first = found && matcher.groupCount() > 0 ? matcher.group(1) : null;
            String what = "%s in %s".formatted(regex, StringValue.of(text).toString().chars().boxed().toList());

            assertThat(call(text, "matches", regex)).as(what).isEqualTo(value(found));
            assertThat(call(text, "capture", regex, 1)).as(what).isEqualTo(first == null ? Value.NULL : value(first));
            assertThat(call(text, "regex_replace", regex, "<$0>")).as(what).isEqualTo(value(marked(expected, text)));
        }
    }

    @Property(seed = "20300419", tries = 10_000, shrinking = ShrinkingMode.OFF)
    void refusesWhatRe2jRefuses(@ForAll long seed) {
        String regex = some(new Random(seed), FRAGMENTS, 6);
        // RE2/J stumbles over a repeated `{` and over `[:]`, and lets flags stand between two repeats.
        Assume.that(!Pattern.matches(".*(\\{[*+?{]|\\[:\\]|[*+?}](\\(\\?i?\\)|\\\\Q\\\\E)).*", regex));

        assertThat(compiles(() -> Regex.compile(StringValue.of(regex)))).as(regex)
                .isEqualTo(compiles(() -> Pattern.compile(regex)));
    }

    @Property(seed = "20300420", tries = 2_000, shrinking = ShrinkingMode.OFF)
    void whatItLetsThroughCompilesToASmallProgram(@ForAll long seed) {
        Random random = new Random(seed);
        String regex = some(random, FRAGMENTS, 4) + "(a{120}" + some(random, FRAGMENTS, 4) + ")"
                + some(random, FRAGMENTS, 4) + "{120}";

        compiles(() -> assertThat(Regex.compile(StringValue.of(regex)).size()).as(regex).isLessThan(12_000));
    }

    /** Unbounded, the DFAs of these patterns would hold hundreds of megabytes. */
    @Test
    void hostilePatternsLeaveLittleInTheThreadThatRanThem() {
        Random random = new Random(20300421);
        String text = Stream.generate(() -> random.nextBoolean() ? "a" : "b").limit(12_000)
                .collect(Collectors.joining());
        List<Regex> kept = new ArrayList<>();
        long before = usedHeap();
        for (int i = 0; i < 40; i++) {
            kept.add(Regex.compile(StringValue.of("[ab]*a[ab]{20}[cd" + (i % 2 == 0 ? "]" : "\\p{Lu}]"))));
            assertThat(kept.getLast().isFoundIn(text)).isFalse();
            assertThat(kept.getLast().isFoundIn(text + "a".repeat(21) + "c")).isTrue();
        }

        assertThat(usedHeap() - before).isLessThan(32 << 20);
        assertThat(kept).allMatch(regex -> regex.isFoundIn("a".repeat(21) + "d"));
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static boolean compiles(Runnable compiling) {
        try {
            compiling.run();
            return true;
        } catch (RecordFailure | PatternSyntaxException malformed) {
            return false;
        }
    }

    /** With each match between angle brackets, but for an empty one right after another. */
    private static String marked(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        StringBuilder out = new StringBuilder();
        int lastEnd = -1;
        int from = 0;
        while (from <= text.length() && matcher.find(from)) {
            if (matcher.end() > lastEnd) {
                out.append(text, Math.max(lastEnd, 0), matcher.start()).append('<').append(matcher.group()).append('>');
                lastEnd = matcher.end();
            }
            boolean inside = matcher.end() < text.length();
            int step = inside ? Character.charCount(text.codePointAt(matcher.end())) : 1;
            from = matcher.end() + (matcher.end() > matcher.start() ? 0 : step);
        }
        return out.append(text, Math.max(lastEnd, 0), text.length()).toString();
    }

    private static String alternatives(Random random, int depth) {
        String first = sequence(random, depth);
        return random.nextInt(4) == 0 ? first + "|" + sequence(random, depth) : first;
    }

    private static String sequence(Random random, int depth) {
        StringBuilder items = new StringBuilder();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            int kind = random.nextInt(6);
            if (kind == 0) {
                items.append(pick(random, ASSERTIONS));
            } else if (kind == 1 && depth > 0) {
                // Engines differ, as RE2's own do, on how often a group that matches nothing is repeated.
                String group = pick(random, GROUPS) + alternatives(random, depth - 1) + ")";
                String repeat = pick(random, REPEATS);
                items.append(repeat.isEmpty() ? group : "(?:" + group + "[^b])" + repeat);
            } else {
                items.append(pick(random, CHARACTERS)).append(pick(random, REPEATS));
            }
        }
        return items.toString();
    }

    private static String some(Random random, List<String> pieces, int most) {
        return Stream.generate(() -> pick(random, pieces)).limit(random.nextInt(most + 1))
                .collect(Collectors.joining());
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
