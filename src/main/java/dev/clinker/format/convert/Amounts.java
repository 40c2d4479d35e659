package dev.clinker.format.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.schema.FileSpellings.DecimalMark;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.NumberText;
import dev.clinker.record.StringValue;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: with grouped digits, a currency sign, or an accountant's minus. */
public final class Amounts {
    private static final int GROUP_DIGITS = 3;
    private static final int MINUS_SIGN = 0x2212;
    private static final byte[] TYPOGRAPHIC_APOSTROPHE = "’".getBytes(UTF_8);
    /** No number is longer, and this bounds the work on text that is none. */
    private static final int LONGEST_SIGNED = 500;

    private Amounts() {}

    /**
     * A number without what stood around it.
     *
     * @param number its digits and marks, after a {@code -} if it is negative
     * @param currency empty if it had no such sign
     */
    public record Bare(StringValue number, String currency) {}

    /** Takes off one sign or pair of brackets and one currency sign, in any order; null if more stands there. */
    public static @Nullable Bare bare(StringValue text) {
        byte[] bytes = text.bytes();
        if (!text.isEmpty() && isDigit(bytes[text.start()]) && isDigit(bytes[text.end() - 1])) {
            return new Bare(text, "");
        }
        if (text.byteLength() > LONGEST_SIGNED) {
            return null;
        }
        String rest = text.toString();
        String sign = null;
        String currency = "";
        while (rest.length() > 1) {
            int first = rest.codePointAt(0);
            int last = rest.codePointBefore(rest.length());
            if (currency.isEmpty() && (isCurrency(first) || isCurrency(last))) {
                currency = Character.toString(isCurrency(first) ? first : last);
                rest = Spaces.trim(isCurrency(first)
                        ? rest.substring(currency.length())
                        : rest.substring(0, rest.length() - currency.length()));
            } else if (sign == null && first == '(' && last == ')') {
                sign = "-";
                rest = Spaces.trim(rest.substring(1, rest.length() - 1));
            } else if (sign == null && (first == '+' || isMinus(first))) {
                sign = first == '+' ? "" : "-";
                rest = rest.substring(1);
            } else if (sign == null && isMinus(last)) {
                sign = "-";
                rest = rest.substring(0, rest.length() - 1);
            } else {
                break;
            }
        }
        if (rest.isEmpty() || "0123456789.,".indexOf(rest.charAt(0)) < 0) {
            return null;
        }
        return new Bare(StringValue.of(sign == null ? rest : sign + rest), currency);
    }

    /** The only decimal mark under which the number is well formed; unsettled if both would do, or neither. */
    public static DecimalMark markShownBy(StringValue number) {
        boolean point = ungrouped(number, DecimalMark.POINT) != null;
        boolean comma = ungrouped(number, DecimalMark.COMMA) != null;
        if (point == comma) {
            return DecimalMark.UNSETTLED;
        }
        return point ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    /**
     * The number with a point for its decimal mark and no grouping; null unless it is well formed. The other mark, a
     * space or an apostrophe may group its digits.
     *
     * @param mark a point unless it is {@code COMMA}
     */
    public static @Nullable StringValue ungrouped(StringValue number, DecimalMark mark) {
        byte decimal = (byte) (mark == DecimalMark.COMMA ? ',' : '.');
        byte[] bytes = number.bytes();
        int end = number.end();
        byte[] plain = new byte[number.byteLength()];
        int at = number.start();
        int length = 0;
        if (at < end && isSign(bytes[at])) {
            plain[length++] = bytes[at++];
        }
        int wholeEnd = afterWholePart(bytes, at, end, (byte) (decimal == '.' ? ',' : '.'));
        if (wholeEnd < 0) {
            return null;
        }
        boolean grouped = false;
        for (; at < wholeEnd; at++) {
            if (isDigit(bytes[at])) {
                plain[length++] = bytes[at];
            } else {
                grouped = true;
            }
        }
        for (; at < end; at++) {
            boolean isMark = bytes[at] == decimal;
            if (!isMark && (bytes[at] == '.' || (grouped && !isDigit(bytes[at])))) {
                return null;
            }
            plain[length++] = isMark ? (byte) '.' : bytes[at];
        }
        return NumberText.isNumber(plain, 0, length) ? StringValue.slice(plain, 0, length) : null;
    }

    static boolean holds(StringValue text, byte mark) {
        for (int at = text.start(); at < text.end(); at++) {
            if (text.bytes()[at] == mark) {
                return true;
            }
        }
        return false;
    }

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    static boolean isSign(byte character) {
        return character == '-' || character == '+';
    }

    /** Where the digits before the fraction end; -1 if they are grouped neither in threes nor, as in India, in twos. */
    private static int afterWholePart(byte[] bytes, int start, int end, byte otherMark) {
        int at = afterDigits(bytes, start, end);
        int firstGroup = at - start;
        int markLength = groupMarkAt(bytes, at, end, otherMark);
        if (markLength == 0) {
            return at;
        }
        byte kind = kindOfMark(bytes, at, end);
        boolean threes = firstGroup <= GROUP_DIGITS && !areZeros(bytes, start, at);
        boolean twos = threes && firstGroup < GROUP_DIGITS && kind == ',';
        while (markLength > 0 && kindOfMark(bytes, at, end) == kind) {
            int groupStart = at + markLength;
            at = afterDigits(bytes, groupStart, end);
            markLength = groupMarkAt(bytes, at, end, otherMark);
            threes &= at - groupStart == GROUP_DIGITS;
            twos &= at - groupStart == (markLength == 0 ? GROUP_DIGITS : GROUP_DIGITS - 1);
        }
        return threes || twos ? at : -1;
    }

    /** How many bytes the mark at {@code at} takes, if it is one that can group digits; else 0. */
    private static int groupMarkAt(byte[] bytes, int at, int end, byte otherMark) {
        if (at == end) {
            return 0;
        }
        if (bytes[at] == otherMark || bytes[at] == '\'') {
            return 1;
        }
        if (ByteSearch.startsWith(bytes, at, end, TYPOGRAPHIC_APOSTROPHE)) {
            return TYPOGRAPHIC_APOSTROPHE.length;
        }
        boolean isControl = bytes[at] >= 0 && bytes[at] < ' ';
        return isControl ? 0 : Spaces.lengthAt(bytes, at, end);
    }

    /** All spaces are of one kind. */
    private static byte kindOfMark(byte[] bytes, int at, int end) {
        return Spaces.lengthAt(bytes, at, end) > 0 ? (byte) ' ' : bytes[at];
    }

    /** True of no digits too. */
    private static boolean areZeros(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] == '0') {
            at++;
        }
        return at == end;
    }

    private static int afterDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    private static boolean isMinus(int character) {
        return character == '-' || character == MINUS_SIGN;
    }

    private static boolean isCurrency(int character) {
        return Character.getType(character) == Character.CURRENCY_SYMBOL;
    }
}
