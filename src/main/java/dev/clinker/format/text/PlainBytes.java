package dev.clinker.format.text;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.clinker.format.BadFile;
import dev.clinker.format.BulkStream;
import dev.clinker.format.ReadContext;
import dev.clinker.record.LimitExceeded;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.util.Set;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/** An upload's bytes for a text format, in whatever charset they are: decompressed, and not a known binary file. */
public final class PlainBytes {
    private PlainBytes() {}

    /** The stream supports {@link InputStream#mark}, for a format that looks for a declaration of its charset. */
    public static InputStream open(ReadContext context) throws IOException {
        InputStream upload = context.input().open();
        InputStream plain = upload;
        try {
            InputStream buffered = new BufferedInputStream(upload);
            boolean packed = Set.of(FileSignature.GZIP, FileSignature.ZSTD).contains(FileSignature.peek(buffered));
            plain = expand(buffered, context.resources().expandedSize());
            refuseBinary(plain, packed);
            return plain;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(plain, upload);
            throw failure;
        }
    }

    private static InputStream expand(InputStream in, long limit) throws IOException {
        FileSignature signature = FileSignature.peek(in);
        if (signature == FileSignature.GZIP) {
            return new BufferedInputStream(new ExpandingStream(in, "gzip", PlainBytes::gunzip, limit));
        }
        if (signature == FileSignature.ZSTD) {
            return new BufferedInputStream(new ExpandingStream(in, "zstd", ZstdStream::new, limit));
        }
        return in;
    }

    /** The JDK's reader takes a damaged second member for the end of the file. */
    private static InputStream gunzip(InputStream in) throws IOException {
        return GzipCompressorInputStream.builder().setInputStream(in).setDecompressConcatenated(true).get();
    }

    private static void refuseBinary(InputStream in, boolean packed) throws IOException {
        FileSignature signature = FileSignature.peek(in);
        if (signature == FileSignature.ZIP || signature == FileSignature.OLD_WORKBOOK
                || signature == FileSignature.PARQUET) {
            throw signature.insteadOf(packed ? "text, and only text is read compressed, so unpack it" : "text");
        }
    }

    /** Decompressed bytes, up to a limit. Damage is the file's fault; a failure to read the upload is the server's. */
    private static final class ExpandingStream extends ProxyInputStream {
        private final TaggedInputStream source;
        private final String method;
        private final long limit;
        private long expanded;

        ExpandingStream(InputStream compressed, String method, IOFunction<InputStream, InputStream> decompressor,
                long limit) throws IOException {
            super(InputStream.nullInputStream());
            this.source = new TaggedInputStream(compressed);
            this.method = method;
            this.limit = limit;
            try {
                in = decompressor.apply(source);
            } catch (IOException failure) {
                handleIOException(failure);
            }
        }

        @Override
        protected void afterRead(int count) {
            expanded += Math.max(count, 0);
            if (expanded > limit) {
                throw new LimitExceeded("the " + method + " data expands to more than " + limit + " bytes",
                        "upload-size");
            }
        }

        @Override
        protected void handleIOException(IOException failure) throws IOException {
            source.throwIfCauseOf(failure);
            throw new BadFile("the " + method + " data is cut off or damaged; upload the whole file again");
        }
    }

    /** Decompresses zstd. The library's own stream takes a cut-off second frame for the end of the file. */
    private static final class ZstdStream extends BulkStream {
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
}
