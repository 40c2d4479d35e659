package dev.clinker.spill;

import dev.clinker.record.ChunkSource;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order they were added: in memory while the budget allows, and on disk when it does not. It can be read
 * any number of times, also while it grows or goes to disk. Belongs to the job's thread; its chunks serve any thread,
 * and outlive it.
 *
 * <p>It may hold plain bytes in place of rows, which are then read as {@link #payloads()}.
 */
public final class Spool implements AutoCloseable, SpillSpace.Holder {
    private static final int MIN_PAGE = 256;
    private static final int MAX_PAGE = 64 * 1024;

    private final SpillSpace space;
    private final boolean boundForDisk;
    private final MemoryBudget.Reservation memory;
    private SpillFile file;

    /** What follows the file, by position in the spool. Only the last page grows. */
    private final NavigableMap<Long, Page> pages = new TreeMap<>();

    private @Nullable Page last;
    private @Nullable RowBuffer spare;
    private long byteSize;
    private long rowCount;
    private boolean pinned;
    private boolean closed;

    Spool(SpillSpace space, boolean boundForDisk) {
        this.space = space;
        this.boundForDisk = boundForDisk;
        this.memory = space.memory().open("a spool", this::spill);
        this.file = space.newFile();
    }

    public void add(Row row) {
        // Taken out while in use: making room may have another holder add its own rows here.
        RowBuffer single = spare == null ? new RowBuffer(space.codec()) : spare;
        spare = null;
        single.add(row);
        add(single);
        single.reset();
        spare = single;
    }

    /** Adds plain bytes in place of a row. For many short ones, a {@link RowBuffer} costs less. */
    public void add(byte[] payload, int start, int end) {
        RowBuffer single = new RowBuffer(space.codec());
        single.add(payload, start, end);
        add(single);
    }

    /** Copies the buffer's rows, leaving it as it is. */
    public void add(RowBuffer rows) {
        if (!rows.isEmpty()) {
            append(rows.block(), rows.rowCount());
        }
    }

    public long rowCount() {
        return rowCount;
    }

    /** The size of the encoded rows, wherever they are. */
    public long byteSize() {
        return byteSize;
    }

    public boolean isEmpty() {
        return rowCount == 0;
    }

    /** The rows from the first, decoded on the job's thread. */
    public RowCursor rows() {
        return cursor(space.blockSize()).asRows(space.codec());
    }

    /** The records from the first, as bytes for the job's thread. */
    public PayloadCursor payloads() {
        return payloads(space.blockSize());
    }

    /** The same, holding {@code blockBytes} of them at a time, or just one. */
    public PayloadCursor payloads(int blockBytes) {
        return cursor(blockBytes);
    }

    /** The rows from the first, for workers to decode. */
    public Reader chunks() {
        return new Reader();
    }

    /** Gives back the memory and deletes the file. */
    @Override
    public void close() {
        closed = true;
        dropPages();
        space.forget(this);
        file.close();
    }

    /** Keeps it where it is from now on. Nothing more is added, and any thread may then read it until it is closed. */
    void pin() {
        pinned = true;
    }

    /** Hands its contents to a new spool of another space, on that one's thread, and is then closed. */
    Spool moveTo(SpillSpace other) {
        Spool moved = other.newSpool();
        moved.file = file;
        moved.pages.putAll(pages);
        moved.byteSize = byteSize;
        moved.rowCount = rowCount;
        if (!moved.memory.tryReserveWithHeadroom(memory.bytes())) {
            moved.spill();
        }
        file = space.newFile();
        close();
        return moved;
    }

    BlockCursor cursor(int blockBytes) {
        Reader reader = new Reader();
        return new BlockCursor(() -> reader.nextBlock(blockBytes));
    }

    void append(Block records, int count) {
        checkOpen();
        if (last != null && last.hasRoomFor(records)) {
            last.add(records);
        } else {
            startPage(records);
        }
        byteSize += records.size();
        rowCount += count;
    }

    private void startPage(Block records) {
        // Pages double, so that thousands of small spools stay small. A large buffer gets a page of just its size.
        int usual = Math.clamp(memory.bytes(), MIN_PAGE, MAX_PAGE);
        int capacity = records.size() > usual / 4 && usual == MAX_PAGE
                ? records.size()
                : Math.max(usual, records.size());
        if (!hasBlockToWrite(records) && memory.tryReserveWithHeadroom((long) capacity + Block.OVERHEAD)) {
            last = new Page(capacity);
            last.add(records);
            pages.put(byteSize, last);
        } else {
            spillWith(records);
        }
    }

    /** Holding more would gain nothing: workers run dry during a long write, and the collector copies the pages. */
    private boolean hasBlockToWrite(Block following) {
        long unwritten = byteSize - file.size() + following.size();
        return (boundForDisk || file.size() > 0) && unwritten >= space.blockSize();
    }

    private void spill() {
        if (!pinned) {
            spillWith(Block.EMPTY);
        }
    }

    private void spillWith(Block following) {
        space.write(file, Stream.concat(pages.values().stream().map(Page::block), Stream.of(following)).toList());
        dropPages();
    }

    private void dropPages() {
        pages.clear();
        last = null;
        memory.close();
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("the spool is closed");
        }
    }

    private static final class Page {
        private final byte[] bytes;
        private int end;

        Page(int capacity) {
            bytes = new byte[capacity];
        }

        boolean hasRoomFor(Block records) {
            return bytes.length - end >= records.size();
        }

        void add(Block records) {
            System.arraycopy(records.bytes(), records.start(), bytes, end, records.size());
            end += records.size();
        }

        Block block() {
            return new Block(bytes, 0, end);
        }
    }

    /** Keeps only a position, which means the same wherever the rows are by then. */
    public final class Reader implements ChunkSource {
        private long position;

        private Reader() {}

        @Override
        public @Nullable SpooledChunk nextChunk(int targetBytes) {
            List<Block> blocks = new ArrayList<>();
            int wanted = targetBytes;
            do {
                Block block = nextBlock(wanted);
                if (block == null) {
                    break;
                }
                blocks.add(block);
                wanted -= block.size();
            } while (wanted > targetBytes / 4);
            return blocks.isEmpty() ? null : new SpooledChunk(space.codec(), blocks);
        }

        private @Nullable Block nextBlock(int targetBytes) {
            checkOpen();
            if (position == byteSize) {
                return null;
            }
            space.checkpoint();
            Block block = position < file.size() ? file.readRecords(position, targetBytes) : fromMemory(targetBytes);
            position += block.size();
            return block;
        }

        private Block fromMemory(int targetBytes) {
            Map.Entry<Long, Page> entry = Objects.requireNonNull(pages.floorEntry(position));
            Block page = entry.getValue().block();
            int start = (int) (position - entry.getKey());
            int end = page.end() - start <= targetBytes
                    ? page.end()
                    : Block.cut(page.bytes(), start, start + targetBytes);
            return new Block(page.bytes(), start, end);
        }
    }
}
