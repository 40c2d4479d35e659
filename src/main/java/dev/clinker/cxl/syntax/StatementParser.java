package dev.clinker.cxl.syntax;

import static dev.clinker.cxl.syntax.TokenKind.AS;
import static dev.clinker.cxl.syntax.TokenKind.ASSIGN;
import static dev.clinker.cxl.syntax.TokenKind.BY;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_BRACE;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_PAREN;
import static dev.clinker.cxl.syntax.TokenKind.COMMA;
import static dev.clinker.cxl.syntax.TokenKind.DOLLAR;
import static dev.clinker.cxl.syntax.TokenKind.DOT;
import static dev.clinker.cxl.syntax.TokenKind.ELSE;
import static dev.clinker.cxl.syntax.TokenKind.END;
import static dev.clinker.cxl.syntax.TokenKind.FN;
import static dev.clinker.cxl.syntax.TokenKind.IF;
import static dev.clinker.cxl.syntax.TokenKind.IN;
import static dev.clinker.cxl.syntax.TokenKind.IT;
import static dev.clinker.cxl.syntax.TokenKind.LET;
import static dev.clinker.cxl.syntax.TokenKind.NAME;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_BRACE;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_PAREN;
import static dev.clinker.cxl.syntax.TokenKind.QUOTED_NAME;
import static dev.clinker.cxl.syntax.TokenKind.THEN;
import static dev.clinker.cxl.syntax.TokenKind.USE;

import dev.clinker.cxl.syntax.TokenStream.SyntaxError;
import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The statements of a program and the members of a module. Reads one text. */
final class StatementParser {
    private static final int MAX_BLOCK_DEPTH = 32;
    private static final List<String> STATEMENTS = List.of("let", "emit", "filter", "distinct", "trace");
    private static final Set<String> LEVELS = Set.of("debug", "info", "warn", "error");
    private static final Set<Namespace> WRITABLE = EnumSet.of(Namespace.RECORD, Namespace.PIPELINE, Namespace.SOURCE);
    private static final Set<TokenKind> EXPRESSION_STARTS = EnumSet.of(NAME, QUOTED_NAME, TokenKind.LITERAL,
            TokenKind.TRUE, TokenKind.FALSE, TokenKind.NULL, TokenKind.NOW, IT, DOLLAR, IF, TokenKind.MATCH,
            TokenKind.NOT, TokenKind.MINUS, OPEN_PAREN, TokenKind.OPEN_BRACKET, OPEN_BRACE);

    private final TokenStream tokens;
    private final ExpressionParser expressions;
    private final ErrorRecovery recovery;
    private final List<Script.Use> uses = new ArrayList<>();
    private boolean pastImports;
    private boolean complete = true;
    private int blockDepth;

    StatementParser(TokenStream tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.recovery = new ErrorRecovery(tokens);
    }

    Script program() {
        List<Statement> statements = statements();
        return new Script(uses, statements, List.of(), complete);
    }

    Script module() {
        List<Script.Member> members = new ArrayList<>();
        while (!atEndOfItems()) {
            int start = tokens.position();
            try {
                members.add(member());
            } catch (SyntaxError reported) {
                recovery.skipStatement(start, false);
                complete = false;
            }
        }
        return new Script(uses, List.of(), members, complete);
    }

    /** Takes any {@code use} lines, which count even where they are refused, and says whether anything follows. */
    private boolean atEndOfItems() {
        while (tokens.at(USE)) {
            use();
        }
        pastImports = true;
        return tokens.at(END) || (blockDepth > 0 && tokens.at(CLOSE_BRACE));
    }

    private void use() {
        int start = tokens.position();
        Token first = tokens.next();
        List<String> path = new ArrayList<>();
        try {
            path.add(tokens.name("the name of a module").value());
            while (tokens.accept(DOT)) {
                path.add(tokens.peek().kind().isWord() ? tokens.next().text() : tokens.name("a name").value());
            }
            String alias = tokens.accept(AS) ? tokens.name("a name for the module").value() : path.getLast();
            endStatement("`.`, `as`");
            uses.add(new Script.Use(path, alias, tokens.spanFrom(first)));
            if (pastImports) {
                tokens.report(Code.SYNTAX, tokens.spanFrom(first), "expected `use` before every other statement",
                        "move it to the top");
            }
        } catch (SyntaxError reported) {
            recovery.skipStatement(start, blockDepth > 0);
            uses.add(new Script.Use(List.of(), "", tokens.spanFrom(first)));
        }
    }

