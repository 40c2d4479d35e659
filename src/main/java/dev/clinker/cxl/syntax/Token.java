package dev.clinker.cxl.syntax;

import dev.clinker.record.Value;
import org.jspecify.annotations.Nullable;

/**
 * @param text a word or a quoted name, without its quotes; a float's digits; what is wrong with an invalid token
 * @param value of a literal; otherwise null
 * @param help for an invalid token, what to write instead
 */
record Token(TokenKind kind, int start, int end, boolean startsLine, String text, Value value, @Nullable String help) {
    boolean is(TokenKind wanted) {
        return kind == wanted;
    }

    /** Whether this is a name that has a meaning in just one place, such as {@code outer}. */
    boolean isName(String word) {
        return kind == TokenKind.NAME && text.equals(word);
    }
}
