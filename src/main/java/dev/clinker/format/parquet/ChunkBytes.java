package dev.clinker.format.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;

/** The bytes of one column chunk, fetched in few large reads. The caller has charged for one buffer. */
final class ChunkBytes extends InputStream {
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final ParquetFile file;
    private final int bufferSize;
    private final long end;
    private ByteBuffer buffer = NOTHING;
    /** Of the first byte that has not been fetched. */
    private long fetched;

    ChunkBytes(ParquetFile file, ColumnMetaData chunk, int bufferSize) {
        long data = chunk.getData_page_offset();
        long dictionary = chunk.getDictionary_page_offset();
        this.file = file;
        this.bufferSize = bufferSize;
        this.fetched = dictionary > 0 && dictionary < data ? dictionary : data;
        this.end = fetched + chunk.getTotal_compressed_size();
        file.checkRange(fetched, chunk.getTotal_compressed_size());
    }

    /** Fetches the chunks that fit their buffers, with one read for those that follow each other in the file. */
    static void fetchSmall(List<ChunkBytes> chunks) throws IOException {
        List<ChunkBytes> run = new ArrayList<>();
        for (ChunkBytes chunk : chunks) {
            if (chunk.remaining() > chunk.bufferSize) {
                continue;
            }
            if (!run.isEmpty() && (run.getLast().end != chunk.fetched
                    || chunk.end - run.getFirst().fetched > ParquetFile.LARGEST_READ)) {
                fetchTogether(run);
                run.clear();
            }
            run.add(chunk);
        }
        if (!run.isEmpty()) {
            fetchTogether(run);
        }
    }

    private static void fetchTogether(List<ChunkBytes> run) throws IOException {
        long start = run.getFirst().fetched;
        ByteBuffer all = ByteBuffer.wrap(run.getFirst().file.read(start, (int) (run.getLast().end - start)));
        for (ChunkBytes chunk : run) {
            chunk.buffer = all.slice((int) (chunk.fetched - start), (int) chunk.remaining());
            chunk.fetched = chunk.end;
        }
    }

    long position() {
        return fetched - buffer.remaining();
    }

    long remaining() {
        return end - position();
    }

    /** The next bytes, which must be among those that remain. They share the buffer, which is never refilled. */
    ByteBuffer take(int length) throws IOException {
        if (length > bufferSize) {
            long start = position();
            buffer = NOTHING;
            fetched = start + length;
            return ByteBuffer.wrap(file.read(start, length));
        }
        if (length > buffer.remaining()) {
            fetch();
        }
        ByteBuffer taken = buffer.slice(buffer.position(), length);
        buffer.position(buffer.position() + length);
        return taken;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? Byte.toUnsignedInt(buffer.get()) : -1;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, start, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        if (!buffer.hasRemaining() && fetched < end) {
            fetch();
        }
        return buffer.hasRemaining();
    }

    private void fetch() throws IOException {
        long start = position();
        buffer = ByteBuffer.wrap(file.read(start, (int) Math.min(bufferSize, end - start)));
        fetched = start + buffer.limit();
    }
}
