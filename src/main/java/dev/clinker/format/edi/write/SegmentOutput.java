package dev.clinker.format.edi.write;

import dev.clinker.format.BadFile;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/** Turns finished segments into bytes, in a charset that may change from one message to the next. */
public final class SegmentOutput {
    private static final int BUFFER_BYTES = 4096;

    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    private CharsetEncoder encoder;

    public SegmentOutput(OutputStream out, Charset charset) {
        this.out = out;
        this.encoder = charset.newEncoder();
    }

    public Charset charset() {
        return encoder.charset();
    }

    public void switchTo(Charset charset) {
        if (!charset.equals(charset())) {
            encoder = charset.newEncoder();
        }
    }

    /**
     * @param segment its id, to name in a failure
     * @throws BadFile if the charset lacks one of the characters
     */
    public void write(String segment, String text) throws IOException {
        CharBuffer characters = CharBuffer.wrap(text.toCharArray());
        CoderResult result;
        do {
            result = encoder.encode(characters, buffer.clear(), false);
            if (result.isError()) {
                throw lacks(segment, text.codePointAt(characters.position()));
            }
            out.write(buffer.array(), 0, buffer.position());
        } while (result.isOverflow());
    }

    /** Throws what {@link #write} would, for a segment that is to be written later. */
    public void check(String segment, String text) {
        CharsetEncoder trial = charset().newEncoder();
        if (!trial.canEncode(text)) {
            throw lacks(segment, text.codePoints().filter(one -> !trial.canEncode(Character.toString(one))).findFirst()
                    .orElseThrow());
        }
    }

    private BadFile lacks(String segment, int character) {
        return new BadFile(
                "segment `" + segment + "` holds " + ValueText.quote(Character.toString(character)) + ", which "
                        + charset().name() + " lacks; declare a wider character set, or set `encoding`")
                .inRow();
    }
}
