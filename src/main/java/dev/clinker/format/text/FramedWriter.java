package dev.clinker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.ParallelWritePlan;
import dev.clinker.format.ParallelWritePlan.Encoder;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes encoded rows and a footer in the file's charset. */
final class FramedWriter implements ParallelWritePlan.Writer {
    private final OutputStream out;
    private final Encoder encoder;
    private final Framing framing;
    private final ByteBuilder oneRow = new ByteBuilder();
    /** One for the whole file, since some charsets have a state. Null for UTF-8. */
    private final @Nullable OutputStreamWriter transcoder;
    private boolean empty = true;

    FramedWriter(OutputStream out, Charset charset, Encoder encoder, Framing framing) {
        this.out = out;
        this.encoder = encoder;
        this.framing = framing;
        this.transcoder = charset.equals(UTF_8) ? null : new OutputStreamWriter(shielded(out), charset.newEncoder());
    }

    @Override
    public void write(Row row) throws IOException {
        oneRow.setLength(0);
        encoder.encode(row, oneRow);
        writeEncoded(oneRow.array(), 0, oneRow.length());
        oneRow.clear();
    }

    @Override
    public void writeEncoded(byte[] bytes, int start, int end) throws IOException {
        if (start < end) {
            writeUtf8(bytes, empty ? start + framing.separatorBytes() : start, end);
            empty = false;
        }
    }

    @Override
    public void finish() throws IOException {
        writeText(empty ? framing.footerIfEmpty() : framing.footer());
        if (transcoder != null) {
            transcoder.close();
        }
    }

    void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        writeUtf8(bytes, 0, bytes.length);
    }

    private void writeUtf8(byte[] bytes, int start, int end) throws IOException {
        if (transcoder == null) {
            out.write(bytes, start, end - start);
            return;
        }
        transcoder.write(new String(bytes, start, end - start, UTF_8));
        transcoder.flush();
    }

    /** The transcoder is flushed so that the file's size is known, which must not flush or close the file. */
    private static OutputStream shielded(OutputStream out) {
        return new ProxyOutputStream(out) {
            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
    }
}
