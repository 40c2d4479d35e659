package dev.clinker.engine.flow;

import dev.clinker.record.ChunkSource;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.util.function.Function;

/** Lets an operator run rows of its own through the workers. Each call returns once they are all committed. */
public final class Feeder {
    private final Scheduler scheduler;
    private final WiredOperator wired;

    Feeder(Scheduler scheduler, WiredOperator wired) {
        this.scheduler = scheduler;
        this.wired = wired;
    }

    /** Hands each row to a receiver made for its chunk, which may emit. */
    public void feed(ChunkSource chunks, Function<Step, Receiver> receivers) throws IOException {
        feed(0, chunks, receivers);
    }

    /** The same for rows that have the columns of any one input. */
    public void feed(int input, ChunkSource chunks, Function<Step, Receiver> receivers) throws IOException {
        scheduler.run(chunks, task -> new Step(task, wired, input, false, receivers));
    }

    /** As {@link #feed(ChunkSource, Function)}, for rows that only the job's thread can make. */
    public void feedRows(RowCursor rows, Function<Step, Receiver> receivers) throws IOException {
        feed(new RowChunks(rows), receivers);
    }

    /** Emits each row as it is. */
    public void emit(ChunkSource chunks) throws IOException {
        feed(chunks, step -> BatchReceiver.passingOn(step, 0));
    }

    /** As {@link #feed(ChunkSource, Function)}, for a source: the records, bad ones too, count as coming in. */
    public void read(ChunkSource chunks, Function<Step, Receiver> receivers) throws IOException {
        scheduler.run(chunks, task -> new Step(task, wired, 0, true, receivers));
    }
}
