package dev.clinker.engine.group;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.spill.MemoryBudget;

/**
 * The memory of what a scan works out for the one group at hand. Only an array, as of {@code collect}, can make that
 * large. As much as a long record takes goes uncharged, so that a small array works under any budget.
 */
public final class GroupMemory {

    private static final int UNCHARGED = 64 * 1024;

    private final MemoryBudget.Reservation reservation;

    public GroupMemory(NodeScope scope) {
        this.reservation = scope.spill().memory()
                .open("the values that `" + scope.node().name() + "` collects for one group");
    }

    /** Fails the job if the group's state, now of this size, does not fit. */
    public void hold(long bytes) {
        long lacking = bytes - UNCHARGED - reservation.bytes();
        if (lacking > 0) {
            reservation.reserve(lacking);
        }
    }

    public void release() {
        reservation.close();
    }
}
