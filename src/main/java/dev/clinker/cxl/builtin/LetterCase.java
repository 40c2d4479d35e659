package dev.clinker.cxl.builtin;

import dev.clinker.record.CodePoints;
import dev.clinker.record.StringValue;
import dev.clinker.record.Words;
import java.util.Locale;

/**
 * Unicode's full case mappings, in linear time. {@link String}'s own are quadratic in the number of letters that grow,
 * such as {@code ß}, and in the length of a word of sigmas.
 */
final class LetterCase {
    private static final int CHARS_AT_ONCE = 64;
    private static final int CASE_BIT = 0x20;
    private static final int LETTERS = 26;
    /** The punctuation that Unicode's property Case_Ignorable includes. */
    private static final String WITHIN_WORDS = "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027"
            + "\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

    private LetterCase() {}

    static StringValue upper(WorkMeter work, StringValue text) {
        if (CodePoints.isAscii(text.bytes(), text.start(), text.end())) {
            return flipAscii(work, text, 'a');
        }
        String source = decode(work, text);
        StringBuilder out = new StringBuilder(source.length());
        int start = 0;
        while (start < source.length()) {
            int end = Math.min(start + CHARS_AT_ONCE, source.length());
            end += Character.isHighSurrogate(source.charAt(end - 1)) ? 1 : 0;
            out.append(source.substring(start, end).toUpperCase(Locale.ROOT));
            work.checkString(out.length());
            start = end;
        }
        return work.string(out.toString());
    }

    static StringValue lower(WorkMeter work, StringValue text) {
        if (CodePoints.isAscii(text.bytes(), text.start(), text.end())) {
            return flipAscii(work, text, 'A');
        }
        String source = decode(work, text);
        StringBuilder out = new StringBuilder(source.length());
        int position = 0;
        while (position < source.length()) {
            int letter = source.codePointAt(position);
            if (letter == 'İ') {
                out.append("i\u0307");
            } else if (letter == 'Σ' && followsLetter(source, position) && !precedesLetter(source, position + 1)) {
                out.append('ς');
            } else {
                out.appendCodePoint(Character.toLowerCase(letter));
            }
            work.checkString(out.length());
            position += Character.charCount(letter);
        }
        return work.string(out.toString());
    }

    /** Changes the case of those of eight ASCII characters that are in the alphabet from {@code firstLetter}. */
    static long flip(long word, char firstLetter) {
        long letters = Words.atLeast(word, firstLetter) & ~Words.atLeast(word, firstLetter + LETTERS);
        return word ^ ((letters & Words.HIGH_BITS) >>> 2);
    }

    private static String decode(WorkMeter work, StringValue text) {
        work.charge(text.byteLength() / 4);
        return text.toString();
    }

    private static StringValue flipAscii(WorkMeter work, StringValue text, char firstLetter) {
        byte[] source = text.bytes();
        int start = text.start();
        byte[] out = work.newString(text.byteLength());
        if (out.length >= Long.BYTES) {
            // The last word overlaps the one before it, rather than leave a tail.
            for (int i = 0; i < out.length; i += Long.BYTES) {
                int at = Math.min(i, out.length - Long.BYTES);
                Words.put(out, at, flip(Words.get(source, start + at), firstLetter));
            }
            return StringValue.slice(out, 0, out.length);
        }
        for (int i = 0; i < out.length; i++) {
            byte character = source[start + i];
            boolean flips = character >= firstLetter && character < firstLetter + LETTERS;
            out[i] = (byte) (flips ? character ^ CASE_BIT : character);
        }
        return StringValue.slice(out, 0, out.length);
    }

    private static boolean followsLetter(String text, int end) {
        int position = end;
        while (position > 0 && isIgnorable(text.codePointBefore(position))) {
            position -= Character.charCount(text.codePointBefore(position));
        }
        return position > 0 && isCased(text.codePointBefore(position));
    }

    private static boolean precedesLetter(String text, int start) {
        int position = start;
        while (position < text.length() && isIgnorable(text.codePointAt(position))) {
            position += Character.charCount(text.codePointAt(position));
        }
        return position < text.length() && isCased(text.codePointAt(position));
    }

    private static boolean isCased(int codePoint) {
        return Character.isLowerCase(codePoint) || Character.isUpperCase(codePoint) || Character.isTitleCase(codePoint);
    }

    private static boolean isIgnorable(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT
                || type == Character.MODIFIER_LETTER || type == Character.MODIFIER_SYMBOL
                || WITHIN_WORDS.indexOf(codePoint) >= 0;
    }
}
