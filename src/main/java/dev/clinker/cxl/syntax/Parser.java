package dev.clinker.cxl.syntax;

import dev.clinker.cxl.syntax.TokenStream.SyntaxError;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.SourceText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Parses the texts of one compile, and bounds how much they may hold together. Belongs to one thread. */
public final class Parser {
    private static final int MAX_PROGRAM_BYTES = 64 * 1024;

    /** Keeps the trees of one compile to some tens of megabytes, however modules and aliases multiply its text. */
    private static final int MAX_TOKENS = 500_000;

    private final int nestingLimit;
    private int tokensLeft = MAX_TOKENS;

    public Parser(int nestingLimit) {
        this.nestingLimit = nestingLimit;
    }

    public Script program(SourceText source, Diagnostics diagnostics) {
        checkSize(source, diagnostics);
        return script(source, diagnostics, StatementParser::program);
    }

    public Script module(SourceText source, Diagnostics diagnostics) {
        return script(source, diagnostics, StatementParser::module);
    }

    public Expr expression(SourceText source, Diagnostics diagnostics) {
        checkSize(source, diagnostics);
        try {
            TokenStream tokens = tokens(source, diagnostics);
            Expr expression = new ExpressionParser(tokens, nestingLimit).expression();
            tokens.expect(TokenKind.END, "an operator or the end of the expression");
            return expression;
        } catch (SyntaxError reported) {
            return new Expr.Broken(source.span());
        }
    }

    private Script script(SourceText source, Diagnostics diagnostics, Function<StatementParser, Script> rule) {
        try {
            TokenStream tokens = tokens(source, diagnostics);
            return rule.apply(new StatementParser(tokens, new ExpressionParser(tokens, nestingLimit)));
        } catch (SyntaxError reported) {
            return new Script(List.of(), List.of(), List.of(), false);
        }
    }

    private TokenStream tokens(SourceText source, Diagnostics diagnostics) {
        Lexer lexer = new Lexer(source.text(), new FoldedComments(source, diagnostics));
        List<Token> tokens = new ArrayList<>();
        while (tokens.isEmpty() || !tokens.getLast().is(TokenKind.END)) {
            Token token = lexer.next();
            if (tokensLeft == 0) {
                diagnostics.error(Code.TOO_LARGE, source.span(token.start(), token.end()),
                        "the CXL of this pipeline and its modules has more than " + MAX_TOKENS + " tokens")
                        .help("keep a large table in a file, and join it in with a `combine`");
                throw new SyntaxError();
            }
            tokensLeft--;
            tokens.add(token);
        }
        return new TokenStream(source, tokens, diagnostics);
    }

    private static void checkSize(SourceText source, Diagnostics diagnostics) {
        int size = source.text().getBytes(StandardCharsets.UTF_8).length;
        if (size > MAX_PROGRAM_BYTES) {
            diagnostics.error(Code.TOO_LARGE, source.span(),
                    "this CXL is " + size + " bytes long, and the limit is 64 KiB")
                    .help("divide it between nodes, or move constants and functions into a module");
        }
    }
}
