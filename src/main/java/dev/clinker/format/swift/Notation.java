package dev.clinker.format.swift;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns SWIFT's notation for a field of one line, as Prowide spells it, into a pattern with a group a subfield. */
final class Notation {
    /** Banks leave out the comma of a whole amount. A point could be either mark, so it is not read. */
    static final String AMOUNT = "\\d++(?:,\\d*+)?+|,\\d++";

    private static final Pattern TOKEN = Pattern
            .compile("\\G(?:<(?<name>[A-Z0-9]+)>(?:(?<=<AMOUNT>)\\d+)?|<?(?<length>\\d+)(?<fixed>!?)(?<set>[nacx])>?"
                    + "|(?<mark>[\\[\\]:/]))");
    private static final Map<String, String> NAMED = Map.of("AMOUNT", AMOUNT, "CUR", "[A-Z]{3}", "DATE2", "\\d{6}",
            "DATE4", "\\d{8}", "TIME2", "\\d{6}", "DC", "[DC]", "DM", "[DM]", "N", "N");
    private static final Map<String, String> SETS = Map.of("n", "\\d", "a", "[A-Z]", "c", "[A-Z0-9]", "x", ".");
    private static final Map<String, String> MARKS = Map.of("[", "(?:", "]", ")?", ":", ":", "/", "/");

    private Notation() {}

    /** Empty if the notation has a part that is not known here. Spaces may pad the field. */
    static Optional<Pattern> compile(String notation) {
        StringBuilder pattern = new StringBuilder();
        Matcher token = TOKEN.matcher(notation);
        int end = 0;
        while (token.find() && (token.group("name") == null || NAMED.containsKey(token.group("name")))) {
            pattern.append(translate(token));
            end = token.end();
        }
        return end == notation.length() ? Optional.of(Pattern.compile(pattern + "\\s*+")) : Optional.empty();
    }

    private static String translate(Matcher token) {
        if (token.group("mark") != null) {
            return Objects.requireNonNull(MARKS.get(token.group("mark")));
        }
        if (token.group("name") != null) {
            String space = token.group("name").equals("AMOUNT") ? "\\s*+" : "";
            return space + "(" + NAMED.get(token.group("name")) + ")";
        }
        String least = token.group("fixed").isEmpty() ? "1," : "";
        return "(" + SETS.get(token.group("set")) + "{" + least + token.group("length") + "})";
    }
}
