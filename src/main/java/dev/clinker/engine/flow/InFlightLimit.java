package dev.clinker.engine.flow;

/**
 * How much of a job may be with the workers at once. This is its back pressure.
 *
 * @param chunks the most chunks in flight
 * @param chunkBytes the size to cut them at
 */
public record InFlightLimit(int chunks, int chunkBytes) {
    /** Fits a core's cache, and is no humongous object for the collector. */
    private static final int LARGEST_CHUNK = 256 * 1024;
    /** How many times its own size a chunk may grow to on a worker. Rows as objects take about eight. */
    private static final int GROWTH = 12;
    private static final int LEAST_ALLOWANCE = 4096;
    private static final int SHARE_OF_MEMORY = 4;
    /** Enough that no worker waits while the job's thread is off its core. */
    private static final int CHUNKS_OF_A_THREAD = 5;

    /** The loosest limit that keeps {@code threads} busy within a quarter of the job's memory. */
    public static InFlightLimit within(long memory, int threads) {
        int chunks = Math.max(1, CHUNKS_OF_A_THREAD * threads);
        long chunkBytes = memory / SHARE_OF_MEMORY / chunks / (GROWTH + 1);
        return new InFlightLimit(chunks, Math.clamp(chunkBytes, 1, LARGEST_CHUNK));
    }

    /** The most memory that the chunks in flight hold, unless one record is larger than a chunk. */
    public long bytes() {
        return (long) chunks * chunkBytes * (GROWTH + 1);
    }

    /** What one task may buffer. */
    long allowance() {
        return Math.max(LEAST_ALLOWANCE, (long) chunkBytes * GROWTH);
    }

    /** Chunks that long records have stretched count for more than one. */
    boolean isReached(int chunksInFlight, long bytesInFlight) {
        return chunksInFlight >= chunks || bytesInFlight > chunks * allowance() / SHARE_OF_MEMORY;
    }
}
