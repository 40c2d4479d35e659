package dev.clinker.format.hl7;

import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.ValueText;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.apache.commons.lang3.ArrayUtils;

/** The escape sequences of one message, in both directions. Immutable. */
final class Escapes {
    /** The letter for each delimiter: field, component, subcomponent, repetition, escape, truncation. */
    private static final String LETTERS = "FSTREP";
    private static final int FIELD = 0;
    private static final int ESCAPE = 4;
    /** What would end a segment: CR, LF and MLLP's end of block. */
    private static final String ENDINGS = "\r\n\034";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final int[] delimiters;
    private final int escape;
    private final Charset charset;

    /** @param delimiters in the order of {@link #LETTERS} */
    Escapes(int[] delimiters, Charset charset) {
        this.delimiters = delimiters;
        this.escape = delimiters[ESCAPE];
        this.charset = charset;
    }

    private enum Meaning {
        NOTHING,
        DELIMITER,
        BYTES,
        LINE_BREAK,
        /** Highlighting, formatting, switches of character set and local codes, which plain text cannot express. */
        MARKUP
    }

    /** @throws RecordFailure if a hexadecimal escape is not text */
    String decode(String text) {
        StringBuilder out = new StringBuilder(text.length());
        // One character may be spread over several hexadecimal escapes.
        ByteBuilder bytes = new ByteBuilder();
        int at = 0;
        while (at < text.length()) {
            String code = codeAt(text, at);
            Meaning meaning = meaning(code);
            if (meaning != Meaning.BYTES) {
                flush(bytes, out);
            }
            int end = meaning == Meaning.NOTHING ? at + 1 : at + code.length() + 2;
            switch (meaning) {
                case NOTHING, MARKUP -> out.append(text, at, end);
                case DELIMITER -> out.append((char) delimiters[LETTERS.indexOf(code)]);
                case BYTES -> bytes.append(HEX.parseHex(code, 1, code.length()));
                case LINE_BREAK -> out.append('\n');
            }
            at = end;
        }
        flush(bytes, out);
        return out.toString();
    }

    /** Leaves every other sequence as it is. */
    String decodeFieldSeparators(String text) {
        StringBuilder out = new StringBuilder(text.length());
        int at = 0;
        while (at < text.length()) {
            String code = codeAt(text, at);
            int end = meaning(code) == Meaning.NOTHING ? at + 1 : at + code.length() + 2;
            if (code.equals("F")) {
                out.append((char) delimiters[FIELD]);
            } else {
                out.append(text, at, end);
            }
            at = end;
        }
        return out.toString();
    }

    /** Whether the text needs no escape, or the message has an escape character. */
    boolean canEncode(String text, boolean structured) {
        return escape != Syntax.NONE || text.chars().allMatch(character -> codeFor(character, structured).isEmpty());
    }

    /** @param structured whether the text is a whole field, whose inner separators and sequences are meant as such */
    void encode(String text, boolean structured, StringBuilder out) {
        int at = 0;
        while (at < text.length()) {
            String code = codeAt(text, at);
            Meaning meaning = meaning(code);
            if (structured ? meaning != Meaning.NOTHING : meaning == Meaning.MARKUP) {
                int end = at + code.length() + 2;
                out.append(text, at, end);
                at = end;
            } else {
                encode(text.charAt(at++), structured, out);
            }
        }
    }

    /** With every character as data, even those that would spell a formatting sequence. */
    String encodeData(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            encode(text.charAt(at), false, out);
        }
        return out.toString();
    }

    private void encode(char character, boolean structured, StringBuilder out) {
        String code = codeFor(character, structured);
        if (code.isEmpty()) {
            out.append(character);
        } else {
            out.append((char) escape).append(code).append((char) escape);
        }
    }

    /** Empty for a character that is written as it is. */
    private String codeFor(int character, boolean structured) {
        int delimiter = ArrayUtils.indexOf(delimiters, character);
        if (delimiter == FIELD || delimiter == ESCAPE || (delimiter >= 0 && !structured)) {
            return LETTERS.substring(delimiter, delimiter + 1);
        }
        return character < ' ' && ENDINGS.indexOf(character) >= 0 ? "X" + HEX.toHexDigits((byte) character) : "";
    }

    /** What stands between an escape character at {@code at} and the next one; empty if either is missing. */
    private String codeAt(String text, int at) {
        int close = text.charAt(at) == escape ? text.indexOf(escape, at + 1) : -1;
        return close < 0 ? "" : text.substring(at + 1, close);
    }

    private Meaning meaning(String code) {
        if (code.isEmpty()) {
            return Meaning.NOTHING;
        }
        if (code.length() == 1) {
            int delimiter = LETTERS.indexOf(code);
            if (delimiter >= 0 && delimiters[delimiter] != Syntax.NONE) {
                return Meaning.DELIMITER;
            }
            return "HN".contains(code) ? Meaning.MARKUP : Meaning.NOTHING;
        }
        if (code.chars().anyMatch(this::breaksSequence)) {
            return Meaning.NOTHING;
        }
        return switch (code.charAt(0)) {
            case 'X' -> isHexPairs(code.substring(1)) ? Meaning.BYTES : Meaning.NOTHING;
            case '.' -> code.equals(".br") ? Meaning.LINE_BREAK : Meaning.MARKUP;
            case 'Z', 'C', 'M' -> Meaning.MARKUP;
            default -> Meaning.NOTHING;
        };
    }

    private boolean breaksSequence(int character) {
        return ArrayUtils.contains(delimiters, character) || ENDINGS.indexOf(character) >= 0;
    }

    private static boolean isHexPairs(String digits) {
        return digits.length() % 2 == 0 && digits.chars().allMatch(HexFormat::isHexDigit);
    }

    private void flush(ByteBuilder bytes, StringBuilder out) {
        if (bytes.length() == 0) {
            return;
        }
        try {
            out.append(charset.newDecoder().decode(ByteBuffer.wrap(bytes.array(), 0, bytes.length())));
        } catch (CharacterCodingException undecodable) {
            throw new RecordFailure("the escaped bytes " + ValueText.quote(HEX.formatHex(bytes.toByteArray()))
                    + " are not " + charset.name() + " text; set `encoding` to the charset that is meant");
        }
        bytes.setLength(0);
    }
}
