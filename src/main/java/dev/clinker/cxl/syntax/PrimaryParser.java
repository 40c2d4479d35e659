package dev.clinker.cxl.syntax;

import static dev.clinker.cxl.syntax.TokenKind.ARROW;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_BRACE;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_BRACKET;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_PAREN;
import static dev.clinker.cxl.syntax.TokenKind.COLON;
import static dev.clinker.cxl.syntax.TokenKind.COMMA;
import static dev.clinker.cxl.syntax.TokenKind.DOLLAR;
import static dev.clinker.cxl.syntax.TokenKind.DOT;
import static dev.clinker.cxl.syntax.TokenKind.ELSE;
import static dev.clinker.cxl.syntax.TokenKind.END;
import static dev.clinker.cxl.syntax.TokenKind.FOR;
import static dev.clinker.cxl.syntax.TokenKind.IF;
import static dev.clinker.cxl.syntax.TokenKind.IN;
import static dev.clinker.cxl.syntax.TokenKind.NOT;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_BRACE;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_BRACKET;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_PAREN;
import static dev.clinker.cxl.syntax.TokenKind.STAR;
import static dev.clinker.cxl.syntax.TokenKind.THEN;
import static dev.clinker.cxl.syntax.TokenKind.WILDCARD;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.record.BoolValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The expressions that start with a token of their own: literals, names, containers, {@code if} and {@code match}. */
final class PrimaryParser {
    private static final List<String> NAMESPACES = Stream.of(Namespace.values()).map(Namespace::toString).toList();

    private final TokenStream tokens;
    private final ExpressionParser expressions;

