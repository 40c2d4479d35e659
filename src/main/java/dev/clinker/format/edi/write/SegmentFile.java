package dev.clinker.format.edi.write;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.MessageWriter;
import dev.clinker.record.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;

/** Writes spelled segments to a file, in a charset that may change from one message to the next. */
public final class SegmentFile implements MessageWriter.Sink {
    private final OutputStream out;
    private final SegmentOutput transcoding;
    private boolean extendsAscii = true;

    /** Takes nothing, for a writer that has no file yet. */
    public SegmentFile() {
        this(OutputStream.nullOutputStream());
    }

    public SegmentFile(OutputStream out) {
        this.out = out;
        this.transcoding = new SegmentOutput(out, UTF_8);
    }

    public void switchTo(Charset charset) {
        if (!charset.equals(transcoding.charset())) {
            transcoding.switchTo(charset);
            extendsAscii = charset.equals(US_ASCII) || charset.name().startsWith("ISO-8859-");
        }
    }

    public void write(ByteBuilder text) throws IOException {
        write(text.array(), 0, text.length());
    }

    /** The text is UTF-8, and has been checked against the charset. */
    @Override
    public void write(byte[] bytes, int start, int end) throws IOException {
        if (transcoding.charset().equals(UTF_8) || (extendsAscii && isAscii(bytes, start, end))) {
            out.write(bytes, start, end - start);
        } else {
            transcoding.write("", new String(bytes, start, end - start, UTF_8));
        }
    }

    private static boolean isAscii(byte[] bytes, int start, int end) {
        int all = 0;
        for (int at = start; at < end; at++) {
            all |= bytes[at];
        }
        return all >= 0;
    }
}
