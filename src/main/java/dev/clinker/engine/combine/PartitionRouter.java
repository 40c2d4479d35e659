package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import java.util.Arrays;
import java.util.List;

/**
 * Takes each partial row of one chunk as far as it can go: to the next partition that it must visit, or to its end. A
 * failure only ends its partial row, since an earlier partial row of the driver record may settle the matter first.
 */
final class PartitionRouter {
    private static final long BEFORE_ALL = -1;

    private final CombineNode node;
    private final PartialRows partials;
    private final List<JoinProbe> joinProbes;
    private final RangePartitions.Route[] routes;
    private final RouterBuffers buffers;

    PartitionRouter(CombineNode node, PartialRows partials, List<JoinProbe> joinProbes,
            List<RangePartitions> partitions, RouterBuffers buffers) {
        this.node = node;
        this.partials = partials;
        this.joinProbes = joinProbes;
        this.routes = new RangePartitions.Route[joinProbes.size()];
        Arrays.setAll(routes, step -> partitions.get(step).newRoute(joinProbes.get(step).probe()));
        this.buffers = buffers;
    }

    /** For the driver's records. */
    Receiver starting(Step step) {
        return buffers.filledBy(row -> enter(0, partials.start(row, step.nextOrdinal())));
    }

    /** For the partial rows that wait at a partition. */
    Receiver visiting(int step, RangePartition partition, JoinIndex index) {
        JoinProbe joinProbe = joinProbes.get(step);
        JoinProbe.Cursor cursor = joinProbe.over(index);
        boolean firstOnly = node.takesOnlyFirstMatch(step);
        return buffers.filledBy(partial -> {
            joinProbe.aim(partial);
            cursor.start();
            if (firstOnly) {
                keepBest(step, partition, better(step, cursor, partial));
            } else {
                branch(step, partition, cursor, partial);
            }
        });
    }

    /** Starts the partial row on a step, and on those after it for as long as it can match nothing. */
    private void enter(int firstStep, Row partial) {
        for (int step = firstStep; step < routes.length; step++) {
            RangePartition partition;
            try {
                partition = joinProbes.get(step).aim(partial) ? routes[step].next(BEFORE_ALL, Long.MAX_VALUE) : null;
            } catch (RecordFailure failure) {
                buffers.end(partials.failedAt(partial, step));
                return;
            }
            if (partition != null) {
                buffers.send(partition, partial);
                return;
            }
            if (node.rules().onMiss() == CombineNode.OnMiss.SKIP) {
                buffers.end(partials.deadEnd(partial));
                return;
            }
        }
        buffers.end(partial);
    }

    /** The partial row with this partition's first match or failure, unless it already holds an earlier one. */
    private Row better(int step, JoinProbe.Cursor cursor, Row partial) {
        Row trial = PartialRows.copy(partial);
        try {
            if (!cursor.advanceBefore(partials.ordinal(partial, step), trial)) {
                return partial;
            }
            partials.setOrdinal(trial, step, cursor.ordinal());
            return trial;
        } catch (RecordFailure failure) {
            partials.setOrdinal(trial, step, cursor.ordinal());
            return partials.failedAt(trial, step);
        }
    }

    private void keepBest(int step, RangePartition partition, Row best) {
        RangePartition next = routes[step].next(partition.earliest(), partials.ordinal(best, step));
        if (next != null) {
            buffers.send(next, best);
        } else if (partials.failedStep(best) >= 0) {
            buffers.end(best);
        } else if (partials.hasOrdinal(best, step)) {
            enter(step + 1, best);
        } else {
            miss(step, best);
        }
    }

    /** Starts a partial row for each match. The one that goes on holds an ordinal only to show that it is no miss. */
    private void branch(int step, RangePartition partition, JoinProbe.Cursor cursor, Row partial) {
        Row branch = PartialRows.copy(partial);
        try {
            while (cursor.advance(branch)) {
                partials.setOrdinal(branch, step, cursor.ordinal());
                enter(step + 1, branch);
            }
        } catch (RecordFailure failure) {
            partials.setOrdinal(branch, step, cursor.ordinal());
            buffers.end(partials.failedAt(branch, step));
        }
        RangePartition next = routes[step].next(partition.earliest(), Long.MAX_VALUE);
        if (next != null) {
            joinProbes.get(step).pad(branch);
            buffers.send(next, branch);
        } else if (!partials.hasOrdinal(branch, step)) {
            miss(step, partial);
        }
    }

    private void miss(int step, Row partial) {
        if (node.rules().onMiss() == CombineNode.OnMiss.SKIP) {
            buffers.end(partials.deadEnd(partial));
        } else {
            enter(step + 1, partial);
        }
    }
}
