package dev.clinker.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/**
 * Text of another charset as UTF-8. What does not decode becomes a byte that UTF-8 forbids, so that the one check
 * downstream, which knows the line, reports it for every charset.
 */
final class TranscodingStream extends BulkStream {
    private static final int BLOCK_CHARS = 16 * 1024;
    private static final String LONE_SURROGATE = String.valueOf(Character.MIN_LOW_SURROGATE);
    private static final byte NEVER_UTF_8 = (byte) 0xFF;

    private final Reader source;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final CharBuffer chars = CharBuffer.allocate(BLOCK_CHARS);
    private final ByteBuffer bytes = ByteBuffer.allocate(3 * BLOCK_CHARS);
    private boolean ended;

    TranscodingStream(InputStream in, Charset charset) {
        source = new InputStreamReader(in, charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(LONE_SURROGATE));
    }

    @Override
    protected @Nullable ByteBuffer nextBlock() throws IOException {
        if (ended) {
            return null;
        }
        ended = source.read(chars) < 0;
        chars.flip();
        bytes.clear();
        while (encoder.encode(chars, bytes, ended).isError()) {
            chars.position(chars.position() + 1);
            bytes.put(NEVER_UTF_8);
        }
        chars.compact();
        return bytes.flip();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
