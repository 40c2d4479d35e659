package dev.clinker.format.parquet;

import static dev.clinker.format.parquet.Thrift.required;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clinker.format.BadFile;
import dev.clinker.format.FileMemory;
import dev.clinker.format.ReadContext;
import dev.clinker.format.Resources;
import dev.clinker.format.text.FileSignature;
import dev.clinker.record.LimitExceeded;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** One upload, its footer, and the memory that reading it holds. Belongs to one thread. */
final class ParquetFile implements Closeable {
    static final String MAGIC = "PAR1";
    /** Enough to hide a store's latency. A channel may keep a buffer as large as the largest read. */
    static final int LARGEST_READ = 4 << 20;

    private static final String ENCRYPTED_MAGIC = "PARE";
    /** The footer's length and the magic. */
    private static final int TAIL_BYTES = 8;
    private static final int FOOTER_BUFFER_BYTES = 32 * 1024;

    private final SeekableByteChannel channel;
    private final long size;
    private final Resources resources;
    private final FileMemory memory;
    private final FileMetaData footer = new FileMetaData();
    private long expanded;

    private ParquetFile(ReadContext context) throws IOException {
        this.channel = context.openForRandomAccess();
        this.size = context.input().size();
        this.resources = context.resources();
        this.memory = new FileMemory(resources, "the Parquet file's footer and a page of each column");
    }

    static ParquetFile open(ReadContext context) throws IOException {
        FileSignature signature = FileSignature.of(context.input());
        ParquetFile file = new ParquetFile(context);
        try {
            file.readFooter(signature);
            return file;
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(file);
            throw failure;
        }
    }

    static BadFile damaged(String how) {
        return new BadFile("the Parquet file is cut off or damaged: " + how + "; upload the whole file again");
    }

    /** Decoders leave bounds to the checks of arrays and buffers. Any other failure comes back as it is. */
    static RuntimeException asDamage(RuntimeException failure) {
        boolean isDamage = failure instanceof IndexOutOfBoundsException || failure instanceof IllegalArgumentException
                || failure instanceof BufferUnderflowException || failure instanceof BufferOverflowException
                || failure instanceof ArithmeticException;
        return isDamage ? damaged("a page cannot be decoded") : failure;
    }

    List<SchemaElement> schema() {
        return required(footer.getSchema());
    }

    /** Those that have rows. */
    List<RowGroup> rowGroups() {
        return required(footer.getRow_groups()).stream().filter(group -> group.getNum_rows() > 0).toList();
    }

    Resources resources() {
        return resources;
    }

    long memoryLimit() {
        return resources.spill().memory().limit();
    }

    FileMemory memory() {
        return memory;
    }

    /** The caller has charged for them. */
    byte[] read(long position, int length) throws IOException {
        checkRange(position, length);
        byte[] bytes = new byte[length];
        channel.position(position);
        for (int at = 0; at < length; at += LARGEST_READ) {
            IOUtils.readFully(channel, ByteBuffer.wrap(bytes, at, Math.min(LARGEST_READ, length - at)));
        }
        return bytes;
    }

    /** Counts what one more page expands to. */
    void countExpansion(long bytes) {
        expanded += bytes;
        if (expanded > resources.expandedSize()) {
            throw new LimitExceeded("the Parquet file's pages expand to more than " + resources.expandedSize()
                    + " bytes", "upload-size");
        }
    }

    @Override
    public void close() throws IOException {
        memory.close();
        channel.close();
    }

    private void readFooter(FileSignature signature) throws IOException {
        String first = size < MAGIC.length() ? "" : new String(read(0, MAGIC.length()), US_ASCII);
        if (!first.equals(MAGIC)) {
            throw first.equals(ENCRYPTED_MAGIC) ? encrypted() : signature.insteadOf("Parquet");
        }
        byte[] tail = read(size - TAIL_BYTES, TAIL_BYTES);
        if (!new String(tail, US_ASCII).endsWith(MAGIC)) {
            throw damaged("it does not end with a footer");
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        long start = size - TAIL_BYTES - length;
        checkRange(start, length);
        InputStream in = new BufferedInputStream(Channels.newInputStream(channel.position(start)), FOOTER_BUFFER_BYTES);
        Thrift.read(footer, in, length, memory, resources.recordSize());
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted();
        }
    }

    void checkRange(long position, long length) {
        if (position < 0 || length < 0 || length > size - position) {
            throw damaged("it points outside itself");
        }
    }

    private static BadFile encrypted() {
        return new BadFile("the Parquet file is encrypted; upload a plain one");
    }
}
