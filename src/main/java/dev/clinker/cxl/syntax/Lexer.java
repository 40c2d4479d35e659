package dev.clinker.cxl.syntax;

import dev.clinker.record.DateValue;
import dev.clinker.record.FloatValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import dev.clinker.record.ValueText;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts text into tokens. A mistake becomes an invalid token, for the parser to come upon. */
final class Lexer {
    private static final Map<String, TokenKind> WORDS = Stream
            .concat(TokenKind.KEYWORDS.stream(), Stream.of(TokenKind.WILDCARD))
            .collect(Collectors.toUnmodifiableMap(TokenKind::spelling, kind -> kind));
    private static final Pattern DATE = Pattern.compile("#\\d{4}-\\d\\d-\\d\\d#");
    private static final Pattern EXPONENT = Pattern.compile("[eE][+-]?\\d+");

    private final String text;
    private final FoldedComments comments;
    private int position;
    private int start;
    /** Of the last comment's line, which is not searched again for each comment that is folded into it. */
    private int lineEnd;
    private boolean startsLine = true;

    Lexer(String text, FoldedComments comments) {
        this.text = text;
        this.comments = comments;
    }

    Token next() {
        skipBlanks();
        start = position;
        Token token = position == text.length() ? token(TokenKind.END, "") : scan(peek(0));
        startsLine = false;
        return token;
    }

    private Token scan(char first) {
        if (isDigit(first)) {
            return number();
        }
        if (isWordPart(first)) {
            skipWhile(Lexer::isWordPart);
            String word = text.substring(start, position);
            return token(WORDS.getOrDefault(word, TokenKind.NAME), word);
        }
        return switch (first) {
            case '"', '\'' -> string(first);
            case '`' -> quotedName();
            case '#' -> date();
            default -> symbol();
        };
    }

    private void skipBlanks() {
        while (position < text.length()) {
            char next = peek(0);
            if (next == '#' && !isDigit(peek(1))) {
                skipComment();
            } else if (next == ' ' || next == '\t' || isLineBreak(next)) {
                startsLine |= isLineBreak(next);
                position++;
            } else {
                return;
            }
        }
    }

    private void skipComment() {
        int comment = position;
        if (lineEnd <= comment) {
            skipWhile(character -> !isLineBreak(character));
            lineEnd = position;
        }
        position = comments.readOnAfter(comment, lineEnd);
        startsLine = true;
    }

    private Token number() {
        skipWhile(Lexer::isDigit);
        boolean fractional = peek(0) == '.' && isDigit(peek(1));
        if (fractional) {
            position++;
            skipWhile(Lexer::isDigit);
        }
        String digits = text.substring(start, position);
        Matcher exponent = EXPONENT.matcher(text).region(position, text.length());
        if (exponent.lookingAt()) {
            position = exponent.end();
            return invalid("the number " + written() + " has an exponent", "write out its digits");
        }
        return fractional ? floatingPoint(digits) : integer(digits);
    }

    private Token integer(String digits) {
        try {
            return literal(new IntValue(Long.parseLong(digits)));
        } catch (NumberFormatException tooLarge) {
            return invalid(written() + " is too large for an int",
                    "an int is at most " + Long.MAX_VALUE + "; for more, put it in quotes and add `.to_decimal()`");
        }
    }

    private Token floatingPoint(String digits) {
        double number = Double.parseDouble(digits);
        return Double.isFinite(number)
                ? new Token(TokenKind.LITERAL, start, position, startsLine, digits, new FloatValue(number), null)
                : invalid(written() + " is too large for a float", null);
    }

    private Token string(char quote) {
        StringBuilder content = new StringBuilder();
        position++;
        while (!atLineEnd()) {
            char next = text.charAt(position++);
            if (next == quote) {
                return literal(StringValue.of(content.toString()));
            }
            int escape = next == '\\' ? "\\\"'ntr".indexOf(peek(0)) : -1;
            if (escape >= 0) {
                position++;
            }
            content.append(escape >= 0 ? "\\\"'\n\t\r".charAt(escape) : next);
        }
        return invalid("expected `" + quote + "` to close this string",
                "a string ends on the line where it starts; write a line break as `\\n`");
    }

