package dev.clinker.spill;

import dev.clinker.record.LimitExceeded;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one job may hold, shared out through {@link Reservation}s. When it is short, holders that can go to
 * disk are asked to, the largest first. Belongs to the job's thread.
 */
public final class MemoryBudget {
    /** A holder may need memory to go to disk. A long chain of such holders would all have their buffers at once. */
    private static final int MAX_NESTED_SPILLS = 2;

    private final long limit;
    private final boolean setByPipeline;
    private final LongSupplier loan;
    private final Set<Reservation> spillable = new LinkedHashSet<>();
    private long used;
    private long peak;
    private int nestedSpills;

    public MemoryBudget(long limit) {
        this(limit, false, () -> 0);
    }

    /**
     * @param setByPipeline whether the limit follows from the pipeline's {@code memory.limit}, and not the server's
     * @param loan how much more other jobs can spare at the moment. Only holders that can go to disk may use it, so
     *        that it can be {@linkplain #repay repaid} at any time.
     */
    public MemoryBudget(long limit, boolean setByPipeline, LongSupplier loan) {
        this.limit = limit;
        this.setByPipeline = setByPipeline;
        this.loan = loan;
    }

    /** Sends to disk what it holds beyond its limit and the present loan. */
    public void repay() {
        if (used > limit) {
            makeRoom(0, limit + loan.getAsLong());
        }
    }

    /**
     * An empty reservation for a holder that is never asked to give memory back.
     *
     * @param holder the subject of the message if it does not fit, such as "the groups of `totals`"
     */
    public Reservation open(String holder) {
        return new Reservation(holder, null);
    }

    /**
     * An empty reservation for a holder that can go to disk.
     *
     * @param spill does so and releases what it can. It runs whenever <em>another</em> holder reserves.
     */
    public Reservation open(String holder, Runnable spill) {
        return new Reservation(holder, spill);
    }

    public long limit() {
        return limit;
    }

    /** The failure of a job that needs more than the limit. It names the setting to raise. Any thread may ask. */
    public LimitExceeded exceeded(String what) {
        return setByPipeline ? LimitExceeded.ofOwnMemory(what) : new LimitExceeded(what, "job-memory");
    }

    public long used() {
        return used;
    }

    /**
     * The most that it has granted at once, which is not to count an {@linkplain Reservation#reserveAnyway overdraft}.
     */
    public long peak() {
        return peak;
    }

    /** What only spools may count on, so that a holder which has filled the budget can still write in large blocks. */
    private long headroom() {
        return limit / 8;
    }

    private boolean makeRoom(long bytes, long ceiling) {
        if (used + bytes <= ceiling) {
            return true;
        }
        List<Reservation> others = new ArrayList<>();
        long reclaimable = 0;
        for (Reservation other : spillable) {
            if (!other.busy) {
                others.add(other);
                reclaimable += other.held;
            }
        }
        if (used - reclaimable + bytes > ceiling) {
            return false;
        }
        others.sort(Comparator.comparingLong(Reservation::bytes).reversed());
        for (Reservation other : others) {
            // Freeing more than is needed keeps thousands of small holders from being sorted for each request.
            if (used + bytes <= ceiling - headroom()) {
                break;
            }
            other.spill();
        }
        return used + bytes <= ceiling;
    }

    /** One holder's part of the budget. */
    public final class Reservation implements AutoCloseable {
        private final String holder;
        private final @Nullable Runnable spill;
        private long held;
        private boolean busy;

        private Reservation(String holder, @Nullable Runnable spill) {
            this.holder = holder;
            this.spill = spill;
        }

        public long bytes() {
            return held;
        }

        /** Takes more, for a holder that has a way out: on false, it should go to disk itself. */
        public boolean tryReserve(long bytes) {
            return takeUnlessLargest(bytes, limit - headroom());
        }

        /**
         * Takes more, for a holder that cannot do without.
         *
         * @throws LimitExceeded if that is too much even with all other holders on disk
         */
        public void reserve(long bytes) {
            if (bytes > 0 && !take(bytes, ceiling(limit, bytes))) {
                throw tooLarge();
            }
        }

        /** The failure of a holder that does not fit. Any thread may ask. */
        public LimitExceeded tooLarge() {
            return exceeded(holder + " cannot be held in the job's " + limit + " bytes of memory");
        }

        /** Takes more, for the few blocks without which a job could not end. If they do not fit, it is overdrawn. */
        public void reserveAnyway(long bytes) {
            if (!take(bytes, ceiling(limit, bytes))) {
                held += bytes;
                used += bytes;
            }
        }

        public void release(long bytes) {
            if (bytes < 0 || bytes > held) {
                throw new IllegalArgumentException("releasing " + bytes + " bytes of " + held);
            }
            held -= bytes;
            used -= bytes;
            if (held == 0) {
                spillable.remove(this);
            }
        }

        /** Releases everything. The reservation can be used again. */
        @Override
        public void close() {
            release(held);
        }

        boolean tryReserveWithHeadroom(long bytes) {
            return takeUnlessLargest(bytes, limit);
        }

        /** With the loan, unless what cannot go to disk would then pass {@code own}. */
        private long ceiling(long own, long bytes) {
            if (used + bytes <= own) {
                return own;
            }
            long lent = loan.getAsLong();
            boolean repayable = lent == 0 || spill != null
                    || used - spillable.stream().mapToLong(Reservation::bytes).sum() + bytes <= own;
            return repayable ? own + lent : own;
        }

        private boolean takeUnlessLargest(long bytes, long own) {
            long ceiling = ceiling(own, bytes);
            boolean ownTurn = spill != null && used + bytes > ceiling
                    && (nestedSpills >= MAX_NESTED_SPILLS || isLargest());
            return !ownTurn && take(bytes, ceiling);
        }

        /** A holder with little never counts, or a crowd of smaller ones could keep it writing scraps. */
        private boolean isLargest() {
            return held >= limit / 4 && spillable.stream().noneMatch(other -> other.held > held);
        }

        private boolean take(long bytes, long ceiling) {
            boolean wasBusy = busy;
            busy = true;
            try {
                if (!makeRoom(bytes, ceiling)) {
                    return false;
                }
            } finally {
                busy = wasBusy;
            }
            if (held == 0 && bytes > 0 && spill != null) {
                spillable.add(this);
            }
            held += bytes;
            used += bytes;
            peak = Math.max(peak, used);
            return true;
        }

        private void spill() {
            if (spill == null || held == 0) {
                return;
            }
            busy = true;
            nestedSpills++;
            try {
                spill.run();
            } finally {
                nestedSpills--;
                busy = false;
            }
        }
    }
}
