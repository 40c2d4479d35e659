package dev.clinker.spill;

import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of records by the unsigned bytes of their keys, in as much memory as the budget spares. Workers sort
 * their own chunks in {@link SortBuffer}s; the job's thread, to which this belongs, only merges.
 *
 * <p>The result is read once, through {@link #chunks()} or {@link #cursor()}. Reading to the end closes the sort.
 */
public final class ExternalSort implements AutoCloseable, SpillSpace.Holder {
    private static final int CHECKPOINT_INTERVAL = 4096;

    private final SpillSpace space;
    private final MemoryBudget.Reservation runMemory;
    private final MemoryBudget.Reservation readMemory;
    private final DiskRuns diskRuns;

    /** All later than the runs on disk. */
    private final List<RunReader> memoryRuns = new ArrayList<>();
    private @Nullable Merge result;
    private State state = State.FILLING;
    private long count;
    private long readCount;

    private enum State {
        FILLING,
        READING,
        CLOSED
    }

    ExternalSort(SpillSpace space) {
        this.space = space;
        this.runMemory = space.memory().open("a sort", this::spill);
        this.readMemory = space.memory().open("a sort");
        this.diskRuns = new DiskRuns(space);
    }

    /** Takes the buffer's records, sorting them if no worker has, and leaves it empty for further use. */
    public void add(SortBuffer buffer) {
        expect(State.FILLING);
        count += buffer.count();
        Block run = buffer.take();
        if (run.size() == 0) {
            return;
        }
        boolean fits = runMemory.tryReserve((long) run.size() + Block.OVERHEAD);
        memoryRuns.add(new RunReader(run));
        if (!fits || memoryRuns.size() == Merge.MAX_RUNS) {
            spill();
        }
    }

    /** How many records have been added. */
    public long count() {
        return count;
    }

    /** Ends the input, and gives the payloads, which must be rows, for workers to decode. */
    public ChunkSource chunks() {
        startReading();
        return this::nextChunk;
    }

    /** Ends the input, and gives the records with their keys. */
    public SortCursor cursor() {
        startReading();
        return new SortCursor(this, space.codec().newDecoder());
    }

    /** Gives back the memory and deletes the files. */
    @Override
    public void close() {
        state = State.CLOSED;
        result = null;
        memoryRuns.clear();
        runMemory.close();
        readMemory.close();
        space.forget(this);
        diskRuns.close();
    }

    /** The run that stands at the next record, or null after the last. */
    @Nullable
    RunReader next() {
        if (readCount == count) {
            return null;
        }
        if (readCount++ % CHECKPOINT_INTERVAL == 0) {
            space.checkpoint();
        }
        RunReader record = Objects.requireNonNull(result, "the sort is closed").next();
        if (readCount == count) {
            close();
        }
        return record;
    }

    private @Nullable Chunk nextChunk(int targetBytes) {
        SortedChunk chunk = new SortedChunk(space.codec());
        for (RunReader record = next(); record != null; record = next()) {
            chunk.add(record);
            if (chunk.bytes() >= targetBytes) {
                break;
            }
        }
        return chunk.bytes() == 0 ? null : chunk;
    }

    private void startReading() {
        expect(State.FILLING);
        if (diskRuns.isEmpty()) {
            result = new Merge(memoryRuns);
        } else {
            spill();
            // The blocks are read whether or not the budget has room: a sort must end under any limit.
            readMemory.reserveAnyway(diskRuns.reduce());
            result = diskRuns.merge();
        }
        state = State.READING;
    }

    private void spill() {
        if (memoryRuns.isEmpty()) {
            return;
        }
        if (result == null) {
            diskRuns.add(new Merge(memoryRuns));
        } else {
            // Whatever reads the result needs the memory, so the unread part goes on from disk.
            diskRuns.add(result);
            result = diskRuns.merge();
        }
        memoryRuns.clear();
        runMemory.close();
    }

    private void expect(State expected) {
        if (state != expected) {
            throw new IllegalStateException("the sort is " + state + ", not " + expected);
        }
    }
}
