package dev.clinker.draft;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.ReadContext;
import dev.clinker.format.text.PlainBytes;
import dev.clinker.format.text.TextInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The first lines of a text file.
 *
 * @param encoding what the source's option must say, if anything
 * @param guessed whether neither the caller nor the file vouches for it
 * @param isCutShort whether the file may go on
 */
record FileHead(String text, @Nullable Charset encoding, boolean guessed, boolean isCutShort) {
    private static final int MOST_BYTES = 4 << 20;
    private static final char UNDECODABLE = '\uFFFD';
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    static FileHead of(ReadContext context, @Nullable Charset given) throws IOException {
        byte[] bytes;
        try (InputStream plain = PlainBytes.open(context)) {
            bytes = plain.readNBytes(MOST_BYTES);
        }
        try (TextInput marked = TextInput.of(new ByteArrayInputStream(bytes), ISO_8859_1, context.resources())) {
            if (!marked.charset().equals(ISO_8859_1)) {
                return new FileHead(decode(bytes, marked.charset()), null, false, bytes.length == MOST_BYTES);
            }
        }
        Charset encoding = given != null ? given : guess(bytes);
        String text = decode(bytes, Objects.requireNonNullElse(encoding, UTF_8));
        return new FileHead(text, encoding, given == null && encoding != null, bytes.length == MOST_BYTES);
    }

    FileHead withoutGuess() {
        return new FileHead(text, null, false, isCutShort);
    }

    /** A source of this type, with the charset set. */
    Proposal propose(String type) {
        Proposal proposal = new Proposal(type);
        if (encoding != null && guessed) {
            proposal.option("encoding", encoding.name(), "CHECK: a guess. The file is not UTF-8 and names no charset;"
                    + " the wrong one garbles letters");
        } else if (encoding != null) {
            proposal.option("encoding", encoding.name());
        }
        return proposal;
    }

    /** Null for UTF-8, also if it is damaged here and there: its reader will say where. */
    private static @Nullable Charset guess(byte[] bytes) {
        int[] zeros = new int[2];
        for (int i = 0; i < bytes.length; i++) {
            zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
        }
        int fewer = Math.min(zeros[0], zeros[1]);
        int more = Math.max(zeros[0], zeros[1]);
        if (more > bytes.length / 8 && fewer < more / 8) {
            return zeros[0] > zeros[1] ? UTF_16BE : UTF_16LE;
        }
        String text = decode(bytes, UTF_8);
        long faults = text.chars().filter(letter -> letter == UNDECODABLE).count();
        long letters = text.chars().filter(letter -> letter > Byte.MAX_VALUE).count() - faults;
        if (faults == 0 || letters > faults) {
            return null;
        }
        return new String(bytes, WINDOWS_1252).indexOf(UNDECODABLE) < 0 ? WINDOWS_1252 : ISO_8859_1;
    }

    /** Without a byte order mark, and without a last line that has been cut short. */
    private static String decode(byte[] bytes, Charset charset) {
        String text = new String(bytes, charset);
        int end = text.length();
        if (bytes.length == MOST_BYTES) {
            int lineEnd = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
            end = lineEnd > 0 ? lineEnd : end - 1;
        }
        return text.substring(text.startsWith("\uFEFF") ? 1 : 0, end);
    }
}
