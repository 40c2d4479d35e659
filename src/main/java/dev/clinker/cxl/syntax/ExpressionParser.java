package dev.clinker.cxl.syntax;

import static dev.clinker.cxl.syntax.TokenKind.ARROW;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_BRACKET;
import static dev.clinker.cxl.syntax.TokenKind.CLOSE_PAREN;
import static dev.clinker.cxl.syntax.TokenKind.COMMA;
import static dev.clinker.cxl.syntax.TokenKind.DOT;
import static dev.clinker.cxl.syntax.TokenKind.IT;
import static dev.clinker.cxl.syntax.TokenKind.MINUS;
import static dev.clinker.cxl.syntax.TokenKind.NOT;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_BRACKET;
import static dev.clinker.cxl.syntax.TokenKind.OPEN_PAREN;
import static dev.clinker.cxl.syntax.TokenKind.QUOTED_NAME;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.record.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The operators, by precedence climbing, which takes little stack. Their operands are in {@link PrimaryParser}. */
final class ExpressionParser {
    private static final Map<TokenKind, Operator.Relation> RELATIONS = Map.of(
            TokenKind.EQUAL, Operator.Relation.EQUAL,
            TokenKind.NOT_EQUAL, Operator.Relation.NOT_EQUAL,
            TokenKind.LESS, Operator.Relation.LESS,
            TokenKind.AT_MOST, Operator.Relation.AT_MOST,
            TokenKind.GREATER, Operator.Relation.GREATER,
            TokenKind.AT_LEAST, Operator.Relation.AT_LEAST);
    private static final Map<TokenKind, Operator.Arithmetic> ARITHMETIC = Map.of(
            TokenKind.PLUS, Operator.Arithmetic.ADD,
            TokenKind.MINUS, Operator.Arithmetic.SUBTRACT,
            TokenKind.STAR, Operator.Arithmetic.MULTIPLY,
            TokenKind.SLASH, Operator.Arithmetic.DIVIDE,
            TokenKind.PERCENT, Operator.Arithmetic.REMAINDER);

    /** How tightly an operator binds, loosest first. */
    private enum Strength {
        /** Of whatever ends an expression. */
        NONE,
        COALESCE,
        OR,
        AND,
        COMPARISON,
        SUM,
        PRODUCT
    }

    private final TokenStream tokens;
    private final PrimaryParser primaries;
    private final int nestingLimit;
    private int depth;
    private boolean betweenArms;

    ExpressionParser(TokenStream tokens, int nestingLimit) {
        this.tokens = tokens;
        this.primaries = new PrimaryParser(tokens, this);
        this.nestingLimit = nestingLimit;
    }

    /** An expression that stands by itself, or between brackets of some kind. */
    Expr expression() {
        return tighterThan(Strength.NONE, false);
    }

    /** One side of an arm of a {@code match}. */
    Expr inArm() {
        return tighterThan(Strength.NONE, true);
    }

    /** An expression that no bracket parts from its surroundings, such as a branch of an {@code if}. */
    Expr unbracketed() {
        return tighterThan(Strength.NONE, betweenArms);
    }

    Expr.Variable variable() {
        return primaries.variable();
    }

    /** Whether the next token is of this kind and goes on with the expression, rather than starting an arm. */
    boolean continuesWith(TokenKind kind) {
        boolean mayStartArm = kind == MINUS || kind == OPEN_PAREN || kind == OPEN_BRACKET;
        return tokens.at(kind) && !(mayStartArm && betweenArms && tokens.peek().startsLine());
    }

    /** What follows the opening parenthesis of a call, through the closing one. */
    List<Expr> arguments() {
        List<Expr> arguments = new ArrayList<>();
        if (!tokens.at(CLOSE_PAREN)) {
            do {
                arguments.add(argument());
            } while (tokens.accept(COMMA));
        }
        tokens.expect(CLOSE_PAREN, "`,` or `)`");
        return arguments;
    }

    private Expr argument() {
        Token first = tokens.peek();
        if (!first.kind().isWord() || !tokens.peek(1).is(ARROW)) {
            return expression();
        }
        if (!tokens.accept(IT)) {
            throw tokens.unexpected("`it`", "the parameter of a closure is always called `it`");
        }
        tokens.expect(ARROW);
        Expr body = expression();
        return new Expr.Closure(body, tokens.spanFrom(first));
    }

    /** Takes operators for as long as they bind more tightly than {@code floor}. All recursion passes through here. */
    private Expr tighterThan(Strength floor, boolean inArms) {
        Token start = tokens.peek();
        if (depth == nestingLimit) {
            throw tokens.fail(Code.TOO_LARGE, tokens.span(start),
                    "this expression is nested more than " + nestingLimit + " deep",
                    "name a part of it with `let`; the setting is `clinker.limits.nesting`");
        }
        boolean outer = betweenArms;
        betweenArms = inArms;
        depth++;
        try {
            Expr left = prefixed(floor, start);
            while (nextStrength().compareTo(floor) > 0) {
                left = infix(left, start);
            }
            return left;
        } finally {
            depth--;
            betweenArms = outer;
        }
    }

