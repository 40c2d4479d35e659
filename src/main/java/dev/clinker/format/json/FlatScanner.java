package dev.clinker.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.text.ByteSearch;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.JsonText;
import dev.clinker.record.StringValue;
import dev.clinker.record.Words;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Takes JSON's punctuation and scalars from UTF-8, each after any space, or says that it cannot. Tuned. */
final class FlatScanner {
    private static final Literal TRUE = Literal.of("true");
    private static final Literal FALSE = Literal.of("false");
    private static final Literal NULL = Literal.of("null");
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int HEX_DIGITS = 4;

    private byte[] bytes = {};
    private int at;
    private int end;
    private byte[] tokenBytes = {};
    private int tokenStart;
    private int tokenEnd;

    enum Token {
        STRING,
        NUMBER,
        TRUE,
        FALSE,
        NULL,
        /** Only the opening bracket is taken, as for an array. */
        OBJECT,
        ARRAY;

        boolean isScalar() {
            return this != OBJECT && this != ARRAY;
        }
    }

    /** Text to look for. Its start is compared as three masked words, with no branch that depends on its length. */
    static final class Literal {
        static final Literal EMPTY = of("");

        private static final int HEAD = 3 * Long.BYTES;

        private final byte[] text;
        private final int length;
        private final long first;
        private final long second;
        private final long third;
        private final long firstMask;
        private final long secondMask;
        private final long thirdMask;

        private Literal(byte[] text) {
            byte[] head = Arrays.copyOf(text, HEAD);
            byte[] mask = new byte[HEAD];
            Arrays.fill(mask, 0, Math.min(text.length, HEAD), (byte) -1);
            this.text = text;
            this.length = text.length;
            this.first = Words.get(head, 0);
            this.second = Words.get(head, Long.BYTES);
            this.third = Words.get(head, 2 * Long.BYTES);
            this.firstMask = Words.get(mask, 0);
            this.secondMask = Words.get(mask, Long.BYTES);
            this.thirdMask = Words.get(mask, 2 * Long.BYTES);
        }

        static Literal of(String text) {
            return new Literal(text.getBytes(UTF_8));
        }

        int length() {
            return length;
        }

        boolean isAt(byte[] bytes, int at, int end) {
            if (length > HEAD || length > end - at || at > bytes.length - HEAD) {
                return ByteSearch.startsWith(bytes, at, end, text);
            }
            return (((Words.get(bytes, at) ^ first) & firstMask)
                    | ((Words.get(bytes, at + Long.BYTES) ^ second) & secondMask)
                    | ((Words.get(bytes, at + 2 * Long.BYTES) ^ third) & thirdMask)) == 0;
        }
    }

    /** The first position from {@code start} that holds none of JSON's four kinds of space, or {@code end}. */
    static int afterSpace(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] <= ' ' && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    void reset(byte[] text, int start, int textEnd) {
        bytes = text;
        at = start;
        end = textEnd;
    }

    boolean atEnd() {
        skipSpace();
        return at == end;
    }

    boolean take(char wanted) {
        skipSpace();
        return accept(wanted);
    }

    /** With no space before it. */
    boolean take(Literal wanted) {
        boolean found = wanted.isAt(bytes, at, end);
        at += found ? wanted.length() : 0;
        return found;
    }

    int position() {
        return at;
    }

    void moveTo(int position) {
        at = position;
    }

    /** What has been taken since {@code start}. */
    Literal literalFrom(int start) {
        return new Literal(Arrays.copyOfRange(bytes, start, at));
    }

    /** The text of a string without escapes. */
    @Nullable
    StringValue takePlainString() {
        if (!take('"')) {
            return null;
        }
        int start = at;
        at = JsonText.plainEnd(bytes, start, end);
        return accept('"') ? StringValue.slice(bytes, start, at - 1) : null;
    }

    /** The text of a string or number is then the token's. */
    @Nullable
    Token takeValue() {
        if (atEnd()) {
            return null;
        }
        if (bytes[at] == '"') {
            return takeString() ? Token.STRING : null;
        }
        if (bytes[at] <= '9') {
            return takeNumber() ? Token.NUMBER : null;
        }
        return switch (bytes[at]) {
            case 't' -> take(TRUE) ? Token.TRUE : null;
            case 'f' -> take(FALSE) ? Token.FALSE : null;
            case 'n' -> take(NULL) ? Token.NULL : null;
            case '{' -> accept('{') ? Token.OBJECT : null;
            case '[' -> accept('[') ? Token.ARRAY : null;
            default -> null;
        };
    }

