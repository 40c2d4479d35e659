package dev.clinker.engine.group;

import dev.clinker.plan.graph.PlanNode;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;

/**
 * The memory of what a scan works out for the one group at hand. Only an array, as of {@code collect}, can make that
 * large. As much as a long record takes goes uncharged, so that a small array works under any budget.
 */
public final class GroupMemory {

    private static final int UNCHARGED = 64 * 1024;

    private final MemoryBudget.Reservation reservation;

    /** @param holder the subject of the message if it does not fit */
    public GroupMemory(SpillSpace space, String holder) {
        this.reservation = space.memory().open(holder);
    }

    public static GroupMemory ofCollected(SpillSpace space, PlanNode node) {
        return new GroupMemory(space, "the values that `" + node.name() + "` collects for one group");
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
