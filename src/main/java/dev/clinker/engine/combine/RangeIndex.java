package dev.clinker.engine.combine;

import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.PayloadCursor;
import java.util.List;
import java.util.stream.IntStream;

/** Sorted entries in memory: a table finds the stretch that has a key, and a tree searches it. Any thread may read. */
final class RangeIndex implements JoinIndex {
    /** Its ordinal, and its share of the table if every key is different. */
    private static final int BYTES_OF_AN_ENTRY = 48;
    /** A mark and a node of the tree. The values count as one more bound. */
    private static final int BYTES_OF_A_BOUND = 2 * Integer.BYTES;

    private final KeyTable keys = new KeyTable();
    /** By the id of a key, its first entry; and then the end of the last. */
    private final int[] starts;
    private final Entries entries;
    private final BoundsTree tree;

    /** Reads the sorted entries, which are at most {@code count} and {@code entryBytes}, to their end. */
    RangeIndex(List<Relation> bounds, PayloadCursor sorted, int count, long entryBytes, KeyHash hashes) {
        this.entries = new Entries(bounds.size(), count, new ByteBuilder(Math.toIntExact(entryBytes + Long.BYTES)));
        IntStream.Builder firstEntries = IntStream.builder();
        Entry entry = new Entry(bounds.size());
        while (entry.advance(sorted)) {
            int known = keys.size();
            long hash = hashes.of(entry.bytes(), entry.keyStart(), entry.keyEnd());
            if (keys.add(entry.bytes(), entry.keyStart(), entry.keyEnd(), hash) == known) {
                firstEntries.add(entries.size());
            }
            entry.addTo(entries);
        }
        this.starts = firstEntries.add(entries.size()).build().toArray();
        this.tree = new BoundsTree(entries, bounds);
    }

    static long byteSize(int boundCount, long count, long entryBytes) {
        return entryBytes + count * (BYTES_OF_AN_ENTRY + (boundCount + 1L) * BYTES_OF_A_BOUND);
    }

    @Override
    public Found newCandidates(Operands probe) {
        return new Found(probe);
    }

    /** The entries that meet a probe's bounds. */
    final class Found extends Candidates {
        private final Operands probe;
        private final BoundsTree.Search search;
        private int entry;

        private Found(Operands probe) {
            this.probe = probe;
            this.search = tree.newSearch(probe);
        }

        @Override
        void start() {
            int key = keys.find(probe.key(), probe.hash());
            search.start(key == KeyTable.ABSENT ? 0 : starts[key], key == KeyTable.ABSENT ? 0 : starts[key + 1]);
        }

        @Override
        byte[] bytes() {
            return entries.bytes();
        }

        @Override
        boolean advance() {
            entry = search.next();
            if (entry == BoundsTree.NONE) {
                return false;
            }
            entries.moveToCandidate(this, entry);
            return true;
        }

        /** Appends the candidate at hand. */
        void appendTo(ByteBuilder out) {
            entries.appendCandidate(out, entry);
        }

        /** Takes the candidate at hand out of the index, which must belong to this thread. */
        void remove() {
            tree.remove(entry);
        }
    }
}
