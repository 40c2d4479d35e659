package dev.clinker.engine.combine;

import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.MemoryBudget;
import java.io.IOException;
import java.util.List;

/**
 * The spilled join that suits any condition and any keys. Each driver record starts a {@link PartialRows partial row},
 * which is passed from partition to partition and from step to step, and ends in a sort that restores the order.
 */
final class RangePartitionedJoin implements CombineOperator.SpilledJoin {
    private final CombineNode node;
    private final NodeScope scope;
    private final List<BuildSide> others;
    private final MemoryBudget.Reservation memory;
    private final PartialRows partials;
    private final List<RangePartitions> partitions;
    private final ExternalSort ended;

    RangePartitionedJoin(CombineNode node, NodeScope scope, List<BuildSide> others, long room,
            MemoryBudget.Reservation memory) {
        this.node = node;
        this.scope = scope;
        this.others = others;
        this.memory = memory;
        this.partials = new PartialRows(node, scope.liveInput(node.driver()));
        this.partitions = others.stream().map(side -> side.toRanges(room)).toList();
        this.ended = scope.spill().newSort();
    }

    @Override
    public Receiver receiver(Step step) {
        return newRouter(step).starting(step);
    }

    @Override
    public void finish(Feeder feeder, Output output) throws IOException {
        for (int number = 0; number < partitions.size(); number++) {
            for (RangePartition partition : partitions.get(number).inVisitingOrder()) {
                if (!partition.waiting().isEmpty()) {
                    visit(number, partition, feeder);
                }
                partition.close();
            }
        }
        partitions.forEach(RangePartitions::close);
        new DriverGroups(ended.cursor(), scope.spill()).feed(feeder, step -> {
            Environment environment = scope.environment(step);
            SortedMatches matches = new SortedMatches(partials,
                    JoinProbe.forEach(others, environment, scope.spill().keyHash()));
            RowBuilder rowBuilder = new RowBuilder(output, step, environment);
            return group -> rowBuilder.write(matches.of(group));
        });
    }

    private void visit(int number, RangePartition partition, Feeder feeder) throws IOException {
        memory.reserveAnyway(partition.indexBytes());
        JoinIndex index = partition.toIndex();
        feeder.feed(partition.waiting().chunks(), step -> newRouter(step).visiting(number, partition, index));
        memory.close();
    }

    private PartitionRouter newRouter(Step step) {
        RouterBuffers buffers = new RouterBuffers(step, scope.spill().codec(), partials, ended);
        return new PartitionRouter(node, partials,
                JoinProbe.forEach(others, scope.environment(step), scope.spill().keyHash()),
                partitions, buffers);
    }
}
