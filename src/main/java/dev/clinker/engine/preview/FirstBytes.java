package dev.clinker.engine.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first so many bytes, and discards the rest. */
final class FirstBytes extends OutputStream {
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final long bytes;
    private long written;

    FirstBytes(long bytes) {
        this.bytes = bytes;
    }

    @Override
    public void write(int value) {
        write(new byte[]{(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        written += length;
        kept.write(source, offset, Math.clamp(bytes - kept.size(), 0, length));
    }

    boolean isCut() {
        return written > bytes;
    }

    /** Without a last character that was cut in two. Null unless it is UTF-8 text. */
    @Nullable
    String text() {
        CharBuffer decoded = CharBuffer.allocate(kept.size());
        CoderResult result = UTF_8.newDecoder().decode(ByteBuffer.wrap(kept.toByteArray()), decoded, !isCut());
        String text = decoded.flip().toString();
        return result.isError() || text.indexOf(0) >= 0 ? null : text;
    }

    /** Only the whole ones. */
    List<String> lines() {
        String text = kept.toString(UTF_8);
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }
}