    private Expr prefixed(Strength floor, Token start) {
        if (floor.compareTo(Strength.AND) <= 0 && tokens.accept(NOT)) {
            Expr operand = tighterThan(Strength.AND, betweenArms);
            return new Expr.Not(operand, tokens.spanFrom(start));
        }
        if (tokens.accept(MINUS)) {
            Expr operand = tighterThan(Strength.PRODUCT, betweenArms);
            return new Expr.Negate(operand, tokens.spanFrom(start));
        }
        return postfix();
    }

    private Strength nextStrength() {
        return switch (tokens.peek().kind()) {
            case COALESCE -> Strength.COALESCE;
            case OR -> Strength.OR;
            case AND -> Strength.AND;
            case EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER, AT_LEAST -> Strength.COMPARISON;
            case PLUS -> Strength.SUM;
            case MINUS -> continuesWith(MINUS) ? Strength.SUM : Strength.NONE;
            case STAR, SLASH, PERCENT -> Strength.PRODUCT;
            default -> Strength.NONE;
        };
    }

    /** Takes the whole run of operators that are as strong as the next one. */
    private Expr infix(Expr left, Token start) {
        Strength strength = nextStrength();
        return switch (strength) {
            case NONE -> left;
            case COALESCE -> new Expr.Coalesce(series(left, strength), tokens.spanFrom(start));
            case OR -> new Expr.Or(series(left, strength), tokens.spanFrom(start));
            case AND -> new Expr.And(series(left, strength), tokens.spanFrom(start));
            case COMPARISON -> comparison(left, start);
            case SUM, PRODUCT -> arithmetic(left, strength, start);
        };
    }

    private List<Expr> series(Expr first, Strength strength) {
        List<Expr> operands = new ArrayList<>(List.of(first));
        while (nextStrength() == strength) {
            tokens.next();
            operands.add(tighterThan(strength, betweenArms));
        }
        return operands;
    }

    private Expr comparison(Expr left, Token start) {
        Operator.Relation relation = Objects.requireNonNull(RELATIONS.get(tokens.next().kind()));
        Expr right = tighterThan(Strength.COMPARISON, betweenArms);
        if (nextStrength() == Strength.COMPARISON) {
            throw tokens.unexpected("`and` or `or` between two comparisons",
                    "comparisons do not chain: write `a < b and b < c`");
        }
        return new Expr.Comparison(relation, left, right, tokens.spanFrom(start));
    }

    private Expr arithmetic(Expr first, Strength strength, Token start) {
        List<Expr.Step> steps = new ArrayList<>();
        while (nextStrength() == strength) {
            Operator.Arithmetic operator = Objects.requireNonNull(ARITHMETIC.get(tokens.next().kind()));
            Expr operand = tighterThan(strength, betweenArms);
            steps.add(new Expr.Step(operator, operand, tokens.spanFrom(start)));
        }
        return new Expr.Arithmetic(first, steps, steps.getLast().span());
    }

    private Expr postfix() {
        Token start = tokens.peek();
        Expr expression = primaries.primary();
        while (true) {
            if (tokens.accept(DOT)) {
                expression = member(expression, start);
            } else if (continuesWith(OPEN_BRACKET)) {
                tokens.next();
                Expr index = expression();
                if (tokens.at(TokenKind.COLON)) {
                    throw tokens.unexpected("`]`", "take part of a string with `.substring(start, count)`");
                }
                tokens.expect(CLOSE_BRACKET);
                expression = new Expr.Index(expression, index, tokens.spanFrom(start));
            } else {
                return expression;
            }
        }
    }

    private Expr member(Expr target, Token start) {
        boolean quoted = tokens.at(QUOTED_NAME);
        if (!quoted && !tokens.peek().kind().isWord()) {
            throw tokens.unexpected("the name of a method or key");
        }
        Spanned<String> name = tokens.spanned(tokens.next());
        if (!continuesWith(OPEN_PAREN)) {
            return new Expr.Member(target, new Expr.Name(name.value(), name.span()), tokens.spanFrom(start));
        }
        if (quoted) {
            throw tokens.fail(Code.SYNTAX, name.span(),
                    "expected the name of a method, found the quoted name " + ValueText.quote(name.value()),
                    "only a column's name may be quoted");
        }
        tokens.next();
        List<Expr> arguments = arguments();
        return new Expr.MethodCall(target, name, arguments, tokens.spanFrom(start));
    }
}
