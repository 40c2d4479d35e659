package dev.clinker.engine.flow;

import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.OrderedTasks;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a bounded number of chunks with the workers, and commits them in order. Belongs to the job's thread. */
public final class Scheduler {
    private final Executor workers;
    private final InFlightLimit limit;
    private final Control control;
    private final MemoryBudget memory;
    private final SpareBuffers buffers;
    private long chunksStarted;

    public Scheduler(Executor workers, InFlightLimit limit, Control control, MemoryBudget memory) {
        this.workers = workers;
        this.limit = limit;
        this.control = control;
        this.memory = memory;
        this.buffers = new SpareBuffers(limit);
    }

    /** Returns once all the chunks are committed. {@code first} makes the step that takes a task's rows. */
    void run(ChunkSource chunks, Function<Task, Step> first) throws IOException {
        try (OrderedTasks<Attempt> inFlight = new OrderedTasks<>(workers)) {
            new Pass(chunks, first, inFlight).run();
        }
    }

    /** @param ranAhead null if the task gave up */
    private record Attempt(Chunk chunk, long number, @Nullable Task ranAhead) {}

    private final class Pass {
        private final ChunkSource chunks;
        private final Function<Task, Step> first;
        private final OrderedTasks<Attempt> inFlight;
        private long bytesInFlight;
        private int chunkBytes = limit.chunkBytes();

        Pass(ChunkSource chunks, Function<Task, Step> first, OrderedTasks<Attempt> inFlight) {
            this.chunks = chunks;
            this.first = first;
            this.inFlight = inFlight;
        }

        void run() throws IOException {
            for (Chunk chunk = cut(); chunk != null; chunk = cut()) {
                start(chunk);
                while (limit.isReached(inFlight.size(), bytesInFlight)) {
                    commitOldest();
                }
            }
            commitAll();
        }

        private @Nullable Chunk cut() throws IOException {
            control.checkpoint();
            try {
                return chunks.nextChunk(chunkBytes);
            } catch (IOException | RuntimeException fault) {
                // An earlier chunk may hold an earlier fault, and that is the one to report.
                commitAll();
                throw fault;
            }
        }

        private void start(Chunk chunk) {
            long number = chunksStarted++;
            bytesInFlight += chunk.bytes();
            inFlight.start(() -> {
                Task task = newTask(number);
                return new Attempt(chunk, number, task.runAhead(chunk, first) ? task : null);
            });
        }

        private void commitAll() throws IOException {
            while (inFlight.size() > 0) {
                commitOldest();
            }
        }

        private void commitOldest() throws IOException {
            Attempt oldest = inFlight.takeOldest();
            bytesInFlight -= oldest.chunk().bytes();
            memory.repay();
            Task task = oldest.ranAhead();
            if (task == null) {
                chunkBytes = Math.max(1, chunkBytes / 2);
                newTask(oldest.number()).runInTurn(oldest.chunk(), first);
            } else {
                if (task.peak() < limit.allowance() / 2) {
                    chunkBytes = Math.min(limit.chunkBytes(), chunkBytes + chunkBytes / 4 + 1);
                }
                task.commit();
            }
        }

        private Task newTask(long number) {
            return new Task(number, limit.allowance(), control, buffers);
        }
    }
}
