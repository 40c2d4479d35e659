package dev.clinker.engine.combine;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.plan.graph.CombineNode;
import dev.clinker.plan.graph.JoinStep;
import dev.clinker.spill.MemoryBudget;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Cuts the inputs that do not fit in memory into zones, and takes the fastest {@link SpilledJoin} that suits them. */
final class SpillChoice {
    /** An index of this share of the memory is made whether or not the budget has room: the join must end. */
    private static final int LEAST_SHARE_OF_MEMORY = 16;
    /** For a block from every zone at once. */
    private static final int SHARE_FOR_BLOCKS = 4;
    private static final int USUAL_ZONES = 32;
    /** Bounds the waste in fetching entries that may turn out to be in no row. */
    private static final int MOST_DOUBTFUL_ENTRIES = 16;

    private final CombineNode node;
    private final NodeScope scope;
    private final List<OtherInput> others;
    private final MemoryBudget.Reservation memory;

    SpillChoice(CombineNode node, NodeScope scope, List<OtherInput> others, MemoryBudget.Reservation memory) {
        this.node = node;
        this.scope = scope;
        this.others = others;
        this.memory = memory;
    }

    /** @param mostBytes for the indexes that are in use at one time */
    SpilledJoin within(long mostBytes) {
        long room = room(mostBytes);
        int blockBytes = blockBytes(room);
        Function<OtherInput, Zones> zoning = other -> other
                .toZones(new Zones.Sizes(zoneBytes(other, room), blockBytes));
        SortedMap<Integer, Zones> large = new TreeMap<>();
        long left = room;
        for (int step : smallestFirst()) {
            left -= others.get(step).indexBytes();
            if (left < 0) {
                large.put(step, zoning.apply(others.get(step)));
            }
        }

        if (large.entrySet().stream().allMatch(step -> canFetch(step.getKey(), step.getValue()))) {
            return new FetchJoin(node, scope, others, large, memory, blockBytes);
        }
        List<Zones> all = IntStream.range(0, others.size())
                .mapToObj(step -> large.containsKey(step) ? large.get(step) : zoning.apply(others.get(step)))
                .toList();
        return new TrailJoin(node, scope, others, all, memory);
    }

    private boolean canFetch(int step, Zones zones) {
        JoinStep join = node.steps().get(step);
        boolean allMatch = step == 0 && join.tests().isEmpty();
        return join.bounds().isEmpty()
                && node.probesByDriver(step)
                && zones.hasOnlySmallKeys(allMatch ? Long.MAX_VALUE : MOST_DOUBTFUL_ENTRIES);
    }

    private List<Integer> smallestFirst() {
        return IntStream.range(0, others.size()).boxed()
                .sorted(Comparator.comparingLong(step -> others.get(step).indexBytes()))
                .toList();
    }

    /** A key is in one zone however many there are, and a smaller index is probed faster. A range may be in all. */
    private static long zoneBytes(OtherInput other, long room) {
        return other.join().bounds().isEmpty()
                ? Math.clamp(other.indexBytes() / USUAL_ZONES, room / 4, room)
                : room;
    }

    private int blockBytes(long room) {
        long mostZones = others.stream()
                .mapToLong(other -> other.indexBytes() / Math.max(1, zoneBytes(other, room)) + 1)
                .sum();
        long share = scope.spill().memory().limit() / SHARE_FOR_BLOCKS / mostZones;
        return (int) Math.min(share, scope.spill().blockSize());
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
