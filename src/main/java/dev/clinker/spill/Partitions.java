package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/**
 * Keyed records, spread over spools by the hash of their key, each in arrival order. Two sets with the same count put a
 * key in the same place, as the sides of a join need. Belongs to one thread.
 */
public final class Partitions implements AutoCloseable {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int MIN_COUNT = 4;
    private static final int MAX_COUNT = 128;
    /** So that each is written in blocks worth a call to the disk. */
    private static final int MEMORY_OF_A_PARTITION = 128 * 1024;
    /** Some ten times what an empty one takes, outside the budget. */
    private static final int MEMORY_OF_AN_IDLE_PARTITION = 16 * 1024;

    private final SpillSpace space;
    private final Partition[] partitions;
    /** How often its records have been partitioned before. At each level other bits of the hash decide. */
    private final int level;

    public Partitions(SpillSpace space, int count) {
        this(space, count, 0);
    }

    Partitions(SpillSpace space, int count, int level) {
        this.space = space;
        this.level = level;
        this.partitions = new Partition[count];
        Arrays.setAll(partitions, number -> new Partition(space, level));
    }

    /** How many partitions suit a job in which so many sets may be filling at once. */
    public static int countFor(SpillSpace space, long sets) {
        long memory = space.memory().limit();
        long affordable = Math.min(memory / MEMORY_OF_A_PARTITION, memory / MEMORY_OF_AN_IDLE_PARTITION / sets);
        return Math.clamp(affordable, MIN_COUNT, MAX_COUNT);
    }

    public int count() {
        return partitions.length;
    }

    public Partition get(int number) {
        return partitions[number];
    }

    /** Any thread may ask. */
    public int indexOf(long hash) {
        // Tables go by the top half of a hash.
        long mixed = level == 0 ? hash >>> 8 : KeyHash.fold(hash + level * GOLDEN_RATIO, GOLDEN_RATIO) >>> 24;
        return (((int) mixed & 0xFFFFFF) * partitions.length) >>> 24;
    }

    /** Any thread may ask. */
    public PartitionBuffer newBuffer(ByteBuilder scratch) {
        return new PartitionBuffer(this, space.keyHash(), scratch);
    }

    /** Takes the buffer's records, and leaves it empty for further use. */
    public void add(PartitionBuffer buffer) {
        buffer.drainTo(partitions);
    }

    /** For a buffer that the owning thread fills itself: as {@link #add}, once it holds enough to be worth that. */
    public void addIfFull(PartitionBuffer buffer) {
        if (buffer.byteSize() >= 8L * space.blockSize()) {
            add(buffer);
        }
    }

    /** Has the workers read each partition, given with its number, and closes it. */
    public void forEachInParallel(ObjIntConsumer<Partition> work) throws IOException {
        try (OrderedTasks<Partition> tasks = new OrderedTasks<>(space.workers().pool())) {
            for (int i = 0; i < partitions.length; i++) {
                int number = i;
                if (partitions[number].count() > 0) {
                    partitions[number].pin();
                    tasks.start(() -> {
                        work.accept(partitions[number], number);
                        return partitions[number];
                    });
                }
                if (tasks.size() > 2 * space.workers().threads()) {
                    tasks.takeOldest().close();
                }
            }
            while (tasks.size() > 0) {
                tasks.takeOldest().close();
            }
        }
    }

    @Override
    public void close() {
        for (Partition partition : partitions) {
            partition.close();
        }
    }
}
