package dev.clinker.spill;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job's scratch directory, budgets, codec and key hash. Each node works through a {@link #view()}, which counts what
 * that node spills. Spools and sorts are made on the job's thread; the codec and the hash serve any thread.
 */
public final class SpillSpace implements AutoCloseable {
    private final MemoryBudget memory;
    private final ScratchDirectory directory;
    private final RowCodec codec;
    private final KeyHash keyHash;
    private final Runnable checkpoint;
    private final @Nullable SpillSpace parent;
    private final Set<Holder> holders = new LinkedHashSet<>();
    private long spilledBytes;

    /**
     * @param scratch where the job makes a directory of its own, if it comes to spill
     * @param checkpoint called now and then in long loops, and throws to cancel the job
     */
    public SpillSpace(Path scratch, MemoryBudget memory, DiskBudget disk, Runnable checkpoint) {
        this.memory = memory;
        this.directory = new ScratchDirectory(scratch, disk);
        this.codec = new RowCodec(new SpillFile(directory));
        this.keyHash = new KeyHash(new SecureRandom());
        this.checkpoint = checkpoint;
        this.parent = null;
    }

    private SpillSpace(SpillSpace parent) {
        this.memory = parent.memory;
        this.directory = parent.directory;
        this.codec = parent.codec;
        this.keyHash = parent.keyHash;
        this.checkpoint = parent.checkpoint;
        this.parent = parent;
    }

    /** The same space, with a count of spilled bytes of its own. */
    public SpillSpace view() {
        return new SpillSpace(this);
    }

    public Spool newSpool() {
        return track(new Spool(this, false));
    }

    /** One that holds no more than a block in memory, for what is known not to fit. */
    public Spool newSpoolOnDisk() {
        return track(new Spool(this, true));
    }

    public ExternalSort newSort() {
        return track(new ExternalSort(this));
    }

    public MemoryBudget memory() {
        return memory;
    }

    public RowCodec codec() {
        return codec;
    }

    public KeyHash keyHash() {
        return keyHash;
    }

    /** Throws if the job has been cancelled. */
    public void checkpoint() {
        checkpoint.run();
    }

    /** All that was ever written to disk through this space and its views. */
    public long spilledBytes() {
        return spilledBytes;
    }

    /** Closes the spools and sorts of this space and its views. The job's own space then removes the directory. */
    @Override
    public void close() {
        try {
            List.copyOf(holders).forEach(Holder::close);
        } finally {
            if (parent == null) {
                directory.close();
            }
        }
    }

    /** How much to read or write at once. */
    public int blockSize() {
        return Math.clamp(memory.limit() / 512, 1024, 256 * 1024);
    }

    SpillFile newFile() {
        return new SpillFile(directory);
    }

    void write(SpillFile file, Collection<Block> blocks) {
        checkpoint();
        long bytes = file.append(blocks);
        for (SpillSpace space = this; space != null; space = space.parent) {
            space.spilledBytes += bytes;
        }
    }

    void forget(Holder holder) {
        for (SpillSpace space = this; space != null; space = space.parent) {
            space.holders.remove(holder);
        }
    }

    private <T extends Holder> T track(T holder) {
        for (SpillSpace space = this; space != null; space = space.parent) {
            space.holders.add(holder);
        }
        return holder;
    }

    /** Has memory or files that go back when its space is closed. */
    interface Holder {
        void close();
    }
}
