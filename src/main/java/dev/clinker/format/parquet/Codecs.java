package dev.clinker.format.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.clinker.format.BadFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Expands compressed pages. */
final class Codecs {
    private static final int HADOOP_HEADER_BYTES = 2 * Integer.BYTES;

    private Codecs() {}

    /**
     * Expands what remains of {@code stored} into what remains of {@code plain}, and moves neither.
     *
     * @throws IOException if it does not fill that exactly
     */
    static void expand(CompressionCodec codec, ByteBuffer stored, ByteBuffer plain) throws IOException {
        try {
            if (expandedSize(codec, stored.slice(), plain.slice()) != plain.remaining()) {
                throw new IOException("not of the stated size");
            }
        } catch (ZstdException | LZ4Exception malformed) {
            throw new IOException(malformed);
        }
    }

    private static long expandedSize(CompressionCodec codec, ByteBuffer stored, ByteBuffer plain) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> plain.put(stored).position();
            case SNAPPY -> unsnappy(stored, plain);
            case ZSTD -> Zstd.decompressByteArray(plain.array(), plain.arrayOffset(), plain.limit(),
                    stored.array(), stored.arrayOffset(), stored.limit());
            case GZIP -> readAll(new GZIPInputStream(stream(stored)), plain);
            case BROTLI -> readAll(new BrotliInputStream(stream(stored)), plain);
            case LZ4_RAW -> lz4Block(stored, plain);
            case LZ4 -> isHadoopFramed(stored, plain.limit()) ? hadoopLz4(stored, plain) : lz4Block(stored, plain);
            case LZO -> throw new BadFile("the Parquet file is compressed with LZO, which this service does not "
                    + "read; write it with Snappy or zstd");
        };
    }

    /** The library writes as much as the data claims, whatever room there is. */
    private static int unsnappy(ByteBuffer stored, ByteBuffer plain) throws IOException {
        int claimed = Snappy.uncompressedLength(stored.array(), stored.arrayOffset(), stored.limit());
        return claimed == plain.limit()
                ? Snappy.uncompress(stored.array(), stored.arrayOffset(), stored.limit(), plain.array(),
                        plain.arrayOffset())
                : claimed;
    }

    private static int lz4Block(ByteBuffer stored, ByteBuffer plain) {
        return LZ4Factory.safeInstance().safeDecompressor().decompress(stored.array(), stored.arrayOffset(),
                stored.limit(), plain.array(), plain.arrayOffset(), plain.limit());
    }

    /** Hadoop puts two sizes before each block. Some older writers give the same codec's name to one bare block. */
    private static boolean isHadoopFramed(ByteBuffer stored, int expandedSize) {
        long at = 0;
        long expanded = 0;
        while (at + HADOOP_HEADER_BYTES <= stored.limit()) {
            expanded += Integer.toUnsignedLong(stored.getInt((int) at));
            at += HADOOP_HEADER_BYTES + Integer.toUnsignedLong(stored.getInt((int) at + Integer.BYTES));
        }
        return at == stored.limit() && expanded == expandedSize;
    }

    private static int hadoopLz4(ByteBuffer stored, ByteBuffer plain) {
        int filled = 0;
        while (stored.hasRemaining()) {
            ByteBuffer room = plain.slice(filled, stored.getInt());
            int length = stored.getInt();
            filled += lz4Block(stored.slice(stored.position(), length), room);
            stored.position(stored.position() + length);
        }
        return filled;
    }

    private static InputStream stream(ByteBuffer stored) {
        return new ByteArrayInputStream(stored.array(), stored.arrayOffset(), stored.limit());
    }

    /** Reads to the end, where a checksum may be. */
    private static int readAll(InputStream expanding, ByteBuffer plain) throws IOException {
        try (expanding) {
            int size = expanding.readNBytes(plain.array(), plain.arrayOffset(), plain.limit());
            return expanding.read() < 0 ? size : -1;
        }
    }
}
