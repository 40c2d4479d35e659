package dev.clinker.engine.flow;

import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.RowCursor;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Lets an operator run rows of its own through the workers. Each call returns once they are all committed. */
public final class Feeder {
    private final Pump pump;
    private final Station station;

    Feeder(Pump pump, Station station) {
        this.pump = pump;
        this.station = station;
    }

    /** Hands each row to a receiver made for its chunk, which may emit. */
    public void feed(ChunkSource chunks, Function<Step, Receiver> receivers) throws IOException {
        pump.run(chunks, lane -> new Step(lane, station, 0, false, receivers));
    }

    /** As {@link #feed(ChunkSource, Function)}, for rows that only the job's thread can make. */
    public void feedRows(RowCursor rows, Function<Step, Receiver> receivers) throws IOException {
        feed(new Batches(rows), receivers);
    }

    /** As {@link #feed(ChunkSource, Function)}, for chunks that hold more than their rows tell. */
    public <C extends Chunk> void feedWhole(Cutter<C> chunks, BiFunction<C, Step, Receiver> receivers)
            throws IOException {
        pump.run(chunks, (chunk, lane) -> new Step(lane, station, 0, false, step -> receivers.apply(chunk, step)));
    }

    /** Emits each row as it is. */
    public void emit(ChunkSource chunks) throws IOException {
        feed(chunks, step -> step::emit);
    }

    /** As {@link #feed(ChunkSource, Function)}, for a source: the records, bad ones too, count as coming in. */
    public void read(ChunkSource chunks, Function<Step, Receiver> receivers) throws IOException {
        pump.run(chunks, lane -> new Step(lane, station, 0, true, receivers));
    }
}
