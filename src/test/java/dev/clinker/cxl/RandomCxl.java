package dev.clinker.cxl;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes CXL over {@link Workbench#ORDERS}, by filling templates. About half of it typechecks. */
final class RandomCxl {
    /** A capital after {@code §} is a hole for a number, string, bool, date, array, map or anything (X). */
    private static final Pattern HOLE = Pattern.compile("§([NSBDAMX])");
    private static final Map<Character, List<String>> LEAVES = Map.of(
            'N', List.of("qty", "gap", "amount", "weight", "0", "2", "9223372036854775807", "1.5", "extra.size"),
            'S', List.of("sku", "''", "'12'", "'é😀'", "tags[0]", "$source.file", "'\\@a'"),
            'B', List.of("gift", "true", "false", "null"),
            'D', List.of("placed", "now", "#9999-12-31#"),
            'A', List.of("tags", "[]", "[1, null, 2.5]"),
            'M', List.of("extra", "{}"),
            'X', List.of("null", "extra", "extra.none", "x"));
    private static final Map<Character, List<String>> BRANCHES = Map.of(
            'N', List.of("§N + §N - §N", "§N * §N", "§N / §N", "§N % §N", "-§N", "§N ?? §N", "§N.abs()", "§N.round(§N)",
                    "§N.floor()", "§N.clamp(§N, §N)", "§N.min(§N)", "§S.length()", "§S.try_int()", "§N.to_decimal()",
                    "§A.sum()", "if §B then §N else §N", "§D.diff_days(§D)", "§N.catch(§N)", "lib.add(§N, §N)"),
            'S', List.of("§S + §S", "§S.upper()", "§S.substring(§N, §N)", "§X.to_string()", "§S.concat(§X, §X, §X)",
                    "§A.join(§S)", "§X.type_of()", "match §N { §N => §S, _ => §S }", "§S.capture(§S)"),
            'B', List.of("§N < §N", "§N == §N", "§S != §S", "§S >= §S", "§X == §X", "§X <= §X", "§B and §B", "§B or §B",
                    "not §B", "§X.is_null()", "§A.any(it => it == §X)", "§X.is_in(§A)"),
            'D', List.of("§D.add_days(§N)", "§D.start_of('week')", "§S.try_date()", "if §B then §D"),
            'A', List.of("[§X, §X]", "[x + §N for x in §A if §B]", "§A.map(it => [it, §X])", "§A.filter(it => it)",
                    "§S.split(§S)", "§M.values()", "§A.sort()"),
            'M', List.of("{a: §X, [§S]: §X}", "§M.merge(§M)", "§M.set(§S, §X)"),
            'X', List.of("§A[§N]", "§M[§S]", "§M.a", "§X ?? §X", "match { §B => §X, _ => §X }", "lib.add(§X, §X)",
                    "§X.null_if(§X)"));
    private static final List<String> PROGRAMS = List.of(
            "let x = §X emit v = §X",
            "let x = §N emit qty = §N filter §B emit v = qty ?? §N",
            "let x = §S emit v = §X emit each x in §A outer { emit v = §X emit w = x } emit each y in §A {}",
            "let x = §X distinct by x trace if §B then §X emit v = §B");
    private static final List<String> SCRAPS = List.of("(", ")", "[", "]", "{", "}", "\"", "'", "`", "#", "#1", "$",
            ".", ",", "=", "=>", "\n", "\r", "\\", "😀", "_", " emit ", " let ", " each ", " use ", " fn ", " if ",
            " else ", " it ", " match ", " sum(", "$window.lag", "$window.", "$doc.", "$record.", "*", "\0");

    static final Map<String, String> MODULE = Map.of("lib.cxl", "fn add(a, b) = a + b");

    /** Finds the templates that make a whole program go row by row. */
    private static final Pattern BY_ROWS = Pattern.compile("§[AM]|\\[|lib\\.|^x$");

    private final Random random;
    private boolean scalarsOnly;

    RandomCxl(long seed) {
        this.random = new Random(seed);
    }

    String program() {
        return "use lib let x = extra.box " + fill(pick(PROGRAMS), 3);
    }

    /** A program of the operators and methods that have vector loops. */
    String scalarProgram() {
        scalarsOnly = true;
        return fill(pick(List.of("emit v = §N", "emit v = §S", "emit v = §B", "filter §B emit v = §X",
                "let y = §N emit qty = y filter §B emit v = qty ?? §N")), 3);
    }

    /** A program with a few pieces cut out of it and a few scraps put in. */
    String damaged() {
        StringBuilder text = new StringBuilder(program());
        for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
            int length = text.codePointCount(0, text.length());
            int start = random.nextInt(length + 1);
            int end = Math.min(length, start + random.nextInt(random.nextInt(10) == 0 ? 200 : 4));
            text.replace(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end), pick(SCRAPS));
        }
        return text.toString();
    }

    String expression() {
        return fill("§X", 3);
    }

    private String fill(String template, int depth) {
        return HOLE.matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement("(" + expression(hole.group(1).charAt(0), depth) + ")"));
    }

    private String expression(char wanted, int depth) {
        boolean anyKind = wanted == 'X' || random.nextInt(30) == 0;
        String kinds = scalarsOnly ? "NSBDX" : "NSBDAMX";
        char kind = anyKind ? kinds.charAt(random.nextInt(kinds.length())) : wanted;
        return random.nextInt(depth + 1) == 0 ? pick(LEAVES.get(kind)) : fill(pick(BRANCHES.get(kind)), depth - 1);
    }

    private String pick(List<String> choices) {
        String choice = choices.get(random.nextInt(choices.size()));
        return scalarsOnly && BY_ROWS.matcher(choice).find() ? pick(choices) : choice;
    }
}
