package dev.clinker.engine.flow;

import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a bounded window of chunks with the workers, and commits them in order. Belongs to the job's thread. */
public final class Pump {
    private final Executor workers;
    private final Window window;
    private final Control control;
    private final SpareBuffers buffers;
    private long chunksStarted;

    public Pump(Executor workers, Window window, Control control) {
        this.workers = workers;
        this.window = window;
        this.control = control;
        this.buffers = new SpareBuffers(window);
    }

    /** @param first makes the step that takes a lane's rows */
    void run(ChunkSource chunks, Function<Lane, Step> first) throws IOException {
        run(chunks::nextChunk, (chunk, lane) -> first.apply(lane));
    }

    <C extends Chunk> void run(Cutter<C> chunks, BiFunction<C, Lane, Step> first) throws IOException {
        new Pass<>(chunks, first).run();
    }

    private record InFlight(Chunk chunk, long number, Function<Lane, Step> first, FutureTask<@Nullable Lane> lane) {}

    private final class Pass<C extends Chunk> {
        private final Cutter<C> chunks;
        private final BiFunction<C, Lane, Step> firstSteps;
        private final Deque<InFlight> inFlight = new ArrayDeque<>();
        private long bytesInFlight;
        private int chunkBytes = window.chunkBytes();

        Pass(Cutter<C> chunks, BiFunction<C, Lane, Step> firstSteps) {
            this.chunks = chunks;
            this.firstSteps = firstSteps;
        }

        void run() throws IOException {
            try {
                for (C chunk = cut(); chunk != null; chunk = cut()) {
                    start(chunk);
                    while (window.isFull(inFlight.size(), bytesInFlight)) {
                        commitOldest();
                    }
                }
                commitAll();
            } finally {
                inFlight.forEach(abandoned -> abandoned.lane().cancel(false));
            }
        }

        private @Nullable C cut() throws IOException {
            control.checkpoint();
            try {
                return chunks.nextChunk(chunkBytes);
            } catch (IOException | RuntimeException fault) {
                // An earlier chunk may hold an earlier fault, and that is the one to report.
                commitAll();
                throw fault;
            }
        }

        private void start(C chunk) {
            long number = chunksStarted++;
            Function<Lane, Step> first = lane -> firstSteps.apply(chunk, lane);
            FutureTask<@Nullable Lane> task = new FutureTask<>(() -> {
                Lane lane = newLane(number);
                return lane.runAhead(chunk, first) ? lane : null;
            });
            inFlight.add(new InFlight(chunk, number, first, task));
            bytesInFlight += chunk.bytes();
            workers.execute(task);
        }

        private void commitAll() throws IOException {
            while (!inFlight.isEmpty()) {
                commitOldest();
            }
        }

        private void commitOldest() throws IOException {
            InFlight oldest = inFlight.remove();
            bytesInFlight -= oldest.chunk().bytes();
            Lane lane = await(oldest.lane());
            if (lane == null) {
                chunkBytes = Math.max(1, chunkBytes / 2);
                newLane(oldest.number()).runInTurn(oldest.chunk(), oldest.first());
            } else {
                if (lane.held() < window.allowance() / 4) {
                    chunkBytes = Math.min(window.chunkBytes(), chunkBytes + chunkBytes / 4 + 1);
                }
                lane.commit();
            }
        }

        /**
         * Runs the task here if no worker has begun it, so that other jobs can never starve this one of workers. If one
         * has, runs later tasks meanwhile: a thread that sleeps for each chunk leaves its core idle far longer.
         */
        private @Nullable Lane await(FutureTask<@Nullable Lane> task) {
            task.run();
            Iterator<InFlight> later = inFlight.iterator();
            while (!task.isDone() && later.hasNext()) {
                later.next().lane().run();
            }
            try {
                return task.get();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new Control.Stopped();
            } catch (ExecutionException broken) {
                throw new IllegalStateException("a worker failed", broken);
            }
        }

        private Lane newLane(long number) {
            return new Lane(number, window.allowance(), control, buffers);
        }
    }
}