    PrimaryParser(TokenStream tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    Expr primary() {
        Token first = tokens.peek();
        return switch (first.kind()) {
            case LITERAL, NULL -> literal(first.value());
            case TRUE -> literal(BoolValue.TRUE);
            case FALSE -> literal(BoolValue.FALSE);
            case NOW -> new Expr.Now(tokens.span(tokens.next()));
            case IT -> new Expr.Name(Expr.Name.IT, tokens.span(tokens.next()));
            case QUOTED_NAME -> new Expr.Name(first.text(), tokens.span(tokens.next()));
            case NAME -> nameOrCall(tokens.next());
            case DOLLAR -> variableOrCall(first);
            case OPEN_PAREN -> group(tokens.next());
            case OPEN_BRACKET -> array(tokens.next());
            case OPEN_BRACE -> map(tokens.next());
            case IF -> conditional(tokens.next());
            case MATCH -> match(tokens.next());
            default -> throw tokens.unexpected("an expression", helpFor(first));
        };
    }

    Expr.Variable variable() {
        Token start = tokens.peek();
        tokens.expect(DOLLAR);
        String name = "$" + tokens.name("a namespace such as `vars`").value();
        if (!NAMESPACES.contains(name)) {
            throw tokens.fail(Code.SYNTAX, tokens.spanFrom(start), "unknown namespace " + ValueText.quote(name),
                    Suggestions.didYouMean(name, NAMESPACES).orElse(tokens.at(DOT)
                            ? "expected " + Suggestions.list(NAMESPACES)
                            : "a variable is written `$vars." + name.substring(1) + "`, and a column has no `$`"));
        }
        tokens.expect(DOT, "`.` and a member of `" + name + "`");
        String member = tokens.peek().kind().isWord()
                ? tokens.next().text()
                : tokens.name("a member of `" + name + "`").value();
        Namespace namespace = Namespace.valueOf(name.substring(1).toUpperCase(Locale.ROOT));
        return new Expr.Variable(namespace, member, tokens.spanFrom(start));
    }

    private static @Nullable String helpFor(Token found) {
        if (found.is(NOT)) {
            return "put `not` and its operand between parentheses";
        }
        if (found.is(DOT)) {
            return "a number starts with a digit, as in `0.5`, and a method follows a value";
        }
        boolean nextStatement = found.kind().startsStatement() && found.startsLine();
        return found.kind().isWord() && !nextStatement
                ? "`" + found.text() + "` is a keyword; a column of that name needs back-quotes"
                : null;
    }

    private Expr literal(Value value) {
        Token token = tokens.next();
        return new Expr.Literal(value, token.text(), tokens.span(token));
    }

    private Expr nameOrCall(Token name) {
        return expressions.continuesWith(OPEN_PAREN)
                ? call(false, tokens.spanned(name), name)
                : new Expr.Name(name.text(), tokens.span(name));
    }

    private Expr variableOrCall(Token start) {
        Expr.Variable variable = variable();
        if (variable.namespace() != Namespace.WINDOW) {
            return variable;
        }
        Spanned<String> name = tokens.spanned(tokens.peek(-1));
        return expressions.continuesWith(OPEN_PAREN)
                ? call(true, name, start)
                : new Expr.Call(true, name, false, List.of(), variable.span());
    }

    private Expr call(boolean window, Spanned<String> name, Token start) {
        tokens.expect(OPEN_PAREN);
        if (tokens.accept(STAR)) {
            tokens.expect(CLOSE_PAREN);
            return new Expr.Call(window, name, true, List.of(), tokens.spanFrom(start));
        }
        if (tokens.at(TokenKind.DISTINCT)) {
            throw tokens.unexpected("an expression",
                    "to count different values, write `count_distinct(x)`");
        }
        List<Expr> arguments = expressions.arguments();
        return new Expr.Call(window, name, false, arguments, tokens.spanFrom(start));
    }

    private Expr group(Token start) {
        Expr inner = expressions.expression();
        tokens.expect(CLOSE_PAREN);
        return new Expr.Group(inner, tokens.spanFrom(start));
    }

    private Expr array(Token start) {
        List<Expr> items = new ArrayList<>();
        while (!tokens.at(CLOSE_BRACKET)) {
            items.add(expressions.expression());
            if (items.size() == 1 && tokens.accept(FOR)) {
                return comprehension(items.getFirst(), start);
            }
            if (!tokens.accept(COMMA)) {
                break;
            }
        }
        tokens.expect(CLOSE_BRACKET, "`,` or `]`");
        return new Expr.ArrayLiteral(items, tokens.spanFrom(start));
    }

    private Expr comprehension(Expr item, Token start) {
        String binding = tokens.name("a name for each element").value();
        tokens.expect(IN);
        Expr source = expressions.expression();
        Expr guard = tokens.accept(IF) ? expressions.expression() : null;
        tokens.expect(CLOSE_BRACKET);
        return new Expr.Comprehension(item, binding, source, guard, tokens.spanFrom(start));
    }

    private Expr map(Token start) {
        List<Expr.Entry> entries = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        while (!tokens.at(CLOSE_BRACE)) {
            Expr key = tokens.accept(OPEN_BRACKET) ? computedKey() : writtenKey(seen);
            tokens.expect(COLON, "`:`");
            entries.add(new Expr.Entry(key, expressions.expression()));
            if (!tokens.accept(COMMA)) {
                break;
            }
        }
        tokens.expect(CLOSE_BRACE, "`,` or `}`");
        return new Expr.MapLiteral(entries, tokens.spanFrom(start));
    }

    private Expr computedKey() {
        Expr key = expressions.expression();
        tokens.expect(CLOSE_BRACKET);
        return key;
    }

    private Expr writtenKey(Set<String> seen) {
        Token token = tokens.peek();
        if (!token.kind().isWord() && !(token.value() instanceof StringValue)) {
            throw tokens.unexpected("a key", "a key is a name, a string, or an expression between `[` and `]`");
        }
        String key = token.kind().isWord() ? token.text() : token.value().toString();
        Span span = tokens.span(tokens.next());
        if (!MapKeyEscapes.isAllowed(key)) {
            tokens.report(Code.SYNTAX, span, "the key " + ValueText.quote(key) + " is not allowed", MapKeyEscapes.RULE);
        } else if (!seen.add(MapKeyEscapes.identity(key))) {
            tokens.report(Code.SYNTAX, span, "the key " + ValueText.quote(key) + " stands twice in this map", null);
        }
        return new Expr.Literal(StringValue.of(key), "", span);
    }

    private Expr conditional(Token start) {
        List<Expr.Arm> arms = new ArrayList<>();
        do {
            Expr condition = expressions.unbracketed();
            tokens.expect(THEN, "`then`", ForeignSyntax.CHOICE);
            arms.add(new Expr.Arm(condition, expressions.unbracketed()));
            if (!tokens.accept(ELSE)) {
                return new Expr.If(arms, null, tokens.spanFrom(start));
            }
        } while (tokens.accept(IF));
        Expr otherwise = expressions.unbracketed();
        return new Expr.If(arms, otherwise, tokens.spanFrom(start));
    }

    private Expr match(Token start) {
        Expr subject = tokens.at(OPEN_BRACE) ? null : expressions.unbracketed();
        tokens.expect(OPEN_BRACE);
        List<Expr.Arm> arms = new ArrayList<>();
        while (!tokens.accept(CLOSE_BRACE)) {
            if (tokens.at(END) || tokens.peek().kind().startsStatement()) {
                throw tokens.unexpected("another arm or `}`");
            }
            Expr test = tokens.accept(WILDCARD) ? null : expressions.inArm();
            tokens.expect(ARROW);
            arms.add(new Expr.Arm(test, expressions.inArm()));
            tokens.accept(COMMA);
        }
        return new Expr.Match(subject, arms, tokens.spanFrom(start));
    }
}
