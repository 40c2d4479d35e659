package dev.clinker.cxl.syntax;

import static dev.clinker.cxl.syntax.TokenKind.ASSIGN;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_BRACE;
import static dev.clinker.cxl.syntax.TokenKind.COLON;
import static dev.clinker.cxl.syntax.TokenKind.DOT;
import static dev.clinker.cxl.syntax.TokenKind.EMIT;
import static dev.clinker.cxl.syntax.TokenKind.END;
import static dev.clinker.cxl.syntax.TokenKind.LET;
import static dev.clinker.cxl.syntax.TokenKind.NAME;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_BRACE;
import static dev.clinker.cxl.syntax.TokenKind.QUOTED_NAME;

import dev.clinker.record.StringValue;
import java.util.Optional;

/** Finds the way on after a syntax error, and guesses the names that the skipped text was meant to declare. */
final class ErrorRecovery {
    private final TokenStream tokens;

    ErrorRecovery(TokenStream tokens) {
        this.tokens = tokens;
    }

    /** Skips the rest of the statement that began at {@code start}, but not the brace that closes its block. */
    void skipStatement(int start, boolean inBlock) {
        int braces = 0;
        for (int i = start; i < tokens.position(); i++) {
            braces += braceChange(tokens.get(i));
        }
        int failure = tokens.position();
        while (!tokens.at(END)) {
            boolean closesBlock = inBlock && braces <= 0 && tokens.at(CLOSE_BRACE);
            if (closesBlock || (tokens.position() > start && atStatement(tokens.position() == failure))) {
                return;
            }
            braces += braceChange(tokens.next());
        }
    }

    /** Skips what is left of a block whose opening brace has been taken. */
    void skipBlock() {
        int braces = 1;
        while (braces > 0 && !tokens.at(END)) {
            braces += braceChange(tokens.next());
        }
    }

    /**
     * The name that the skipped statement seems to give a value to. Declaring it spares its readers an error of their
     * own.
     */
    Optional<String> assignedName(int start) {
        boolean declares = tokens.get(start).is(EMIT) || tokens.get(start).is(LET);
        for (int i = start + 1; i < tokens.position() && !tokens.get(i).startsLine(); i++) {
            if (tokens.get(i).is(ASSIGN)) {
                return nameBetween(declares ? start + 1 : i - 1, i - 1);
            }
        }
        return declares && start + 1 < tokens.position() ? nameBetween(start + 1, start + 1) : Optional.empty();
    }

    /** Whether the skipped statement may be, or hold, an {@code emit} whose column is only guessed or not at all. */
    boolean mayHaveHiddenEmit(int start) {
        Token first = tokens.get(start);
        Token target = tokens.get(start + 1);
        boolean namesColumn = (target.is(NAME) || target.is(QUOTED_NAME)) && tokens.get(start + 2).is(ASSIGN);
        boolean understood = first.is(EMIT) ? namesColumn : first.kind().startsStatement();
        String rest = start + 1 < tokens.position() ? tokens.written(target, tokens.peek(-1)) : "";
        return !understood || rest.contains("emit");
    }

    private Optional<String> nameBetween(int first, int last) {
        if (last < first) {
            return Optional.empty();
        }
        Token token = tokens.get(first);
        if (first == last && token.is(QUOTED_NAME)) {
            return Optional.of(token.text());
        }
        if (first == last && token.value() instanceof StringValue text && !text.isEmpty()) {
            return Optional.of(text.toString());
        }
        return token.is(TokenKind.DOLLAR) ? Optional.empty() : Optional.of(tokens.written(token, tokens.get(last)));
    }

    /** A keyword may also be a method, a key, or a column's name that lacks its back-quotes. */
    private boolean atStatement(boolean atFailure) {
        Token token = tokens.peek();
        Token after = tokens.peek(1);
        if (!token.kind().startsStatement() || tokens.peek(-1).is(DOT) || after.is(COLON)) {
            return false;
        }
        boolean declares = (token.is(EMIT) || token.is(LET)) && (after.is(NAME) || after.is(QUOTED_NAME));
        return token.startsLine() || declares || !atFailure;
    }

    private static int braceChange(Token token) {
        if (token.is(OPEN_BRACE)) {
            return 1;
        }
        return token.is(CLOSE_BRACE) ? -1 : 0;
    }
}
