package dev.clinker.engine.combine;

import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.RowBuffer;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.util.List;
import java.util.stream.Stream;

/** Consecutive entries of a sorted input, few enough to index, and the probes that wait to be matched against them. */
final class RangePartition {
    private final List<Relation> bounds;
    private final SpillSpace space;
    private final Spool entries;
    private final RowBuffer unwritten;
    private final Spool waiting;
    private final ByteBuilder firstKey = new ByteBuilder();
    private final byte[][] likeliest;
    private ByteBuilder lastKey = new ByteBuilder();
    private long earliest = Long.MAX_VALUE;
    private int count;
    private long entryBytes;

    RangePartition(List<Relation> bounds, SpillSpace space) {
        this.bounds = bounds;
        this.space = space;
        this.entries = space.newSpoolOnDisk();
        this.unwritten = new RowBuffer(space.codec());
        this.waiting = space.newSpool();
        this.likeliest = new byte[bounds.size()][];
    }

    void add(Entry entry) {
        if (count == 0) {
            entry.copyKeyTo(firstKey);
        }
        summarize(entry);
        entry.addTo(unwritten);
        if (unwritten.byteSize() > space.blockSize()) {
            flush();
        }
    }

    /** Must follow the last entry. Gives the bytes of keys and bounds that it keeps in memory. */
    long seal() {
        flush();
        // An earlier key may have stretched it.
        lastKey = new ByteBuilder(lastKey.length() + Long.BYTES).append(lastKey.array(), 0, lastKey.length());
        return firstKey.length() + lastKey.length() + Stream.of(likeliest).mapToLong(bound -> bound.length).sum();
    }

    long indexBytes() {
        return JoinIndex.byteSize(bounds.size(), count, entryBytes);
    }

    /** The first ordinal of any of its entries. */
    long earliest() {
        return earliest;
    }

    ByteBuilder lastKey() {
        return lastKey;
    }

    boolean startsAfter(ByteBuilder key) {
        return KeyRanges.compare(firstKey, key) > 0;
    }

    /** Adds an entry that meets every bound that one of its own does. */
    void addSummaryTo(Entries summaries) {
        ByteBuilder bytes = new ByteBuilder();
        int[] marks = new int[likeliest.length + 1];
        for (int bound = 0; bound < likeliest.length; bound++) {
            marks[bound + 1] = bytes.append(likeliest[bound]).length();
        }
        summaries.add(earliest, bytes.array(), marks, bytes.length());
    }

    Spool waiting() {
        return waiting;
    }

    /** Called at most once. */
    JoinIndex toIndex() {
        try (entries) {
            return bounds.isEmpty()
                    ? JoinHashTable.of(entries.payloads(), new JoinHashTable.Size(count, entryBytes),
                            NeededEntries.Need.ALL, space.keyHash())
                    : new RangeIndex(bounds, entries.payloads(), count, entryBytes, space.keyHash());
        }
    }

    void close() {
        entries.close();
        waiting.close();
    }

    private void flush() {
        entries.add(unwritten);
        unwritten.reset();
    }

    private void summarize(Entry entry) {
        for (int bound = 0; bound < likeliest.length; bound++) {
            if (count == 0 || BoundsTree.isLikelier(bounds.get(bound), entry.compareBound(bound, likeliest[bound]))) {
                likeliest[bound] = entry.copyOfBound(bound);
            }
        }
        entry.copyKeyTo(lastKey);
        earliest = Math.min(earliest, entry.ordinal());
        entryBytes += entry.byteSize();
        count++;
    }
}
