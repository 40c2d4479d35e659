package dev.clinker.spill;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes appended to a scratch file. It is open only during a call, which costs little beside moving a block, so a job
 * may have any number of them.
 */
final class SpillFile implements AutoCloseable {
    /** The JDK keeps a native buffer for each thread, as large as its largest transfer. */
    private static final int MAX_TRANSFER = 256 * 1024;

    private final ScratchDirectory directory;
    private @Nullable Path path;
    private long size;

    SpillFile(ScratchDirectory directory) {
        this.directory = directory;
    }

    long size() {
        return size;
    }

    /** Appends the blocks, and gives their size. */
    long append(Collection<Block> blocks) {
        long bytes = blocks.stream().mapToLong(Block::size).sum();
        if (bytes == 0) {
            return 0;
        }
        if (path == null) {
            path = directory.create();
        }
        directory.charge(path, bytes);
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.APPEND)) {
            for (Block block : blocks) {
                int at = block.start();
                while (at < block.end()) {
                    at += channel.write(window(block.bytes(), at, block.end()));
                }
            }
        } catch (IOException e) {
            throw new SpillFailure("write", e);
        }
        size += bytes;
        return bytes;
    }

    byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        try (FileChannel channel = FileChannel.open(existing())) {
            int at = 0;
            while (at < length) {
                int count = channel.read(window(bytes, at, length), position + at);
                if (count < 0) {
                    throw new EOFException("a file is shorter than it was written");
                }
                at += count;
            }
        } catch (IOException e) {
            throw new SpillFailure("read", e);
        }
        return bytes;
    }

    /** The whole records from {@code position} on that fit in {@code targetBytes}, and at least one. */
    Block readRecords(long position, int targetBytes) {
        byte[] bytes = read(position, (int) Math.min(size - position, Math.max(targetBytes, Block.HEADER)));
        int firstEnd = Block.recordEnd(bytes, 0);
        if (firstEnd > bytes.length) {
            return Block.of(read(position, firstEnd));
        }
        return new Block(bytes, 0, Block.cut(bytes, 0, bytes.length));
    }

    @Override
    public void close() {
        if (path != null) {
            directory.delete(path);
            path = null;
        }
    }

    private Path existing() {
        return Objects.requireNonNull(path, "the file is empty or closed");
    }

    private static ByteBuffer window(byte[] bytes, int start, int end) {
        return ByteBuffer.wrap(bytes, start, Math.min(end - start, MAX_TRANSFER));
    }
}