    private Script.Member member() {
        if (tokens.accept(LET)) {
            Spanned<String> name = tokens.name("a name for the constant");
            return new Script.Member(name, null, assigned());
        }
        tokens.expect(FN, "`let` or `fn` in a module");
        Spanned<String> name = tokens.name("a name for the function");
        tokens.expect(OPEN_PAREN);
        List<Spanned<String>> parameters = new ArrayList<>();
        if (!tokens.at(CLOSE_PAREN)) {
            do {
                parameters.add(tokens.name("a name for the parameter"));
            } while (tokens.accept(COMMA));
        }
        tokens.expect(CLOSE_PAREN, "`,` or `)`");
        return new Script.Member(name, parameters, assigned());
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (!atEndOfItems()) {
            int start = tokens.position();
            try {
                statements.add(statement());
            } catch (SyntaxError reported) {
                recovery.skipStatement(start, blockDepth > 0);
                complete &= !recovery.mayHaveHiddenEmit(start);
                salvage(start).ifPresent(statements::add);
            }
        }
        return statements;
    }

    /** What a statement that could not be read would have declared. */
    private Optional<Statement> salvage(int start) {
        Token first = tokens.get(start);
        Expr broken = new Expr.Broken(tokens.spanFrom(first));
        if (tokens.get(start + 1).isName("each") && tokens.peek(-1).is(OPEN_BRACE)) {
            Token binding = tokens.get(start + 2);
            String name = binding.is(IT) ? Expr.Name.IT : binding.text();
            return Optional.of(new Statement.Each(name, broken, false, block(), broken.span()));
        }
        if (first.kind().startsStatement() && !first.is(LET) && !first.is(TokenKind.EMIT)) {
            return Optional.empty();
        }
        return recovery.assignedName(start).map(name -> first.is(LET)
                ? new Statement.Let(name, broken, broken.span())
                : new Statement.Emit(name, broken, broken.span()));
    }

    private Statement statement() {
        Token first = tokens.peek();
        return switch (first.kind()) {
            case LET -> let(tokens.next());
            case EMIT -> emit(tokens.next());
            case FILTER -> filter(tokens.next());
            case DISTINCT -> distinct(tokens.next());
            case TRACE -> trace(tokens.next());
            case FN -> throw tokens.unexpected("a statement",
                    "a function belongs in a module: an uploaded `.cxl` file, which `use` imports");
            default -> throw tokens.unexpected("a statement", helpForStray(first));
        };
    }

    private String helpForStray(Token first) {
        String foreign = ForeignSyntax.atStatement(tokens);
        if (foreign != null) {
            return foreign;
        }
        String general = "a statement starts with one of " + Suggestions.list(STATEMENTS);
        return first.is(NAME) ? Suggestions.didYouMean(first.text(), STATEMENTS).orElse(general) : general;
    }

    private Statement let(Token first) {
        String name = tokens.name("a name for the value").value();
        Expr value = assigned();
        return new Statement.Let(name, value, tokens.spanFrom(first));
    }

    private Statement emit(Token first) {
        if (tokens.peek().isName("each") && !tokens.peek(1).is(ASSIGN)) {
            return each(first);
        }
        if (tokens.at(DOLLAR)) {
            return write(first);
        }
        String column = tokens.column().value();
        if (tokens.at(DOT) || tokens.at(NAME)) {
            throw tokens.unexpected("`=`", "put a name between back-quotes if it has a dot or a space");
        }
        if (!tokens.at(ASSIGN)) {
            throw tokens.unexpected("`=`", "write `emit NAME = VALUE`; an input column passes through without that");
        }
        Expr value = assigned();
        return new Statement.Emit(column, value, tokens.spanFrom(first));
    }

