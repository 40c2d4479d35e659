package dev.clinker.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.CodePoints;
import dev.clinker.record.StringValue;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A workbook spells a character that XML cannot hold as {@code _x001B_}. */
final class XlsxEscapes {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final int ESCAPE_LENGTH = 7;

    private XlsxEscapes() {}

    static StringValue decode(StringValue text) {
        for (int at = text.start(); at < text.end(); at++) {
            if (text.bytes()[at] == '_' && mayStartEscape(text.bytes(), at, text.end())) {
                return StringValue.of(decode(text.toString()));
            }
        }
        return text;
    }

    /** Text whose escapes would leave half a surrogate pair stays as it is. */
    static String decode(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        String decoded = ESCAPE.matcher(text).replaceAll(
                escape -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
        return UTF_8.newEncoder().canEncode(decoded) ? decoded : text;
    }

    /** Appends text for an element or an attribute in double quotes. */
    static void append(ByteBuilder out, StringValue text) {
        byte[] bytes = text.bytes();
        int plain = text.start();
        int at = plain;
        while (at < text.end()) {
            String escape = escapeAt(bytes, at, text.end());
            int next = at + CodePoints.width(bytes[at]);
            if (escape != null) {
                out.append(bytes, plain, at).append(escape);
                plain = next;
            }
            at = next;
        }
        out.append(bytes, plain, text.end());
    }

    private static @Nullable String escapeAt(byte[] bytes, int at, int end) {
        byte first = bytes[at];
        return switch (first) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '"' -> "&quot;";
            case '\r' -> "&#13;";
            case '\n', '\t' -> null;
            case '_' -> mayStartEscape(bytes, at, end) ? escape('_') : null;
            case (byte) 0xEF -> nonCharacter(bytes[at + 1], bytes[at + 2]);
            default -> first >= 0 && first < ' ' ? escape(first) : null;
        };
    }

    /** The last underscore is not asked for, since the escape of the next character would supply it. */
    private static boolean mayStartEscape(byte[] bytes, int at, int end) {
        return at + ESCAPE_LENGTH <= end && bytes[at + 1] == 'x'
                && IntStream.range(at + 2, at + ESCAPE_LENGTH - 1).allMatch(i -> HexFormat.isHexDigit(bytes[i]));
    }

    /** U+FFFE and U+FFFF, by their last two bytes. */
    private static @Nullable String nonCharacter(byte second, byte third) {
        return second == (byte) 0xBF && (third & 0xFE) == 0xBE ? escape(0xFFFE | (third & 1)) : null;
    }

    private static String escape(int character) {
        return "_x" + HexFormat.of().withUpperCase().toHexDigits((char) character) + "_";
    }
}
