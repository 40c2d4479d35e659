package dev.clinker.engine.cluster;

import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.stage.Placement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * How the tasks share a combine, once the sizes of its other inputs are known.
 *
 * <p>The smallest inputs are broadcast. Each of the others is shuffled by its step's key, into {@code share}
 * partitions, and the driver by all those keys at once. With two such inputs the tasks thus form a grid, in which each
 * reads one row's partition of the first and one column's of the second.
 *
 * @param shuffledSteps none if the driver stays where it is
 */
record JoinPlan(Placement placement, List<Integer> shuffledSteps, int share) {

    /** @param bytesOf the size of an input */
    static JoinPlan of(CombineNode combine, IntToLongFunction bytesOf, Cluster.Sizes sizes) {
        Placement planned = Placement.of(combine);
        if (planned.mode() == Placement.Mode.ONE_TASK) {
            return new JoinPlan(planned, List.of(), 1);
        }
        IntToLongFunction bytesOfStep = step -> bytesOf.applyAsLong(combine.steps().get(step).input());
        List<Integer> steps = IntStream.range(0, combine.steps().size()).boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(step -> Placement.isPartitionable(combine, step))
                        .thenComparingLong(bytesOfStep::applyAsLong))
                .toList();
        List<Integer> shuffled = new ArrayList<>();
        long broadcast = 0;
        for (int step : steps) {
            broadcast += bytesOfStep.applyAsLong(step);
            if (broadcast <= sizes.broadcastBytes() && !Placement.sharesMatches(combine)) {
                continue;
            }
            if (!Placement.isPartitionable(combine, step)) {
                return new JoinPlan(Placement.oneTask("`%s` is too large to broadcast, and has no `==` with typed "
                        .formatted(combine.qualifier(combine.steps().get(step).input())) + "columns of the driver"),
                        List.of(), 1);
            }
            shuffled.add(step);
        }
        return new JoinPlan(planned, shuffled,
                (int) Math.round(Math.pow(sizes.partitions(), 1.0 / Math.max(1, shuffled.size()))));
    }

    boolean isOneTask() {
        return placement.mode() == Placement.Mode.ONE_TASK;
    }

    boolean broadcastsAll() {
        return !isOneTask() && shuffledSteps.isEmpty();
    }

    int tasks() {
        return (int) Math.pow(share, shuffledSteps.size());
    }

    /** Which partition a task reads of the input that is shuffled for the step at this index. */
    int partitionOf(int task, int index) {
        return task / weightOf(index) % share;
    }

    /** Whether the task is the first of those that read its partition of that input. */
    boolean isFirstReader(int task, int index) {
        return task == partitionOf(task, index) * weightOf(index);
    }

    private int weightOf(int index) {
        return (int) Math.pow(share, shuffledSteps.size() - 1 - index);
    }
}
