package dev.clinker.spill;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;

/** Tasks that workers run in any order, and whose results are taken in the order they were started. For one thread. */
public final class OrderedTasks<T> implements AutoCloseable {
    private final Executor workers;
    private final Deque<FutureTask<T>> started = new ArrayDeque<>();

    public OrderedTasks(Executor workers) {
        this.workers = workers;
    }

    /** How many have been started and not taken. */
    public int size() {
        return started.size();
    }

    public void start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        started.add(task);
        workers.execute(task);
    }

    /**
     * Runs the oldest here if no worker has begun it, so that other jobs can never starve this one of workers. If one
     * has, runs later tasks meanwhile: a thread that sleeps for each task leaves its core idle far longer.
     *
     * <p>Throws what the task threw.
     */
    public T takeOldest() throws IOException {
        FutureTask<T> oldest = started.remove();
        oldest.run();
        Iterator<FutureTask<T>> later = started.iterator();
        while (!oldest.isDone() && later.hasNext()) {
            later.next().run();
        }
        try {
            return oldest.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failed) {
            switch (failed.getCause()) {
                case IOException fault -> throw fault;
                case RuntimeException fault -> throw fault;
                case null, default -> throw new IllegalStateException("a worker failed", failed);
            }
        }
    }

    /** Abandons the rest. Those that have begun run on to their next checkpoint. */
    @Override
    public void close() {
        started.forEach(abandoned -> abandoned.cancel(false));
        started.clear();
    }
}
