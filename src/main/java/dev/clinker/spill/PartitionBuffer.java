package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keyed records of one chunk, which a worker fills and {@link #seal seals} for the job's thread to add to
 * {@link Partitions} or an {@link Exchange}. One thread at a time.
 *
 * <p>A record is made by {@link #begin}, {@link #endKey} and {@link #end}. One that is never ended leaves no trace.
 */
public final class PartitionBuffer {
    /** The route of a request that was skipped. */
    static final int NOWHERE = 0xFF;

    private final Partitions target;
    private final KeyHash hashes;
    private final ByteBuilder records;
    private final ByteBuilder routes = new ByteBuilder();
    /** By partition. */
    private final int[] counts;
    private final int[] sizes;
    private final long[] firstHashes;
    private final boolean[] mixed;
    /** The end of the last whole record. */
    private int wholeEnd;
    private long hash;
    /** The records, partition after partition; null until it is sealed. */
    private byte @Nullable [] partitioned;

    PartitionBuffer(Partitions target, KeyHash hashes, ByteBuilder scratch) {
        this.target = target;
        this.hashes = hashes;
        this.records = scratch;
        this.counts = new int[target.count()];
        this.sizes = new int[target.count()];
        this.firstHashes = new long[target.count()];
        this.mixed = new boolean[target.count()];
    }

    /** Starts a record, and gives what to append its key to. */
    public ByteBuilder begin() {
        records.setLength(wholeEnd);
        records.reserve(SortRecords.KEY_OFFSET);
        records.setLength(wholeEnd + SortRecords.KEY_OFFSET);
        return records;
    }

    /** Gives what to append the payload to. */
    public ByteBuilder endKey() {
        int keyStart = wholeEnd + SortRecords.KEY_OFFSET;
        Bytes.putInt(records.array(), wholeEnd + Block.HEADER, records.length() - keyStart);
        hash = hashes.of(records.array(), keyStart, records.length());
        return records;
    }

    /** In place of {@link #begin} and {@link #endKey}, for a key that is made and hashed already. */
    public ByteBuilder begin(KeyBatch keys, int index) {
        begin().append(keys.bytes(), keys.start(index), keys.end(index));
        Bytes.putInt(records.array(), wholeEnd + Block.HEADER, keys.end(index) - keys.start(index));
        hash = keys.hashes()[index];
        return records;
    }

    /** Gives the size of the record. */
    public int end() {
        int partition = target.indexOf(hash);
        int size = records.length() - wholeEnd;
        Block.endRecord(records, wholeEnd);
        wholeEnd = records.length();
        if (counts[partition]++ == 0) {
            firstHashes[partition] = hash;
        }
        mixed[partition] |= hash != firstHashes[partition];
        sizes[partition] += size;
        routes.append(partition);
        return size;
    }

    /** In place of a request: its answer is empty. */
    public void skip() {
        routes.append(NOWHERE);
    }

    public int byteSize() {
        return wholeEnd + routes.length();
    }

    /** Does the part of adding that any thread can. No record may follow until it has been added. */
    public void seal() {
        if (partitioned != null) {
            return;
        }
        int[] next = new int[sizes.length];
        for (int partition = 1; partition < next.length; partition++) {
            next[partition] = next[partition - 1] + sizes[partition - 1];
        }
        byte[] source = records.array();
        partitioned = new byte[wholeEnd];
        int at = 0;
        for (int i = 0; i < routes.length(); i++) {
            int partition = routes.array()[i] & 0xFF;
            if (partition != NOWHERE) {
                int size = Block.recordEnd(source, at) - at;
                System.arraycopy(source, at, partitioned, next[partition], size);
                next[partition] += size;
                at += size;
            }
        }
    }

    ByteBuilder routes() {
        return routes;
    }

    void drainTo(Partition[] partitions) {
        boolean sealed = partitioned != null;
        seal();
        byte[] bytes = Objects.requireNonNull(partitioned);
        int start = 0;
        for (int number = 0; number < partitions.length; number++) {
            if (counts[number] > 0) {
                partitions[number].add(new Block(bytes, start, start + sizes[number]), counts[number],
                        firstHashes[number], !mixed[number]);
                start += sizes[number];
            }
        }
        Arrays.fill(counts, 0);
        Arrays.fill(sizes, 0);
        Arrays.fill(mixed, false);
        partitioned = null;
        wholeEnd = 0;
        routes.setLength(0);
        // After the last record, the array is worth more to the next chunk than let go.
        if (!sealed) {
            records.clear();
        }
    }
}
