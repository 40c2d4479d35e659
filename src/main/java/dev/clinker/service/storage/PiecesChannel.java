package dev.clinker.service.storage;

import dev.clinker.spill.ReadOnlyChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a file that is kept in pieces, each the one file of a folder. One piece is open at a time. */
public final class PiecesChannel extends ReadOnlyChannel {
    /** The name that the first part of any request is stored under. */
    private static final String FILE = "0";

    private final FileStore store;
    private final NavigableMap<Long, Piece> byStart = new TreeMap<>();
    private @Nullable Piece current;
    private @Nullable SeekableByteChannel content;

    public record Piece(String folder, long start, long bytes) {}

    /** @param pieces with no gap between them */
    public PiecesChannel(FileStore store, List<Piece> pieces, long size) throws NoSuchFileException {
        super(size);
        this.store = store;
        pieces.forEach(piece -> byStart.put(piece.start(), piece));
        if (pieces.stream().mapToLong(Piece::bytes).sum() != size) {
            throw new NoSuchFileException("a stored file", null, "it has been deleted");
        }
    }

    @Override
    protected int readAt(long start, ByteBuffer target) throws IOException {
        Piece piece = Objects.requireNonNull(byStart.floorEntry(start)).getValue();
        if (content == null || !piece.equals(current)) {
            release();
            content = store.open(piece.folder(), FILE);
            current = piece;
        }
        int count = content.position(start - piece.start()).read(target);
        if (count < 0) {
            throw new IOException("a piece of a stored file is shorter than its record says");
        }
        return count;
    }

    @Override
    protected void release() throws IOException {
        if (content != null) {
            content.close();
            content = null;
        }
    }
}
