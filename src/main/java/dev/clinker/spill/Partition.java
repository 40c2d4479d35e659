package dev.clinker.spill;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The keyed records that fell to one partition, in arrival order. They are laid out as {@link SortRecords} says. */
public final class Partition {
    private final SpillSpace space;
    private final int level;
    /** Null until it has a record. */
    private @Nullable Spool records;
    private long firstHash;
    private boolean oneHash = true;

    Partition(SpillSpace space, int level) {
        this.space = space;
        this.level = level;
    }

    public long count() {
        return records == null ? 0 : records.rowCount();
    }

    public long byteSize() {
        return records == null ? 0 : records.byteSize();
    }

    /** The size of its records without their keys, or a little more. */
    public long payloadBytes() {
        return byteSize() - count() * SortRecords.KEY_OFFSET;
    }

    /** Keeps it where it is from now on, so that another thread may read it. */
    void pin() {
        if (records != null) {
            records.pin();
        }
    }

    /** At the start. It may be asked for again. */
    public Cursor cursor() {
        return new Cursor(records == null ? new BlockCursor(List.of()) : records.cursor(space.blockSize()));
    }

    public void close() {
        if (records != null) {
            records.close();
            records = null;
        }
    }

    /** If so, partitioning it again would part nothing. */
    boolean hasOneHash() {
        return oneHash;
    }

    /** @param hash of the block's first key */
    void add(Block block, int count, long hash, boolean allOfThatHash) {
        if (records == null) {
            records = space.newSpool();
            firstHash = hash;
        }
        oneHash &= allOfThatHash && hash == firstHash;
        records.append(block, count);
    }

    Partitions newLevel(SpillSpace own, int count) {
        return new Partitions(own, count, level + 1);
    }

    /** Passes all the records through a buffer, which {@code drain} empties whenever it is full. */
    void copyTo(PartitionBuffer buffer, int blockSize, Consumer<PartitionBuffer> drain) {
        Cursor record = cursor();
        while (record.advance()) {
            buffer.begin().append(record.bytes(), record.keyStart(), record.keyEnd());
            buffer.endKey().append(record.bytes(), record.keyEnd(), record.payloadEnd());
            buffer.end();
            if (buffer.byteSize() >= 8L * blockSize) {
                drain.accept(buffer);
            }
        }
        drain.accept(buffer);
    }

    /** Each record's key and, right after it, its payload. */
    public static final class Cursor implements PayloadCursor {
        private final BlockCursor records;
        private int keyEnd;

        private Cursor(BlockCursor records) {
            this.records = records;
        }

        @Override
        public boolean advance() {
            if (!records.advance()) {
                return false;
            }
            keyEnd = SortRecords.keyEnd(records.bytes(), records.payloadStart() - Block.HEADER);
            return true;
        }

        @Override
        public byte[] bytes() {
            return records.bytes();
        }

        public int keyStart() {
            return records.payloadStart() - Block.HEADER + SortRecords.KEY_OFFSET;
        }

        public int keyEnd() {
            return keyEnd;
        }

        public boolean hasKeyOf(Cursor other) {
            return Arrays.equals(bytes(), keyStart(), keyEnd, other.bytes(), other.keyStart(), other.keyEnd);
        }

        @Override
        public int payloadStart() {
            return keyEnd;
        }

        @Override
        public int payloadEnd() {
            return records.payloadEnd();
        }
    }
}
