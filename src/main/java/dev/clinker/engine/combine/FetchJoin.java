package dev.clinker.engine.combine;

import dev.clinker.cxl.eval.Environment;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Spooling;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The spilled join for keys that the driver record gives and that have few entries each. The records wait in one spool
 * while a {@link Fetch} gets their candidates from each large input. They are then joined just as if all were in
 * memory, where the smaller inputs are.
 */
final class FetchJoin implements SpilledJoin {
    private final CombineNode node;
    private final NodeScope scope;
    private final List<OtherInput> others;
    private final MemoryBudget.Reservation memory;
    private final int blockBytes;
    private final DriverColumns columns;
    private final Spool drivers;
    /** By step. */
    private final SortedMap<Integer, Fetch> fetches = new TreeMap<>();

    /**
     * @param large by step
     * @param blockBytes what may be held of each zone's answers
     */
    FetchJoin(CombineNode node, NodeScope scope, List<OtherInput> others, Map<Integer, Zones> large,
            MemoryBudget.Reservation memory, int blockBytes) {
        this.node = node;
        this.scope = scope;
        this.others = others;
        this.memory = memory;
        this.blockBytes = blockBytes;
        this.columns = new DriverColumns(node, scope);
        this.drivers = scope.spill().newSpoolOnDisk();
        large.forEach((step, zones) -> fetches.put(step, new Fetch(zones, scope.spill())));
    }

    @Override
    public Receiver receiver(Step step) {
        return new Waiting(step);
    }

    @Override
    public void finish(Feeder feeder, Output output) throws IOException {
        for (Fetch fetch : fetches.values()) {
            fetch.visitZones(feeder, memory);
        }
        Map<Integer, Index> indexes = indexSmallInputs();
        memory.tryReserve(fetches.values().stream().mapToLong(Fetch::zoneCount).sum() * blockBytes);
        Supplies supplies = new Supplies(drivers.payloads(),
                fetches.values().stream().map(fetch -> fetch.answers(blockBytes)).toList(), scope.spill().codec());

        feeder.feedWhole(supplies, (chunk, step) -> joining(chunk, step, indexes, output));

        memory.close();
        drivers.close();
        fetches.values().forEach(Fetch::close);
    }

    private Map<Integer, Index> indexSmallInputs() {
        Map<Integer, Index> indexes = new HashMap<>();
        for (int step = 0; step < others.size(); step++) {
            if (!fetches.containsKey(step)) {
                memory.tryReserve(others.get(step).indexBytes());
                indexes.put(step, others.get(step).toIndex());
            }
        }
        return indexes;
    }

    private Receiver joining(Supplies.Supplied chunk, Step step, Map<Integer, Index> indexes, Output output) {
        Environment environment = scope.environment(step);
        List<Matcher> matchers = Matcher.forEach(others, environment);
        Supplies.AtHand fetched = chunk.candidates();
        NestedMatches matches = new NestedMatches(node, matchers, number -> {
            Index index = indexes.get(number);
            Matcher matcher = matchers.get(number);
            return index == null ? matcher.over(fetched.of(fetches.headMap(number).size())) : matcher.over(index);
        });
        Assembler assembler = new Assembler(output, step, environment);
        return row -> {
            fetched.advance();
            assembler.write(matches.of(row, columns));
        };
    }

    /** Keeps each driver record, and asks for its candidates. */
    private final class Waiting extends Forwarding {
        private final Value[] packed = new Value[columns.count()];
        private final Value[] joined = new Value[node.joined().width()];
        private final Step step;
        private final Fetch.Requests[] requests;

        Waiting(Step step) {
            super(new Spooling(step, scope.spill(), drivers));
            Environment silent = new StepEnvironment(scope.job(), node.name(), step) {
                @Override
                public void trace(Supplier<String> entry) {
                    // The keys are made again for the join itself, and traced then.
                }
            };
            this.step = step;
            this.requests = fetches.entrySet().stream()
                    .map(fetch -> fetch.getValue().newRequests(new Matcher(others.get(fetch.getKey()), silent)))
                    .toArray(Fetch.Requests[]::new);
        }

        @Override
        public void accept(Row row) throws IOException {
            columns.pack(row, packed);
            super.accept(row.withValues(packed));

            columns.unpack(packed, joined);
            Row probe = row.withValues(joined);
            int bytes = 0;
            for (Fetch.Requests ofStep : requests) {
                bytes += ofStep.add(probe);
            }
            step.buffered(bytes);
        }

        @Override
        public void commit() throws IOException {
            super.commit();
            for (Fetch.Requests ofStep : requests) {
                ofStep.commit();
            }
        }
    }
}
