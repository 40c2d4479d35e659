package dev.clinker.format.xlsx;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** What a cell's number format makes a number look like. */
enum NumberFormatKind {
    NUMBER,
    DATE,
    DATE_TIME,
    TIME;

    /** Of a format that workbooks know by its number alone. */
    static NumberFormatKind ofBuiltIn(int id) {
        if (id == 22 || id == 77) {
            return DATE_TIME;
        }
        boolean thaiTime = between(id, 75, 76) || id == 78 || id == 80;
        if (between(id, 18, 21) || between(id, 32, 33) || id == 45 || id == 47 || thaiTime) {
            return TIME;
        }
        boolean eastAsianDate = between(id, 27, 36) || between(id, 50, 58);
        boolean thaiDate = between(id, 71, 74) || id == 81;
        return between(id, 14, 17) || eastAsianDate || thaiDate ? DATE : NUMBER;
    }

    /** Of a format such as {@code dd/mm/yyyy}. An elapsed time, such as {@code [h]:mm}, is a number. */
    static NumberFormatKind ofCode(String code) {
        // The Thai letters are for day, month and Buddhist year, then hour, minute and second.
        String letters = StringUtils.replaceChars(placeholders(code), "วดปชนท", "dmyhms")
                .replace("general", "").replace("am/pm", "h").replace("a/p", "h").replace("bb", "yy");
        if (letters.contains("[")) {
            return NUMBER;
        }
        boolean time = StringUtils.containsAny(letters, 'h', 's');
        if (StringUtils.containsAny(letters, 'y', 'd') || (letters.contains("m") && !time)) {
            return time ? DATE_TIME : DATE;
        }
        return time ? TIME : NUMBER;
    }

    /** How many digits a number's format shows at least before the point: 5 for {@code 00000}. */
    static int leastDigits(String code) {
        String positive = StringUtils.substringBefore(placeholders(code), ';');
        boolean scales = StringUtils.containsAny(positive, '%', 'e', '/', '[');
        return scales ? 0 : StringUtils.countMatches(StringUtils.substringBefore(positive, '.'), '0');
    }

    /** The code in lower case, without its literal text, colours and locales. An elapsed unit leaves its bracket. */
    private static String placeholders(String written) {
        String code = written.toLowerCase(Locale.ROOT);
        StringBuilder kept = new StringBuilder();
        int at = 0;
        while (at < code.length()) {
            char next = code.charAt(at);
            int last = switch (next) {
                case '"' -> code.indexOf('"', at + 1);
                case '[' -> code.indexOf(']', at + 1);
                case '\\', '_', '*' -> at + 1;
                default -> at;
            };
            boolean elapsed = next == '[' && last > at && StringUtils.containsOnly(code.substring(at, last), "[hmsชนท");
            if (last == at || elapsed) {
                kept.append(next);
            }
            at = last < 0 ? code.length() : last + 1;
        }
        return kept.toString();
    }

    private static boolean between(int id, int first, int last) {
        return id >= first && id <= last;
    }
}
