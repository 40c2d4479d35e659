package dev.clinker.format.fixed;

import dev.clinker.format.text.Characters;
import dev.clinker.yaml.Key;
import dev.clinker.yaml.Keys;
import dev.clinker.yaml.OptionalKey;
import dev.clinker.yaml.Shapes;

/**
 * Lines of one character that bring a file's number of lines to a multiple, as in an ACH file.
 *
 * @param character an ASCII one
 */
public record FillerLines(int multiple, char character) {
    private static final int LARGEST = 1000;
    private static final Keys FIELDS = new Keys("`fill`");
    private static final Key<Integer> TO = FIELDS.required("to", Shapes.intBetween(1, LARGEST),
            "What the number of lines is made a multiple of.");
    private static final Key<Character> WITH = FIELDS.required("with", Characters.ascii("with"),
            "The character that those lines are made of.");

    static final Keys KEYS = new Keys("filling");
    static final OptionalKey<FillerLines> KEY = KEYS.optional("fill",
            FIELDS.readAs(fields -> new FillerLines(fields.get(TO), fields.get(WITH))),
            "Lines of one character that end the file: an output with `set` adds them, and a source skips them.");

    /** Whether a line's text is nothing but the character. */
    boolean makesUp(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at++) {
            if (bytes[at] != character) {
                return false;
            }
        }
        return true;
    }
}
