package dev.clinker.cxl.syntax;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.ValueText;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parser's place in one text, and its way of saying what it did not expect there. */
final class TokenStream {
    private final SourceText source;
    private final List<Token> tokens;
    private final Diagnostics diagnostics;
    private int position;

    /** @param tokens ending in {@link TokenKind#END} */
    TokenStream(SourceText source, List<Token> tokens, Diagnostics diagnostics) {
        this.source = source;
        this.tokens = tokens;
        this.diagnostics = diagnostics;
    }

    int position() {
        return position;
    }

    Token get(int index) {
        return tokens.get(Math.clamp(index, 0, tokens.size() - 1));
    }

    Token peek() {
        return get(position);
    }

    Token peek(int ahead) {
        return get(position + ahead);
    }

    boolean at(TokenKind kind) {
        return peek().is(kind);
    }

    Token next() {
        Token token = peek();
        position += token.is(TokenKind.END) ? 0 : 1;
        return token;
    }

    boolean accept(TokenKind kind) {
        boolean found = at(kind);
        if (found) {
            next();
        }
        return found;
    }

    void expect(TokenKind kind) {
        expect(kind, "`" + kind.spelling() + "`");
    }

    void expect(TokenKind kind, String expectation) {
        if (!accept(kind)) {
            throw unexpected(expectation);
        }
    }

    void expect(TokenKind kind, String expectation, String help) {
        if (!accept(kind)) {
            throw unexpected(expectation, Objects.requireNonNullElse(ForeignSyntax.afterExpression(this), help));
        }
    }

    /** A plain name, such as a {@code let} has. */
    Spanned<String> name(String expectation) {
        if (!at(TokenKind.NAME)) {
            throw unexpected(expectation, at(TokenKind.QUOTED_NAME) ? "only a column's name may be quoted" : null);
        }
        return spanned(next());
    }

    Spanned<String> column() {
        if (!at(TokenKind.NAME) && !at(TokenKind.QUOTED_NAME)) {
            throw unexpected("a column's name",
                    "put a name between back-quotes if it is a keyword or has more than letters, digits and `_`");
        }
        return spanned(next());
    }

    Spanned<String> spanned(Token token) {
        return new Spanned<>(token.text(), span(token));
    }

    Span span(Token token) {
        return source.span(token.start(), token.end());
    }

    /** From {@code first} through the last token taken. */
    Span spanFrom(Token first) {
        return source.span(first.start(), Math.max(first.end(), peek(-1).end()));
    }

    String written(Token first, Token last) {
        return source.text().substring(first.start(), last.end());
    }

    SyntaxError unexpected(String expectation) {
        return unexpected(expectation, ForeignSyntax.afterExpression(this));
    }

    SyntaxError unexpected(String expectation, @Nullable String help) {
        Token found = peek();
        if (found.is(TokenKind.INVALID)) {
            return fail(Code.SYNTAX, span(found), found.text(),
                    peek(1).is(TokenKind.END) ? atEnd(found.help()) : found.help());
        }
        if (!found.is(TokenKind.END)) {
            return fail(Code.SYNTAX, span(found), "expected " + expectation + ", found " + describe(found), help);
        }
        if (position == 0) {
            return fail(Code.SYNTAX, source.span(), "expected " + expectation + ", found nothing", atEnd(null));
        }
        Token last = peek(-1);
        return fail(Code.SYNTAX, span(last), "expected " + expectation + " after " + describe(last), atEnd(null));
    }

    private @Nullable String atEnd(@Nullable String help) {
        return source.isCutByComment()
                ? "YAML takes the `#` after this for the start of a comment: put the whole value in quotes"
                : help;
    }

    SyntaxError fail(Code code, Span span, String message, @Nullable String help) {
        report(code, span, message, help);
        return new SyntaxError();
    }

    /** For a mistake after which the parser still knows where it is. */
    void report(Code code, Span span, String message, @Nullable String help) {
        diagnostics.error(code, span, message).help(help);
    }

    int errorCount() {
        return diagnostics.errorCount();
    }

    private String describe(Token token) {
        return token.is(TokenKind.QUOTED_NAME)
                ? "the quoted name " + ValueText.quote(token.text())
                : ValueText.quote(written(token, token));
    }

    /** Unwinds the parser to the start of a statement. It is thrown once the mistake has been reported. */
    static final class SyntaxError extends RuntimeException {
        private static final long serialVersionUID = 1;

        SyntaxError() {
            super(null, null, false, false);
        }
    }
}
