package dev.clinker.format.edi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.ReadContext;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.PlainBytes;
import dev.clinker.format.text.TextInput;
import dev.clinker.format.text.Utf8;
import dev.clinker.record.StringValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file of messages that may each declare a charset of their own.
 *
 * @param input the file's bytes as they are, unless {@code fixed} has had them turned into UTF-8
 * @param fixed the charset that a byte order mark or {@code encoding} gives the whole file, or null
 * @param marked whether the file starts with a byte order mark
 */
public record MessageText(TextInput input, @Nullable Charset fixed, boolean marked) {
    private static final int ESCAPE = 0x1B;
    private static final int LONGEST_MARK = 4;
    public static MessageText open(ReadContext context, @Nullable Charset encoding) throws IOException {
        InputStream plain = PlainBytes.open(context);
        byte[] start;
        try {
            plain.mark(LONGEST_MARK);
            start = plain.readNBytes(LONGEST_MARK);
            plain.reset();
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(plain);
            throw failure;
        }
        TextInput input = TextInput.of(plain, encoding, context.resources());
        boolean marked = Stream
                .of(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_32BE)
                .anyMatch(mark -> ByteSearch.startsWith(start, 0, start.length, mark.getBytes()));
        return new MessageText(input, encoding != null || marked ? input.charset() : null, marked);
    }

    /**
     * Some of the input's bytes as text, sharing them if they can be.
     *
     * @param declared what the file says that they are in: UTF-8, or a charset that extends ASCII
     * @return null if they do not decode
     */
    public @Nullable StringValue decode(byte[] bytes, int start, int end, Charset declared) {
        int nonAscii = ByteSearch.nonAscii(bytes, start, end);
        // ISO 2022 switches between sets with an ESC, and uses only bytes of ASCII.
        if (fixed != null || declared.equals(UTF_8)
                || (nonAscii == end && Syntax.indexOf(bytes, start, end, ESCAPE) == end)) {
            return Utf8.validUpTo(bytes, nonAscii, end) == end ? StringValue.slice(bytes, start, end) : null;
        }
        try {
            return StringValue.of(declared.newDecoder().decode(ByteBuffer.wrap(bytes, start, end - start)).toString());
        } catch (CharacterCodingException undecodable) {
            return null;
        }
    }

    /** @param subject what holds the bytes, such as "segment 4 (`NAD`)" */
    public BadFile undecodable(String subject, Charset declared, long line) {
        return new BadFile("line " + line + ": " + subject + " holds bytes that are not "
                + Objects.requireNonNullElse(fixed, declared).name()
                + " text; set `encoding` to the charset that the file was saved in, such as `ISO-8859-1`", line);
    }
}