    private Token quotedName() {
        StringBuilder name = new StringBuilder();
        position++;
        while (!atLineEnd()) {
            char next = text.charAt(position++);
            if (next == '`') {
                if (peek(0) != '`') {
                    return name.isEmpty()
                            ? invalid("expected a name between the back-quotes", null)
                            : token(TokenKind.QUOTED_NAME, name.toString());
                }
                position++;
            }
            name.append(next);
        }
        return invalid("expected a back-quote to close this name", "a quoted name ends on the line where it starts");
    }

    private Token date() {
        Matcher date = DATE.matcher(text).region(start, text.length());
        if (!date.lookingAt()) {
            position++;
            skipWhile(character -> isWordPart(character) || "-/.:".indexOf(character) >= 0);
            position += peek(0) == '#' ? 1 : 0;
            return invalid("expected a date such as `#2031-07-09#`, found " + written(),
                    "if this is a comment, put a space after the `#`");
        }
        position = date.end();
        try {
            return literal(DateValue.of(LocalDate.parse(text.substring(start + 1, position - 1))));
        } catch (DateTimeParseException unreal) {
            return invalid(written() + " is not a real day", "a date is written `#YYYY-MM-DD#`");
        }
    }

    private Token symbol() {
        for (ForeignSymbol foreign : ForeignSymbol.ALL) {
            if (accept(foreign.spelling())) {
                return invalid(written() + " is not part of CXL", foreign.help());
            }
        }
        for (TokenKind kind : TokenKind.SYMBOLS) {
            if (accept(kind.spelling())) {
                return token(kind, kind.spelling());
            }
        }
        int character = text.codePointAt(position);
        position += Character.charCount(character);
        return invalid("unexpected character " + written() + " (U+%04X)".formatted(character),
                ForeignSymbol.helpFor(character));
    }

    private boolean accept(String spelling) {
        boolean found = text.startsWith(spelling, position);
        position += found ? spelling.length() : 0;
        return found;
    }

    private void skipWhile(IntPredicate wanted) {
        while (position < text.length() && wanted.test(text.charAt(position))) {
            position++;
        }
    }

    private char peek(int ahead) {
        return position + ahead < text.length() ? text.charAt(position + ahead) : '\0';
    }

    private boolean atLineEnd() {
        return position == text.length() || isLineBreak(peek(0));
    }

    private String written() {
        return ValueText.quote(text.substring(start, position));
    }

    private Token token(TokenKind kind, String content) {
        return new Token(kind, start, position, startsLine, content, Value.NULL, null);
    }

    private Token literal(Value value) {
        return new Token(TokenKind.LITERAL, start, position, startsLine, "", value, null);
    }

    private Token invalid(String message, @Nullable String help) {
        return new Token(TokenKind.INVALID, start, position, startsLine, message, Value.NULL, help);
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isWordPart(int character) {
        return character == '_' || (character < 0x80 && Character.isLetterOrDigit(character));
    }

    private static boolean isLineBreak(int character) {
        return character == '\n' || character == '\r';
    }

    /** A habit from another language, and what CXL has instead. */
    private record ForeignSymbol(String spelling, String help) {
        /** Those of several characters, which would otherwise be read as shorter tokens. */
        static final List<ForeignSymbol> ALL = List.of(
                new ForeignSymbol("&&", "write `and`"),
                new ForeignSymbol("||", "write `or`, or `+` to join strings"),
                new ForeignSymbol("===", "write `==`"),
                new ForeignSymbol("!==", "write `!=`"),
                new ForeignSymbol("<>", "write `!=`"),
                new ForeignSymbol("**", "there is no operator for powers: multiply instead"),
                new ForeignSymbol("+=", "write out the sum, as in `emit n = n + 1`"),
                new ForeignSymbol("//", "a comment starts with `#`, and `/` on two ints gives an int"),
                new ForeignSymbol("?.", "write `.`: a method or key of null gives null"));

        /** For a character that starts no token. */
        static @Nullable String helpFor(int character) {
            return switch (character) {
                case '!' -> "write `not`";
                case '&' -> "write `and`";
                case '|' -> "write `or`";
                case ';' -> "remove it: a statement ends where the next one starts";
                case '?' -> "write `if … then … else …` to choose, or `??` to replace a null";
                case '“', '”', '‘', '’' -> "put a string between straight quotes";
                default -> character == '@' || Character.isLetter(character)
                        ? "put a column's name between back-quotes if it has more than ASCII letters, digits and `_`"
                        : null;
            };
        }
    }
}