    private Statement write(Token first) {
        Expr.Variable variable = expressions.variable();
        if (!WRITABLE.contains(variable.namespace())) {
            throw tokens.fail(Code.SYNTAX, variable.span(), "cannot emit to `" + variable + "`, which is read-only",
                    "expected a column, or a `$record` or `$pipeline` variable");
        }
        Expr value = assigned();
        return new Statement.Write(variable, value, tokens.spanFrom(first));
    }

    private Statement each(Token first) {
        tokens.next();
        String binding = tokens.accept(IT) ? Expr.Name.IT : tokens.name("a name for each element").value();
        tokens.expect(IN);
        Expr source = expressions.expression();
        boolean outer = tokens.peek().isName("outer") && tokens.accept(NAME);
        Span header = tokens.spanFrom(first);
        tokens.expect(OPEN_BRACE);
        return new Statement.Each(binding, source, outer, block(), header);
    }

    /** What follows an opening brace, through the closing one. */
    private List<Statement> block() {
        Span opening = tokens.span(tokens.peek(-1));
        if (blockDepth == MAX_BLOCK_DEPTH) {
            tokens.report(Code.TOO_LARGE, opening, "blocks are nested more than " + MAX_BLOCK_DEPTH + " deep", null);
            recovery.skipBlock();
            complete = false;
            return List.of();
        }
        int errors = tokens.errorCount();
        blockDepth++;
        List<Statement> body = statements();
        blockDepth--;
        // An earlier mistake, such as an open string, may have swallowed the brace.
        if (!tokens.accept(CLOSE_BRACE) && tokens.errorCount() == errors) {
            tokens.report(Code.SYNTAX, opening, "expected `}` to close this block", null);
        }
        return body;
    }

    private Statement filter(Token first) {
        Expr condition = finalExpression();
        return new Statement.Filter(condition, tokens.spanFrom(first));
    }

    private Statement distinct(Token first) {
        Expr.Name key = null;
        if (tokens.accept(BY)) {
            Spanned<String> column = tokens.column();
            key = new Expr.Name(column.value(), column.span());
            if (tokens.at(COMMA)) {
                throw tokens.unexpected("the next statement",
                        "for several columns, write `let key = [a, b]` and then `distinct by key`");
            }
        }
        endStatement(key == null ? "`by`" : "a single name after `by`");
        return new Statement.Distinct(key, tokens.spanFrom(first));
    }

    private Statement trace(Token first) {
        boolean hasLevel = tokens.at(NAME) && LEVELS.contains(tokens.peek().text())
                && EXPRESSION_STARTS.contains(tokens.peek(1).kind());
        String level = hasLevel ? tokens.next().text() : "trace";
        Token start = tokens.peek();
        Expr guard = tokens.accept(IF) ? expressions.expression() : null;
        boolean hasThen = guard != null && tokens.accept(THEN);
        Expr message = expressions.expression();
        if (hasThen && tokens.accept(ELSE)) {
            // What looked like a guard is the start of a message that chooses.
            Expr otherwise = expressions.expression();
            message = new Expr.If(List.of(new Expr.Arm(guard, message)), otherwise, tokens.spanFrom(start));
            guard = null;
        }
        endStatement("an operator");
        return new Statement.Trace(level, guard, message, tokens.spanFrom(first));
    }

    private Expr assigned() {
        tokens.expect(ASSIGN);
        return finalExpression();
    }

    private Expr finalExpression() {
        Expr expression = expressions.expression();
        endStatement("an operator");
        return expression;
    }

    /** Stray text spoils this statement, unless it starts a line and so looks like a mistake of its own. */
    private void endStatement(String alternative) {
        Token next = tokens.peek();
        boolean ends = next.is(END) || next.kind().startsStatement() || (blockDepth > 0 && next.is(CLOSE_BRACE))
                || (next.startsLine() && EXPRESSION_STARTS.contains(next.kind()));
        if (next.is(COMMA)) {
            throw tokens.unexpected(alternative + " or the next statement",
                    "write no comma between statements, and start each with its own keyword");
        }
        if (!ends) {
            throw tokens.unexpected(alternative + " or the next statement");
        }
    }
}
