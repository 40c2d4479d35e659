package dev.clinker.plan.path;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import org.safere.Pattern;

/**
 * A pattern of {@code *}, {@code ?} and {@code […]} over file names. It runs on SafeRE: the JDK's globs backtrack,
 * which takes exponential time on a run of stars.
 */
public final class Glob {
    /** About what a character and a pattern's fixed parts take, in instructions. */
    private static final int COST_PER_CHARACTER = 3;
    private static final int COST_PER_GLOB = 30;

    private final String text;
    private final Pattern pattern;

    private Glob(String text) {
        this.text = text;
        this.pattern = Pattern.compile(toRegex(UserPaths.fileName(text)), Pattern.DOTALL);
    }

    /** Nothing, once reported, if the glob is forbidden as a path or is malformed. */
    public static Optional<Glob> check(Spanned<String> written, Diagnostics diagnostics) {
        try {
            long cost = COST_PER_GLOB + (long) COST_PER_CHARACTER * written.value().length();
            return UserPaths.check(written, diagnostics)
                    .filter(allowed -> diagnostics.patterns().spend(cost, written.span(), diagnostics))
                    .map(Glob::new);
        } catch (PatternSyntaxException malformed) {
            diagnostics.error(Code.INVALID_VALUE, written.span(),
                    "the glob `%s` is malformed: %s".formatted(written.value(), malformed.getDescription()))
                    .help("a set is written `[abc]`, `[a-z]` or `[!0-9]`, and a bracket itself as `[[]`");
            return Optional.empty();
        }
    }

    public String text() {
        return text;
    }

    public boolean matches(String fileName) {
        return pattern.matcher(fileName).matches();
    }

    private static String toRegex(String glob) {
        StringBuilder regex = new StringBuilder();
        int at = 0;
        while (at < glob.length()) {
            int character = glob.codePointAt(at);
            at += Character.charCount(character);
            switch (character) {
                case '*' -> regex.append(".*");
                case '?' -> regex.append('.');
                case '[' -> at = appendSet(glob, at, regex);
                default -> regex.append(quoted(character));
            }
        }
        return regex.toString();
    }

    /** Returns where the set ends. A {@code ]} that comes first in it is a member. */
    private static int appendSet(String glob, int start, StringBuilder regex) {
        boolean negated = glob.startsWith("!", start) || glob.startsWith("^", start);
        int first = negated ? start + 1 : start;
        int close = glob.indexOf(']', first + 1);
        if (close < 0) {
            throw new PatternSyntaxException("missing closing ]", glob, start);
        }
        regex.append(negated ? "[^" : "[");
        int[] members = glob.substring(first, close).codePoints().toArray();
        int next = 0;
        while (next < members.length) {
            regex.append(quoted(members[next++]));
            if (next + 1 < members.length && members[next] == '-') {
                regex.append('-').append(quoted(members[next + 1]));
                next += 2;
            }
        }
        regex.append(']');
        return close + 1;
    }

    private static String quoted(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
