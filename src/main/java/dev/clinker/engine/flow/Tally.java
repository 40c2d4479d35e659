package dev.clinker.engine.flow;

import dev.clinker.engine.job.JobReport.NodeCounts;
import dev.clinker.spill.SpillSpace;

/** What has been committed at one node. The job's thread adds, and any thread reads. */
public final class Tally {
    private final SpillSpace spill;
    private volatile NodeCounts counts;
    private long spilledElsewhere;

    Tally(String node, SpillSpace spill) {
        this.spill = spill;
        this.counts = new NodeCounts(node, 0, 0, 0, 0, 0);
    }

    public NodeCounts counts() {
        return counts;
    }

    /** Steps do this for their receivers; an operator does it for what it settles outside any step. */
    public void add(long in, long out, long dropped, long rejected) {
        NodeCounts before = counts;
        counts = new NodeCounts(
                before.name(),
                before.in() + in,
                before.out() + out,
                before.dropped() + dropped,
                before.rejected() + rejected,
                spill.spilledBytes() + spilledElsewhere);
    }

    /** Adds what a task of a cluster has counted. */
    public void add(NodeCounts task) {
        spilledElsewhere += task.spilledBytes();
        add(task.in(), task.out(), task.dropped(), task.rejected());
    }

    /** In a task, after rows that another task counts. */
    public void clear() {
        counts = new NodeCounts(counts.name(), 0, 0, 0, 0, 0);
    }

    /** Takes in what was spilled since the last rows were counted. */
    void refresh() {
        add(0, 0, 0, 0);
    }
}
