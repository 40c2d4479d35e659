package dev.clinker.engine;

/** The memory of all jobs together, so that those which run may borrow that of idle slots. Any thread may use it. */
final class MemoryPool {
    private final long total;
    private long promised;
    private int running;

    MemoryPool(long total) {
        this.total = total;
    }

    synchronized void enter(long share) {
        promised += share;
        running++;
    }

    synchronized void leave(long share) {
        promised -= share;
        running--;
    }

    /** What each running job may borrow now. Half stays free, for a job that starts before the loans are repaid. */
    synchronized long loan() {
        return running == 0 ? 0 : Math.max(0, total - promised) / 2 / running;
    }
}
