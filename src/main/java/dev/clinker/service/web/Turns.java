package dev.clinker.service.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.http.HttpStatus;

/**
 * Lets only a few costly pieces of work run at once, so that their memory has a bound however many callers there are.
 * Each owner waits in a line of their own first, so a crowd of one owner's requests delays another's by a few turns at
 * most. A request that waits here must hold only files on disk.
 */
public final class Turns {
    /** Not the request's virtual thread: work that never blocks would keep its carrier from other requests. */
    private static final Executor OWN_THREAD = Thread.ofPlatform().name("clinker-turn").daemon()::start;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(5);

    /** Owners share lines by their hashes, so that there is nothing to keep for each. */
    private static final int LINES = 251;

    private final List<Semaphore> lines;
    private final Semaphore free;
    private final Duration patience;
    private final String refusal;

    /** @param refusal what a caller is told whose turn has not come within {@code patience} */
    public Turns(int atOnce, Duration patience, String refusal) {
        this.lines = Stream.generate(() -> new Semaphore(atOnce, true)).limit(LINES).toList();
        this.free = new Semaphore(atOnce, true);
        this.patience = patience;
        this.refusal = refusal;
    }

    /** For a job, which must not fail because the server is busy. It works on the caller's thread. */
    public <T> T take(String owner, IOSupplier<T> work) throws IOException {
        lineOf(owner).acquireUninterruptibly();
        free.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            end(owner);
        }
    }

    /** @throws Problem if the turn is too long in coming */
    public <T> T takeOrRefuse(String owner, IOSupplier<T> work) throws IOException {
        if (!awaitTurn(lineOf(owner))) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, refusal).retryAfter(RETRY_DELAY);
        }
        try {
            return CompletableFuture.supplyAsync(work.asSupplier(), OWN_THREAD).join();
        } catch (CompletionException failure) {
            throw ExceptionUtils.asRuntimeException(
                    failure.getCause() instanceof UncheckedIOException io ? io.getCause() : failure.getCause());
        } finally {
            end(owner);
        }
    }

    private Semaphore lineOf(String owner) {
        return lines.get(Math.floorMod(owner.hashCode(), LINES));
    }

    private void end(String owner) {
        free.release();
        lineOf(owner).release();
    }

    private boolean awaitTurn(Semaphore line) {
        long deadline = System.nanoTime() + patience.toNanos();
        if (!acquire(line, deadline)) {
            return false;
        }
        if (!acquire(free, deadline)) {
            line.release();
            return false;
        }
        return true;
    }

    private static boolean acquire(Semaphore places, long deadline) {
        try {
            return places.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
