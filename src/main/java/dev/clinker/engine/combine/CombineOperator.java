package dev.clinker.engine.combine;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.spill.MemoryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the other inputs, and then joins the driver's records to them. */
public final class CombineOperator implements Operator {
    /** The rest of the memory is left to the nodes that the driver streams through. */
    private static final int SHARE_OF_MEMORY = 2;
    /** An index of this share of the memory is made whether or not the budget has room: the join must end. */
    private static final int LEAST_SHARE_OF_MEMORY = 16;

    private final CombineNode node;
    private final NodeScope scope;
    private final MemoryBudget.Reservation memory;
    private final Output output;
    /** In joining order. */
    private final List<BuildSide> sides = new ArrayList<>();
    private final Map<Integer, BuildSide> sidesByInput = new HashMap<>();
    private int incomplete;
    private List<JoinIndex> indexes = List.of();
    private @Nullable SpilledJoin spilled;

    /** The join of inputs that do not fit in memory. The driver's records wait until all of them have come. */
    sealed interface SpilledJoin permits ExchangeJoin, RangePartitionedJoin {
        /** For the driver's records. */
        Receiver receiver(Step step);

        /** Once the driver is complete. */
        void finish(Feeder feeder, Output output) throws IOException;
    }

    public CombineOperator(CombineNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.memory = scope.spill().memory().open("the inputs of `" + node.name() + "`");
        this.output = new Output(node, scope);
        for (JoinStep step : node.steps()) {
            BuildSide side = new BuildSide(node, sides.size(), scope, output.agreement());
            sides.add(side);
            sidesByInput.put(step.input(), side);
        }
        this.incomplete = sides.size();
    }

    @Override
    public Receiver receiver(int input, Step step) {
        if (input != node.driver()) {
            return output.unmatched().keeping(Objects.requireNonNull(sidesByInput.get(input)).receiver(step), step);
        }
        return spilled == null ? new BatchProbe(output, sides, indexes, step, scope) : spilled.receiver(step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        if (input == node.driver()) {
            indexes = List.of();
            memory.close();
        } else if (--incomplete == 0) {
            prepareForDriver();
        }
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (spilled != null) {
            spilled.finish(feeder, output);
        }
        output.unmatched().emitOthers(feeder);
    }

    private void prepareForDriver() throws IOException {
        sides.forEach(BuildSide::rank);
        if (node.rules().match() == CombineNode.Match.ONE_TO_ONE) {
            spilled = new ExchangeJoin(node, scope, sides, Set.of(0), memory);
            return;
        }
        long most = Math.min(scope.spill().memory().limit() / SHARE_OF_MEMORY, JoinIndex.MAX_BYTES);
        long needed = sides.stream().mapToLong(BuildSide::indexBytes).sum();
        if (needed > most || !memory.tryReserve(needed)) {
            spilled = spill(room(most));
            return;
        }
        List<JoinIndex> built = new ArrayList<>();
        for (BuildSide side : sides) {
            built.add(side.toIndex());
        }
        indexes = built;
    }

    /** @param room for the indexes that are in use at one time */
    private SpilledJoin spill(long room) {
        SortedSet<Integer> large = new TreeSet<>();
        long left = room;
        for (int step : smallestFirst()) {
            left -= sides.get(step).indexBytes();
            if (left < 0) {
                large.add(step);
            }
        }
        boolean byDriversKeys = large.stream()
                .allMatch(step -> node.steps().get(step).bounds().isEmpty() && node.probesByDriver(step));
        return byDriversKeys
                ? new ExchangeJoin(node, scope, sides, large, memory)
                : new RangePartitionedJoin(node, scope, sides, room, memory);
    }

    private List<Integer> smallestFirst() {
        return IntStream.range(0, sides.size()).boxed()
                .sorted(Comparator.comparingLong(step -> sides.get(step).indexBytes()))
                .toList();
    }

    private long room(long most) {
        long least = scope.spill().memory().limit() / LEAST_SHARE_OF_MEMORY;
        long bytes = most;
        while (bytes > least && !memory.tryReserve(bytes)) {
            bytes /= 2;
        }
        memory.close();
        return bytes;
    }
}
