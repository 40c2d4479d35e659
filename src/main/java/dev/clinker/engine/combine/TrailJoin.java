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
 * The spilled join that suits any condition and any keys. Each driver record starts a {@link Trails trail}, which is
 * passed from zone to zone and from step to step, and ends in a sort that restores the order.
 */
final class TrailJoin implements SpilledJoin {
    private final CombineNode node;
    private final NodeScope scope;
    private final List<OtherInput> others;
    private final MemoryBudget.Reservation memory;
    private final Trails trails;
    private final List<Zones> zones;
    private final ExternalSort ended;

    TrailJoin(CombineNode node, NodeScope scope, List<OtherInput> others, List<Zones> zones,
            MemoryBudget.Reservation memory) {
        this.node = node;
        this.scope = scope;
        this.others = others;
        this.memory = memory;
        this.trails = new Trails(node, new DriverColumns(node, scope));
        this.zones = zones;
        this.ended = scope.spill().newSort();
    }

    @Override
    public Receiver receiver(Step step) {
        return newCourier(step).starting(step);
    }

    @Override
    public void finish(Feeder feeder, Output output) throws IOException {
        for (int number = 0; number < zones.size(); number++) {
            for (Zone zone : zones.get(number).inVisitingOrder()) {
                if (!zone.waiting().isEmpty()) {
                    visit(number, zone, feeder);
                }
                zone.close();
            }
        }
        zones.forEach(Zones::close);
        new Regrouping(ended.cursor(), scope.spill()).feed(feeder, step -> {
            Environment environment = scope.environment(step);
            FoundMatches matches = new FoundMatches(trails, Matcher.forEach(others, environment));
            Assembler assembler = new Assembler(output, step, environment);
            return group -> assembler.write(matches.of(group));
        });
    }

    private void visit(int number, Zone zone, Feeder feeder) throws IOException {
        memory.tryReserve(zone.indexBytes());
        Index index = zone.toIndex();
        feeder.feed(zone.waiting().chunks(), step -> Prefetching
                .around(newCourier(step).visiting(number, zone, index), node.steps().get(number), index, 0));
        memory.close();
    }

    private Courier newCourier(Step step) {
        TrailBuffers buffers = new TrailBuffers(step, scope.spill().codec(), trails, ended);
        return new Courier(node, trails, Matcher.forEach(others, scope.environment(step)), zones, buffers);
    }
}
