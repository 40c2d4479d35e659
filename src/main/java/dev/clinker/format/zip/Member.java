package dev.clinker.format.zip;

import dev.clinker.format.BadFile;
import dev.clinker.format.Input;
import dev.clinker.record.ValueText;
import dev.clinker.spill.ReadOnlyChannel;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One file in a zip. Its bytes are held to the size and checksum that the zip lists.
 *
 * @param offset where its packed bytes start in the zip
 * @param method how they are packed; null if that is not known, or they are encrypted
 */
record Member(Input zip, String name, long size, long checksum, long offset, long packedSize,
        @Nullable ZipMethod method) implements Input {

    static Member of(Input zip, ZipArchiveEntry entry, String name) {
        boolean encrypted = entry.getGeneralPurposeBit().usesEncryption();
        return new Member(zip, name, entry.getSize(), entry.getCrc(), entry.getDataOffset(), entry.getCompressedSize(),
                encrypted ? null : ZipMethod.getMethodByCode(entry.getMethod()));
    }

    @Override
    public Input sentIn() {
        return zip;
    }

    @Override
    public boolean seeksQuickly() {
        return false;
    }

    @Override
    public SeekableByteChannel openChannel() {
        if (method != ZipMethod.STORED && method != ZipMethod.DEFLATED && method != ZipMethod.ENHANCED_DEFLATED) {
            throw new BadFile("the file is encrypted in its zip, or compressed in an unusual way; zip it again "
                    + "without a password");
        }
        return new Unpacking();
    }

    private final class Unpacking extends ReadOnlyChannel {
        private static final int BUFFER_BYTES = 32 * 1024;

        private final byte[] buffer = new byte[BUFFER_BYTES];
        private final CRC32 sum = new CRC32();
        private TaggedInputStream packed = new TaggedInputStream(InputStream.nullInputStream());
        private @Nullable InputStream plain;
        private long unpacked;

        Unpacking() {
            super(size);
        }

        @Override
        protected int readAt(long start, ByteBuffer target) throws IOException {
            InputStream in = plain == null || start < unpacked ? restart() : plain;
            while (unpacked < start) {
                unpack(in, start - unpacked);
            }
            int count = unpack(in, Math.min(target.remaining(), size - start));
            target.put(buffer, 0, count);
            return count;
        }

        @Override
        protected void release() throws IOException {
            IOUtils.close(plain, packed);
        }

        private InputStream restart() throws IOException {
            release();
            SeekableByteChannel channel = zip.openChannel();
            packed = new TaggedInputStream(Channels.newInputStream(channel));
            channel.position(offset);
            InputStream own = new BufferedInputStream(
                    BoundedInputStream.builder().setInputStream(packed).setMaxCount(packedSize).get(), BUFFER_BYTES);
            if (method == ZipMethod.DEFLATED) {
                DeflateParameters bare = new DeflateParameters();
                bare.setWithZlibHeader(false);
                plain = new DeflateCompressorInputStream(own, bare);
            } else {
                plain = method == ZipMethod.STORED ? own : new Deflate64CompressorInputStream(own);
            }
            unpacked = 0;
            sum.reset();
            return plain;
        }

        /** Into the buffer. Damage is the file's fault; a failure to read the upload is the server's. */
        private int unpack(InputStream in, long wanted) throws IOException {
            try {
                int count = (int) Math.min(wanted, buffer.length);
                IOUtils.readFully(in, buffer, 0, count);
                sum.update(buffer, 0, count);
                unpacked += count;
                if (unpacked == size && (sum.getValue() != checksum || in.read() >= 0)) {
                    throw new ZipException("the file is not as listed");
                }
                return count;
            } catch (IOException failure) {
                packed.throwIfCauseOf(failure);
                throw new BadFile("the zip " + ValueText.quote(zip.name()) + " is cut off or damaged; upload the "
                        + "whole file again");
            }
        }
    }
}
