package dev.clinker.format.text;

import dev.clinker.format.BulkStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gives text up to its first undecodable byte, and then fails, naming that byte's line. */
final class CheckedStream extends BulkStream {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final TextInput text;

    CheckedStream(TextInput text) {
        this.text = text;
    }

    @Override
    protected @Nullable ByteBuffer nextBlock() throws IOException {
        if (text.available() <= Utf8.LONGEST_SEQUENCE) {
            text.fill(BLOCK_BYTES);
        }
        if (text.available() == 0) {
            return null;
        }
        byte[] bytes = text.bytes();
        int start = text.start();
        int end = Utf8.validUpTo(bytes, start, text.end());
        if (end == start) {
            throw Utf8.undecodable(text.charset(), text.line());
        }
        boolean mayPartCrLf = end == text.end() && bytes[end - 1] == '\r' && !text.ended();
        if (mayPartCrLf) {
            end--;
        }
        text.advance(end, ByteSearch.countLineEnds(bytes, start, end));
        return ByteBuffer.wrap(bytes, start, end - start);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
