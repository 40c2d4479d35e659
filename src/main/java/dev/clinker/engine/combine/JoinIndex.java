package dev.clinker.engine.combine;

/** Where one step of a join finds its candidates. Any thread may read it. */
@FunctionalInterface
interface JoinIndex {
    /** Keeps an index's arrays well within what an int can address. */
    long MAX_BYTES = 1L << 30;

    /** For one thread, and for whatever row is the probe at the time. */
    Candidates newCandidates(Operands probe);

    /** The most that an index of so many entries holds. */
    static long byteSize(int boundCount, long count, long entryBytes) {
        return boundCount == 0
                ? JoinHashTable.byteSize(count, entryBytes)
                : RangeIndex.byteSize(boundCount, count, entryBytes);
    }
}
