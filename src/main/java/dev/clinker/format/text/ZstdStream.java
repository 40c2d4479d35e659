package dev.clinker.format.text;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.clinker.format.BulkStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/** Decompresses zstd. The library's own stream takes a cut-off second frame for the end of the file. */
final class ZstdStream extends BulkStream {
    private static final int BLOCK_BYTES = 32 * 1024;

    private final ReadableByteChannel source;
    private final ZstdDecompressCtx decoder = new ZstdDecompressCtx();
    private final ByteBuffer compressed = ByteBuffer.allocateDirect(BLOCK_BYTES).flip();
    private final ByteBuffer plain = ByteBuffer.allocateDirect(BLOCK_BYTES).flip();
    private boolean frameEnded;

    ZstdStream(InputStream in) {
        source = Channels.newChannel(in);
    }

    @Override
    protected @Nullable ByteBuffer nextBlock() throws IOException {
        boolean decoderMayHoldMore = !frameEnded && plain.limit() == plain.capacity();
        if (!compressed.hasRemaining() && !decoderMayHoldMore && !readMore()) {
            if (frameEnded) {
                return null;
            }
            throw new EOFException();
        }
        try {
            frameEnded = decoder.decompressDirectByteBufferStream(plain.clear(), compressed);
        } catch (ZstdException damaged) {
            throw new IOException(damaged);
        }
        return plain.flip();
    }

    @Override
    public void close() throws IOException {
        decoder.close();
        source.close();
    }

    private boolean readMore() throws IOException {
        int count = source.read(compressed.clear());
        compressed.flip();
        return count >= 0;
    }
}
