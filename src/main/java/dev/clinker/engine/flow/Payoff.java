package dev.clinker.engine.flow;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Whether bringing equal keys together within a chunk has lately spared an exchange enough to be worth it. Any thread
 * may use it. A stale answer costs time, and changes no result.
 */
public final class Payoff {
    private static final int CHUNKS_BETWEEN_TRIALS = 32;
    private static final int LEAST_SHRINKAGE = 3;

    private final AtomicInteger chunksToPass = new AtomicInteger();

    /** Asked once for each chunk. */
    public boolean isWorthTrying() {
        return chunksToPass.getAndUpdate(left -> Math.max(0, left - 1)) == 0;
    }

    public void note(long rows, long keys) {
        if (keys > rows / LEAST_SHRINKAGE) {
            chunksToPass.set(CHUNKS_BETWEEN_TRIALS);
        }
    }
}
