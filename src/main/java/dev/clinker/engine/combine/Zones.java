package dev.clinker.engine.combine;

import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sorted input cut into zones. A key that has many entries simply spans several.
 *
 * <p>A probe visits only the zones that may hold a match, in the order of their earliest entries. One that wants only
 * its first match can therefore stop at a zone that begins after the best that it has.
 */
final class Zones {
    /** Ample for keys of any usual length, so that only very long ones can fail a job. */
    private static final int UNCHARGED = 256 * 1024;

    private final List<Zone> zones = new ArrayList<>();
    private final MemoryBudget.Reservation memory;
    private final Sizes sizes;
    private final KeyRanges ranges;
    private final BoundsTree tree;
    private long summaryBytes;
    private long mostEntriesOfAKey;
    private long mostBytesOfAKey;

    /**
     * @param indexBytes at which a zone is full
     * @param bytesOfAKey up to which the entries of a key stay together, even in a zone that is full
     */
    record Sizes(long indexBytes, int bytesOfAKey) {}

    Zones(List<Relation> bounds, NeededEntries sorted, Sizes sizes, SpillSpace space) {
        this.sizes = sizes;
        this.memory = space.memory().open("the long keys of a combine");
        Entry entry = new Entry(bounds.size());
        long entriesOfKey = 0;
        long bytesOfKey = 0;
        while (entry.advance(sorted)) {
            if (sorted.startsKey()) {
                entriesOfKey = 0;
                bytesOfKey = 0;
            }
            boolean mayCut = bytesOfKey == 0 || bytesOfKey > sizes.bytesOfAKey();
            if (zones.isEmpty() || (mayCut && zones.getLast().indexBytes() >= sizes.indexBytes())) {
                sealLast();
                zones.add(new Zone(bounds, space));
            }
            zones.getLast().add(entry);
            bytesOfKey += entry.byteSize();
            mostBytesOfAKey = Math.max(mostBytesOfAKey, bytesOfKey);
            mostEntriesOfAKey = Math.max(mostEntriesOfAKey, ++entriesOfKey);
        }
        sealLast();

        this.ranges = new KeyRanges(zones.stream().map(Zone::lastKey).toList());
        Entries summaries = new Entries(bounds.size(), zones.size(), new ByteBuilder());
        zones.forEach(zone -> zone.addSummaryTo(summaries));
        this.tree = new BoundsTree(summaries, bounds);
    }

    /** Whether no key spans two zones, or has more than so many entries. For an input with no bounds. */
    boolean hasOnlySmallKeys(long mostEntries) {
        return mostBytesOfAKey <= sizes.bytesOfAKey() && mostEntriesOfAKey <= mostEntries;
    }

    List<Zone> inKeyOrder() {
        return zones;
    }

    /** The number of the first zone that may hold the key or a later one; past the last zone if none does. */
    int firstNotEndingBefore(ByteBuilder key) {
        return ranges.firstNotEndingBefore(key);
    }

    List<Zone> inVisitingOrder() {
        return zones.stream().sorted(Comparator.comparingLong(Zone::earliest)).toList();
    }

    Route newRoute(Operands probe) {
        return new Route(probe);
    }

    void close() {
        zones.forEach(Zone::close);
        zones.clear();
        memory.close();
    }

    private void sealLast() {
        if (!zones.isEmpty()) {
            summaryBytes += zones.getLast().seal();
            memory.reserve(Math.max(0, summaryBytes - UNCHARGED) - memory.bytes());
        }
    }

    private int firstStartingAfter(ByteBuilder key, int from) {
        int low = from;
        int high = zones.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (zones.get(middle).startsAfter(key)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** The zones for whatever row is the probe at the time. Belongs to one thread. */
    final class Route {
        private final Operands probe;
        private final BoundsTree.Search candidates;

        private Route(Operands probe) {
            this.probe = probe;
            this.candidates = tree.newSearch(probe);
        }

        /** The first zone to visit whose earliest place lies between these two, if there is one. */
        @Nullable
        Zone next(long after, long before) {
            int from = firstNotEndingBefore(probe.key());
            candidates.start(from, firstStartingAfter(probe.key(), from));
            for (int found = candidates.next(); found != BoundsTree.NONE; found = candidates.next()) {
                Zone zone = zones.get(found);
                if (zone.earliest() > after) {
                    return zone.earliest() < before ? zone : null;
                }
            }
            return null;
        }
    }
}
