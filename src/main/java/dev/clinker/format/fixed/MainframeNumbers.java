package dev.clinker.format.fixed;

import dev.clinker.record.StringValue;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes the numbers of fields that have {@code digits} or {@code implied_places}. Immutable. */
final class MainframeNumbers {
    private static final int PACKED_PLUS = 0xC;
    private static final int PACKED_MINUS = 0xD;
    /** What older machines wrote for minus. The other halves from 0xA on are plus, or no sign. */
    private static final int OTHER_PACKED_MINUS = 0xB;

    /** The last character of a zoned number, by its last digit. */
    private final String positive;
    private final String negative;

    MainframeNumbers(Charset charset) {
        // The national EBCDIC code pages put letters of their own on the bytes for plus zero and minus zero.
        String zeros = RawRuler.isEbcdic(charset) ? new String(new byte[]{(byte) 0xC0, (byte) 0xD0}, charset) : "{}";
        this.positive = zeros.charAt(0) + "ABCDEFGHI";
        this.negative = zeros.charAt(zeros.length() - 1) + "JKLMNOPQR";
    }

    /** Whether the text is digits that end in an overpunched sign. */
    boolean isOverpunched(String text) {
        return text.length() > 1 && !StringUtils.isNumeric(text) && readZoned(text, 0) != null;
    }

    /** A zoned number as plain text with its point; null if it is none. Without an overpunch it is positive. */
    @Nullable
    StringValue readZoned(String text, int places) {
        String leading = text.substring(0, text.length() - 1);
        char last = text.charAt(text.length() - 1);
        int digit = Math.max(positive.indexOf(last), negative.indexOf(last));
        return plain(negative.indexOf(last) >= 0, digit < 0 ? text : leading + digit, places);
    }

    /** Likewise for digits that lack only their point, and may have a sign before or after them. */
    static @Nullable StringValue readImplied(String text, int places) {
        if (text.startsWith("-") || text.startsWith("+")) {
            return plain(text.startsWith("-"), text.substring(1), places);
        }
        boolean signed = text.endsWith("-") || text.endsWith("+");
        return plain(text.endsWith("-"), signed ? text.substring(0, text.length() - 1) : text, places);
    }

    /** Likewise for the bytes of a packed number. */
    static @Nullable StringValue readPacked(byte[] bytes, int from, int to, int places) {
        if (!isPacked(bytes, from, to)) {
            return null;
        }
        String halves = HexFormat.of().formatHex(bytes, from, to);
        int sign = bytes[to - 1] & 0xF;
        return plain(sign == PACKED_MINUS || sign == OTHER_PACKED_MINUS, halves.substring(0, halves.length() - 1),
                places);
    }

    static boolean isPacked(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            boolean endsInSign = (bytes[at] & 0xF) > 9;
            if ((bytes[at] >> 4 & 0xF) > 9 || endsInSign != (at == to - 1)) {
                return false;
            }
        }
        return true;
    }

    /** @param whole has at most {@code width} digits */
    String zoned(BigInteger whole, int width) {
        String digits = StringUtils.leftPad(whole.abs().toString(), width, '0');
        String signs = whole.signum() < 0 ? negative : positive;
        return digits.substring(0, width - 1) + signs.charAt(digits.charAt(width - 1) - '0');
    }

    /** @param whole has fewer than twice {@code width} digits */
    static byte[] packed(BigInteger whole, int width) {
        char sign = HexFormat.of().toLowHexDigit(whole.signum() < 0 ? PACKED_MINUS : PACKED_PLUS);
        return HexFormat.of().parseHex(StringUtils.leftPad(whole.abs().toString() + sign, 2 * width, '0'));
    }

    private static @Nullable StringValue plain(boolean minus, String digits, int places) {
        if (digits.isEmpty() || !StringUtils.containsOnly(digits, "0123456789")) {
            return null;
        }
        String significant = StringUtils.stripStart(digits, "0");
        StringBuilder text = new StringBuilder(StringUtils.leftPad(significant, places + 1, '0'));
        if (places > 0) {
            text.insert(text.length() - places, '.');
        }
        if (minus && !significant.isEmpty()) {
            text.insert(0, '-');
        }
        return StringValue.of(text.toString());
    }
}
