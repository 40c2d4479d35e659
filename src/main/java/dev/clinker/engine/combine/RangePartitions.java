package dev.clinker.engine.combine;

import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SpillSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sorted input cut into partitions. A key that has many entries simply spans several.
 *
 * <p>A probe visits only the partitions that may hold a match, in the order of their earliest entries. One that wants
 * only its first match can therefore stop at a partition that begins after the best that it has.
 */
final class RangePartitions {
    /** Ample for keys of any usual length, so that only very long ones can fail a job. */
    private static final int UNCHARGED = 256 * 1024;

    private final List<RangePartition> partitions = new ArrayList<>();
    private final MemoryBudget.Reservation memory;

    private final KeyRanges ranges;
    private final BoundsTree tree;
    private long summaryBytes;
    /** @param indexBytes at which a partition is full */
    RangePartitions(List<Relation> bounds, PayloadCursor sorted, long indexBytes, SpillSpace space) {
        this.memory = space.memory().open("the long keys of a combine");
        Entry entry = new Entry(bounds.size());
        while (entry.advance(sorted)) {
            if (partitions.isEmpty() || partitions.getLast().indexBytes() >= indexBytes) {
                sealLast();
                partitions.add(new RangePartition(bounds, space));
            }
            partitions.getLast().add(entry);
        }
        sealLast();
        this.ranges = new KeyRanges(partitions.stream().map(RangePartition::lastKey).toList());
        Entries summaries = new Entries(bounds.size(), partitions.size(), new ByteBuilder());
        partitions.forEach(partition -> partition.addSummaryTo(summaries));
        this.tree = new BoundsTree(summaries, bounds);
    }

    List<RangePartition> inVisitingOrder() {
        return partitions.stream().sorted(Comparator.comparingLong(RangePartition::earliest)).toList();
    }

    Route newRoute(Operands probe) {
        return new Route(probe);
    }

    void close() {
        partitions.forEach(RangePartition::close);
        partitions.clear();
        memory.close();
    }

    private void sealLast() {
        if (!partitions.isEmpty()) {
            summaryBytes += partitions.getLast().seal();
            memory.reserve(Math.max(0, summaryBytes - UNCHARGED) - memory.bytes());
        }
    }

    private int firstStartingAfter(ByteBuilder key, int from) {
        int low = from;
        int high = partitions.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (partitions.get(middle).startsAfter(key)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** The partitions for whatever row is the probe at the time. Belongs to one thread. */
    final class Route {
        private final Operands probe;
        private final BoundsTree.Search candidates;

        private Route(Operands probe) {
            this.probe = probe;
            this.candidates = tree.newSearch(probe);
        }

        /** The first partition to visit whose earliest ordinal lies between these two, if there is one. */
        @Nullable
        RangePartition next(long after, long before) {
            int from = ranges.firstNotEndingBefore(probe.key());
            candidates.startUnsorted(from, firstStartingAfter(probe.key(), from));
            for (int found = candidates.next(); found != BoundsTree.NONE; found = candidates.next()) {
                RangePartition partition = partitions.get(found);
                if (partition.earliest() > after) {
                    return partition.earliest() < before ? partition : null;
                }
            }
            return null;
        }
    }
}
