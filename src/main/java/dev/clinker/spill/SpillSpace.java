package dev.clinker.spill;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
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
    private final Workers workers;
    private final @Nullable SpillSpace parent;
    private final Set<Holder> holders = new LinkedHashSet<>();
    private final AtomicLong spilledBytes = new AtomicLong();

    /** The pool that all jobs share, and how many threads it has. */
    public record Workers(Executor pool, int threads) {
        public static final Workers NONE = new Workers(Runnable::run, 0);
    }

    /**
     * @param scratch where the job makes a directory of its own, if it comes to spill
     * @param checkpoint called now and then in long loops, and throws to cancel the job
     */
    public SpillSpace(Path scratch, MemoryBudget memory, DiskBudget disk, Runnable checkpoint, Workers workers) {
        this.memory = memory;
        this.directory = new ScratchDirectory(scratch, disk);
        this.codec = new RowCodec(new SpillFile(directory));
        this.keyHash = new KeyHash(new SecureRandom());
        this.checkpoint = checkpoint;
        this.workers = workers;
        this.parent = null;
    }

    /** With no other threads. */
    public SpillSpace(Path scratch, MemoryBudget memory, DiskBudget disk, Runnable checkpoint) {
        this(scratch, memory, disk, checkpoint, Workers.NONE);
    }

    private SpillSpace(SpillSpace parent, MemoryBudget memory) {
        this.memory = memory;
        this.directory = parent.directory;
        this.codec = parent.codec;
        this.keyHash = parent.keyHash;
        this.checkpoint = parent.checkpoint;
        this.workers = parent.workers;
        this.parent = parent;
    }

    /** The same space, with a count of spilled bytes of its own. */
    public SpillSpace view() {
        return new SpillSpace(this, memory);
    }

    /** A space for another thread, with a budget of its own, which the caller has set aside. Any thread may ask. */
    SpillSpace fork(long bytes) {
        return new SpillSpace(this, new MemoryBudget(bytes));
    }

    public Workers workers() {
        return workers;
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
        return spilledBytes.get();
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
            space.spilledBytes.addAndGet(bytes);
        }
    }

    void forget(Holder holder) {
        for (SpillSpace space = this; space != null; space = space.parentOnThread()) {
            space.holders.remove(holder);
        }
    }

    private <T extends Holder> T track(T holder) {
        for (SpillSpace space = this; space != null; space = space.parentOnThread()) {
            space.holders.add(holder);
        }
        return holder;
    }

    /** A fork's holders are its own: its parent belongs to another thread. */
    private @Nullable SpillSpace parentOnThread() {
        return parent != null && parent.memory.equals(memory) ? parent : null;
    }

    /** Has memory or files that go back when its space is closed. */
    interface Holder {
        void close();
    }
}
