package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spools among which rows are dealt by the hash of their key, each in arrival order. A partition that is still too
 * large is dealt again at the next level, where other bits of the hash decide. Rows of one key never part, so the
 * caller bounds the levels. Belongs to the job's thread.
 */
public final class Partitions implements AutoCloseable {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final RowCodec codec;
    private final List<Spool> spools;
    private final int level;

    /** What the last buffer held for an average partition, so that the next one's parts need not grow step by step. */
    private volatile int usualBytes;

    /** Two sets with the same count and level put a key in the same place, as the sides of a join need. */
    public Partitions(SpillSpace space, int count, int level) {
        this(space, Stream.generate(space::newSpool).limit(count).toList(), level);
    }

    /** For a caller that deals by a rule of its own. */
    public Partitions(SpillSpace space, List<Spool> spools) {
        this(space, spools, 0);
    }

    private Partitions(SpillSpace space, List<Spool> spools, int level) {
        this.codec = space.codec();
        this.spools = spools;
        this.level = level;
    }

    /** Any thread may ask. */
    public int indexOf(long hash) {
        long mixed = KeyHash.fold(hash + level * GOLDEN_RATIO, GOLDEN_RATIO) * GOLDEN_RATIO;
        return (int) Math.unsignedMultiplyHigh(mixed, spools.size());
    }

    /** Any thread may ask. */
    public Buffer newBuffer() {
        return new Buffer();
    }

    public void add(long hash, Row row) {
        spools.get(indexOf(hash)).add(row);
    }

    public void add(Buffer buffer) {
        long bytes = 0;
        for (int i = 0; i < spools.size(); i++) {
            RowBuffer rows = buffer.parts[i];
            if (rows != null) {
                spools.get(i).add(rows);
                bytes += rows.byteSize();
            }
        }
        usualBytes = (int) (bytes / spools.size());
    }

    /** The partitions. Close each as soon as it is done with. */
    public List<Spool> spools() {
        return spools;
    }

    @Override
    public void close() {
        spools.forEach(Spool::close);
    }

    /** The rows of one chunk, encoded and dealt by a worker. */
    public final class Buffer {
        private final @Nullable RowBuffer[] parts = new RowBuffer[spools.size()];
        private final RowEncoder encoder = codec.newEncoder();
        private final int capacity = usualBytes + usualBytes / 2;

        private Buffer() {}

        /** Gives the size of the encoded row. */
        public int add(long hash, Row row) {
            RowBuffer rows = part(indexOf(hash));
            int before = rows.byteSize();
            rows.add(row);
            return rows.byteSize() - before;
        }

        public RowBuffer part(int index) {
            RowBuffer rows = parts[index];
            if (rows == null) {
                rows = new RowBuffer(encoder, new ByteBuilder(capacity));
                parts[index] = rows;
            }
            return rows;
        }
    }
}
