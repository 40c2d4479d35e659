package dev.clinker.cxl.syntax;

import static dev.clinker.cxl.syntax.TokenKind.ASSIGN;
import static dev.clinker.cxl.syntax.TokenKind.MINUS;
import static dev.clinker.cxl.syntax.TokenKind.NAME;

import dev.clinker.record.StringValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Recognises SQL, Python and the like around the token where the parser is stuck, and says what CXL has instead. */
final class ForeignSyntax {
    static final String CHOICE = "a choice is written `if a then x else if b then y else z`";

    private static final String COMMENT = "a comment starts with `#`";

    private ForeignSyntax() {}

    /** For a token that can neither continue nor end what comes before it. */
    static @Nullable String afterExpression(TokenStream tokens) {
        Token found = tokens.peek();
        Token before = tokens.peek(-1);
        if (startsSqlComment(tokens, -3)) {
            return COMMENT;
        }
        if (isMiscased(before) || isMiscased(found)) {
            return lowerCase(isMiscased(before) ? before : found);
        }
        if (wordOf(before).equals("case")) {
            return "write `match { a => x, b => y, _ => z }`, or `if … then … else …`";
        }
        String help = found.kind().isWord() ? forWord(wordOf(found), wordOf(tokens.peek(1))) : forSymbol(before, found);
        boolean twoNames = before.is(NAME) && found.is(NAME) && !found.startsLine();
        return help == null && twoNames ? "put a column's name between back-quotes if it has a space" : help;
    }

    /** For a token that starts no statement. */
    static @Nullable String atStatement(TokenStream tokens) {
        Token first = tokens.peek();
        if (startsSqlComment(tokens, 0)) {
            return COMMENT;
        }
        if (first.is(NAME) && tokens.peek(1).is(ASSIGN)) {
            return "write `emit` before it to set a column, or `let` to name a value";
        }
        return switch (wordOf(first)) {
            case "where" -> "write `filter`";
            case "select", "return" ->
                "set each column with `emit NAME = VALUE`; the others pass through by themselves";
            case "drop", "del", "delete" -> "a transform removes no column: list it under an output's `exclude`";
            case "if" -> "`if` gives a value, as in `emit x = if a then 1 else 2`; to drop records, write `filter`";
            case "for" -> "to make a record of each element, write `emit each x in items { … }`";
            default -> null;
        };
    }

    private static @Nullable String forWord(String word, String next) {
        return switch (word) {
            case "is" -> next.equals("not") ? "write `!= null`" : "write `== null`";
            case "in" -> "write `x.is_in([a, b])`";
            case "not" -> next.equals("in") ? "write `not x.is_in([a, b])`" : "put `not` before the whole condition";
            case "like", "ilike" -> "write `.starts_with(…)`, `.ends_with(…)`, `.contains(…)` or `.matches(REGEX)`";
            case "between" -> "write `x >= low and x <= high`";
            case "as" -> "a column is named by `emit NAME = VALUE`, and a value converted by a method such as "
                    + "`.to_int()`";
            case "end" -> "remove it: an `if` ends with its last branch";
            case "if", "elif", "elsif", "elseif" -> CHOICE;
            default -> null;
        };
    }

    private static @Nullable String forSymbol(Token before, Token found) {
        if (before.isName("f") && found.value() instanceof StringValue) {
            return "join text with `+` or `.concat(…)`";
        }
        if (before.is(TokenKind.NOW) && found.is(TokenKind.OPEN_PAREN)) {
            return "write `now` without parentheses";
        }
        return found.is(ASSIGN) ? "to compare, write `==`" : null;
    }

    private static boolean startsSqlComment(TokenStream tokens, int ahead) {
        Token first = tokens.peek(ahead);
        Token second = tokens.peek(ahead + 1);
        return first.is(MINUS) && second.is(MINUS) && first.end() == second.start();
    }

    private static boolean isMiscased(Token token) {
        return token.is(NAME) && switch (wordOf(token)) {
            case "and", "or", "not", "if", "then", "else" -> true;
            default -> false;
        };
    }

    private static String lowerCase(Token keyword) {
        return "keywords are in lower case: write `" + wordOf(keyword) + "`";
    }

    private static String wordOf(Token token) {
        return token.kind().isWord() ? token.text().toLowerCase(Locale.ROOT) : "";
    }
}
