package dev.clinker.format.hl7;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.edi.MessageText;
import dev.clinker.format.edi.segment.Segment;
import dev.clinker.format.edi.segment.Syntax;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes segments of what a cutter finds, in the character set and delimiters of the latest header. */
final class SegmentDecoder {
    private final MessageText text;
    private final SegmentCutter cutter;
    private final @Nullable Charset fixedForEscapes;
    private Charset charset = UTF_8;
    private @Nullable Delimiters delimiters;
    /** What {@link #charset} and {@link #delimiters} were made from. Most headers of a file repeat it. */
    private byte[] charsetName = {};
    private byte[] declaration = {};

    SegmentDecoder(MessageText text, SegmentCutter cutter) {
        this.text = text;
        this.cutter = cutter;
        Charset fixed = text.fixed();
        // Senders write `\X0D\` for a CR even where, as in UTF-16, that byte is none.
        this.fixedForEscapes = fixed == null || CharacterSets.extendsAscii(fixed) ? fixed : UTF_8;
    }

    /** The cutter's segment, which is no header and comes after one. */
    Segment segment() {
        return Segment.of(cutter.id(), decode(), Objects.requireNonNull(delimiters), cutter.line());
    }

    /** The cutter's segment, which is an MSH, BHS or FHS. */
    Segment header() {
        if (cutter.length() <= Ids.LENGTH) {
            throw cutter.fault("declares no delimiters");
        }
        if (text.fixed() == null) {
            readCharset();
        }
        StringValue header = decode().detached();
        return Segment.of(cutter.id(), header, readDelimiters(header), cutter.line());
    }

    /** The charset that the latest header declares. */
    Charset charset() {
        return charset;
    }

    /** The first field of the cutter's segment, which is a BTS or FTS and so may have a separator of its own. */
    Value count() {
        StringValue trailer = decode();
        return Segment.of(cutter.id(), trailer, Batches.syntaxOfTrailer(trailer), cutter.line()).element(1);
    }

    private StringValue decode() {
        StringValue decoded = text.decode(cutter.bytes(), cutter.start(), cutter.end(), charset);
        if (decoded == null) {
            throw text.undecodable(cutter.describe(), charset, cutter.line());
        }
        return decoded;
    }

    private void readCharset() {
        byte[] bytes = cutter.bytes();
        int limit = cutter.end();
        int separator = bytes[cutter.start() + Ids.LENGTH] & 0xFF;
        int start = cutter.id() == Ids.MSH ? cutter.start() : limit;
        for (int position = 0; position < CharacterSets.POSITION && start < limit; position++) {
            start = Math.min(limit, Syntax.indexOf(bytes, start, limit, separator) + 1);
        }
        int end = Syntax.indexOf(bytes, start, limit, separator);
        if (!Arrays.equals(bytes, start, end, charsetName, 0, charsetName.length)) {
            charsetName = Arrays.copyOfRange(bytes, start, end);
            String name = new String(charsetName, UTF_8);
            int repetition = bytes[Math.min(limit - 1, cutter.start() + Ids.LENGTH + 2)];
            Charset declared = CharacterSets.named(name, repetition)
                    .orElseThrow(() -> cutter.fault("cannot be read: " + CharacterSets.unusable(name)));
            // The header was found as ASCII, so a message that claims UTF-16 has been converted since.
            charset = CharacterSets.extendsAscii(declared) ? declared : UTF_8;

            delimiters = null;
        }
    }

    private Delimiters readDelimiters(StringValue header) {
        byte[] bytes = header.bytes();
        int start = header.start() + Ids.LENGTH;
        int end = Syntax.indexOf(bytes, start + 1, header.end(), bytes[start] & 0xFF);
        if (delimiters == null || !Arrays.equals(bytes, start, end, declaration, 0, declaration.length)) {
            declaration = Arrays.copyOfRange(bytes, start, end);
            String declared = new String(declaration, UTF_8);
            char separator = declared.charAt(0);
            String characters = declared.substring(1);
            delimiters = Delimiters.of(separator, characters, Objects.requireNonNullElse(fixedForEscapes, charset))
                    .orElseThrow(() -> cutter.fault(Delimiters.unusable(separator, characters)));
        }
        return delimiters;
    }
}
