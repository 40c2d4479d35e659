package dev.clinker.format;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** How an output file is compressed, which its path decides. */
public enum Compression {
    NONE,
    GZIP,
    ZSTD;

    private static final int BUFFER_BYTES = 64 * 1024;

    public static Compression forPath(String path) {
        if (path.endsWith(".gz")) {
            return GZIP;
        }
        return path.endsWith(".zst") ? ZSTD : NONE;
    }

    /** A stream that compresses into {@code out}. Closing it ends the compressed data and closes {@code out}. */
    public OutputStream wrap(OutputStream out) throws IOException {
        return switch (this) {
            case NONE -> out;
            case GZIP -> new Gzip(out);
            case ZSTD -> new ZstdOutputStream(out).setChecksum(true);
        };
    }

    /** The media type of a file whose content, uncompressed, has the type {@code plain}. */
    public String mediaType(String plain) {
        return switch (this) {
            case NONE -> plain;
            case GZIP -> "application/gzip";
            case ZSTD -> "application/zstd";
        };
    }

    /** Lets go of each array once it is compressed. The JDK's would hold it, however long, until the next. */
    private static final class Gzip extends GZIPOutputStream {
        private static final byte[] NOTHING = {};

        Gzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) throws IOException {
            super.write(bytes, start, length);
            def.setInput(NOTHING);
        }
    }
}