    byte[] tokenBytes() {
        return tokenBytes;
    }

    int tokenStart() {
        return tokenStart;
    }

    int tokenEnd() {
        return tokenEnd;
    }

    StringValue tokenText() {
        return StringValue.slice(tokenBytes, tokenStart, tokenEnd);
    }

    private boolean takeString() {
        int start = at + 1;
        at = JsonText.plainEnd(bytes, start, end);
        setToken(bytes, start, at);
        return accept('"') || takeEscapedString();
    }

    /** From the first escape on. */
    private boolean takeEscapedString() {
        ByteBuilder text = new ByteBuilder().append(bytes, tokenStart, at);
        while (accept('\\')) {
            int codePoint = takeEscape();
            if (codePoint < 0) {
                return false;
            }
            int start = at;
            at = JsonText.plainEnd(bytes, start, end);
            text.append(Character.toString(codePoint)).append(bytes, start, at);
        }
        setToken(text.array(), 0, text.length());
        return accept('"');
    }

    /** The code point of what follows a backslash, or -1. */
    private int takeEscape() {
        if (!accept('u')) {
            int letter = at < end ? ESCAPES.indexOf(bytes[at++]) : -1;
            return letter < 0 ? -1 : ESCAPED.charAt(letter);
        }
        int first = takeHex();
        if (first < Character.MIN_SURROGATE || first > Character.MAX_SURROGATE) {
            return first;
        }
        int second = accept('\\') && accept('u') ? takeHex() : -1;
        return second >= 0 && Character.isSurrogatePair((char) first, (char) second)
                ? Character.toCodePoint((char) first, (char) second)
                : -1;
    }

    private int takeHex() {
        int number = 0;
        for (int i = 0; i < HEX_DIGITS; i++) {
            if (at == end || !HexFormat.isHexDigit(bytes[at])) {
                return -1;
            }
            number = (number << HEX_DIGITS) | HexFormat.fromHexDigit(bytes[at++]);
        }
        return number;
    }

    private boolean takeNumber() {
        int start = at;
        at = numberEnd(bytes, start, end);
        setToken(bytes, start, at);
        return at > start;
    }

    /** Where the number at {@code start} ends; {@code start} itself if none that is well-formed stands there. */
    static int numberEnd(byte[] bytes, int start, int end) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int at = digitsEnd(bytes, first, end);
        if (at == first || (bytes[first] == '0' && at > first + 1)) {
            return start;
        }
        if (at < end && bytes[at] == '.') {
            first = at + 1;
            at = digitsEnd(bytes, first, end);
        }
        if (at > first && at < end && (bytes[at] == 'e' || bytes[at] == 'E')) {
            boolean signed = at + 1 < end && (bytes[at + 1] == '+' || bytes[at + 1] == '-');
            first = at + (signed ? 2 : 1);
            at = digitsEnd(bytes, first, end);
        }
        return at > first ? at : start;
    }

    private static int digitsEnd(byte[] bytes, int start, int end) {
        int at = start;
        for (; at < end && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long digits = Words.get(bytes, at) ^ (Words.EACH_BYTE * '0');
            long others = (Words.atLeast(digits, 10) | digits) & Words.HIGH_BITS;
            if (others != 0) {
                return Math.min(end, at + (Long.numberOfTrailingZeros(others) >>> 3));
            }
        }
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return Math.min(at, end);
    }

    private boolean accept(char wanted) {
        if (at < end && bytes[at] == wanted) {
            at++;
            return true;
        }
        return false;
    }

    private void skipSpace() {
        at = afterSpace(bytes, at, end);
    }

    private static boolean isSpace(byte candidate) {
        return candidate == ' ' || candidate == '\t' || ByteSearch.isLineEnd(candidate);
    }

    @SuppressWarnings("ReferenceEquality")
    private void setToken(byte[] source, int start, int stop) {
        // Storing a reference costs the collector more than this test.
        if (tokenBytes != source) {
            tokenBytes = source;
        }
        tokenStart = start;
        tokenEnd = stop;
    }
}
