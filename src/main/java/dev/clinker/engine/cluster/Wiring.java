package dev.clinker.engine.cluster;

import dev.clinker.plan.graph.Port;
import dev.clinker.plan.stage.Inlet;
import dev.clinker.record.SourceFile;
import java.util.List;

/**
 * What all the tasks of a stage share.
 *
 * @param files those that the job has come to, by id
 * @param variables the encoded values of the {@code $pipeline} variables
 * @param seed of the hash that partitions keys
 * @param partitions how many the stage fills
 * @param sortBounds for {@link Work.Deal}: where each range but the first starts
 */
record Wiring(List<SourceFile> files, byte[] variables, long seed, int partitions, List<Wire> wires,
        List<Return> returns, List<byte[]> sortBounds) {

    record Wire(Inlet inlet, Sink sink) {}

    /** The rows that leave this port go back to the partitions of their places, from {@code first} on. */
    record Return(Port port, int first) {}

    /** What is one task's own. */
    record Assignment(int task, List<Work> work) {}
}
