package dev.clinker.engine.cluster;

import dev.clinker.engine.cluster.Cluster.Partition;
import dev.clinker.plan.stage.Inlet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The rows that wait in the cluster, as the server knows of them. */
final class Streams {
    private final Map<Inlet, Kept> kept = new LinkedHashMap<>();
    private final Map<Key, Shuffled> shuffled = new HashMap<>();

    /** @param keyUse of a check, which of its keys; otherwise 0 */
    private record Key(Inlet inlet, int keyUse) {}

    /** The rows of an inlet in their order. */
    static final class Kept {
        /** None is empty. */
        final List<Partition> partitions = new ArrayList<>();
        final List<SortRanges.Sample> samples = new ArrayList<>();
        long bytes;
    }

    /** The rows of an inlet by key. Below a merge they come from several stages. */
    static final class Shuffled {
        private final List<Partition> firstOfEachStage = new ArrayList<>();
        private int senders;

        /** Notes that a stage's tasks will send rows, and gives the first of those tasks among all that do. */
        int add(Partition first, int tasks) {
            firstOfEachStage.add(first);
            senders += tasks;
            return senders - tasks;
        }

        /** How many partitions the rows came from, and go back to. */
        int senders() {
            return senders;
        }

        List<Partition> partition(int number) {
            return firstOfEachStage.stream().map(first -> first.plus(number)).toList();
        }
    }

    Kept kept(Inlet inlet) {
        return kept.computeIfAbsent(inlet, unused -> new Kept());
    }

    /** For rows that are to go on, and may be kept anew. */
    Kept take(Inlet inlet) {
        return Objects.requireNonNullElseGet(kept.remove(inlet), Kept::new);
    }

    /** A node's inlets that have been kept, in the order that rows first came to them. */
    List<Inlet> keptOf(String node) {
        return kept.keySet().stream().filter(inlet -> inlet.node().equals(node)).toList();
    }

    Shuffled shuffled(Inlet inlet, int keyUse) {
        return shuffled.computeIfAbsent(new Key(inlet, keyUse), unused -> new Shuffled());
    }
}
