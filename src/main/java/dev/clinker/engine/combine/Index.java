package dev.clinker.engine.combine;

import dev.clinker.cxl.syntax.Operator.Relation;
import dev.clinker.engine.flow.Spooling;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Words;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.PayloadCursor;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorted entries in memory: a hash table finds the stretch that has a key, and a tree searches it. Any thread may read.
 *
 * <p>A probe's time goes in waiting for memory. So, in place of a {@link KeyTable}, the slots point straight at a
 * heading that lies just before the stretch's own bytes: its start, its end, its key's length, and the key. Start and
 * end count the entries if there is a tree, and otherwise the bytes.
 */
final class Index {
    /** Keeps its arrays well within what an int can address. */
    static final long MAX_BYTES = 1L << 30;
    private static final int END = Integer.BYTES;
    private static final int KEY_LENGTH = 2 * Integer.BYTES;
    private static final int KEY = 3 * Integer.BYTES;
    private static final int SLOTS_OF_AN_ENTRY = 2;
    private static final int BYTES_OF_AN_ENTRY = KEY + SLOTS_OF_AN_ENTRY * Long.BYTES;
    /** A mark and a node of the tree. The values count as one more bound. */
    private static final int BYTES_OF_A_BOUND = 2 * Integer.BYTES;
    private static final long HASH_BITS = 0xFFFFFFFF00000000L;
    private static final int SLOTS_OF_A_BATCH = 256;
    private static final int CACHE_LINE = 64;
    private static final int ABSENT = -1;

    private final KeyHash hashes;
    /** The top half of a key's hash beside the offset of its heading plus one, or 0. Probed in a line. */
    private final long[] slots;
    /** Made large enough never to grow. */
    private final ByteBuilder bytes;
    private final ByteBuffer headings;
    /** Empty if there is no tree. */
    private final Entries entries;
    private final @Nullable BoundsTree tree;

    /** Reads the sorted entries, which are at most {@code count} and {@code entryBytes}, to their end. */
    Index(List<Relation> bounds, PayloadCursor sorted, int count, long entryBytes, KeyHash hashes) {
        this.hashes = hashes;
        this.slots = new long[SLOTS_OF_AN_ENTRY * count + 1];
        this.bytes = new ByteBuilder(Math.toIntExact(entryBytes + (long) KEY * count + Long.BYTES));
        this.headings = ByteBuffer.wrap(bytes.array());
        this.entries = new Entries(bounds.size(), bounds.isEmpty() ? 0 : count, bytes);
        load(sorted, bounds.size());
        this.tree = bounds.isEmpty() ? null : new BoundsTree(entries, bounds);
    }

    /** The most that an index of so many entries holds. */
    static long byteSize(int boundCount, long count, long entryBytes) {
        long forTree = boundCount == 0 ? 0 : Long.BYTES + (boundCount + 1L) * BYTES_OF_A_BOUND;
        return entryBytes + count * (BYTES_OF_AN_ENTRY + forTree);
    }

    Candidates newCandidates(Operands probe) {
        return tree == null ? new WithKey(probe) : new WithinBounds(probe, tree.newSearch(probe));
    }

    /** Adds one payload: the entries that have the key, as {@link Candidates} reads them. For an index with no tree. */
    void copyEntries(PayloadCursor key, long hash, Spooling out) {
        int heading = find(key.bytes(), key.payloadStart(), key.payloadEnd(), hash);
        out.add(bytes.array(), startOf(heading), endOf(heading));
    }

    long hashOf(ByteBuilder key) {
        return hashes.of(key);
    }

    /**
     * Brings into the cache what probes for these hashes will read. Loads that do not depend on each other wait for
     * memory together.
     *
     * @return a sum of what was loaded, to be kept so that the compiler cannot drop the loads
     */
    long fetch(long[] keyHashes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += slots[homeOf(keyHashes[i])];
        }
        byte[] all = bytes.array();
        for (int i = 0; i < count; i++) {
            int index = homeOf(keyHashes[i]);
            while (slots[index] != 0 && ((slots[index] ^ keyHashes[i]) & HASH_BITS) != 0) {
                index = after(index);
            }
            int heading = headingAt(index);
            if (heading != ABSENT) {
                sum += all[heading] + all[Math.min(heading + CACHE_LINE, all.length - 1)];
            }
        }
        return sum;
    }

    private void load(PayloadCursor cursor, int boundCount) {
        Entry entry = new Entry(boundCount);
        ByteBuilder key = new ByteBuilder();
        long[] batch = new long[SLOTS_OF_A_BATCH];
        int count = 0;
        int heading = ABSENT;
        while (entry.advance(cursor)) {
            entry.copyKeyTo(key);
            if (heading == ABSENT || !holds(heading, key.array(), 0, key.length())) {
                heading = addHeading(key);
                headings.putInt(heading, boundCount == 0 ? bytes.length() : entries.size());
                batch[count++] = (hashes.of(key) & HASH_BITS) | (heading + 1);
            }
            if (count == batch.length) {
                addSlots(batch, count);
                count = 0;
            }
            if (boundCount == 0) {
                entry.appendAsCandidate(bytes);
            } else {
                entry.addTo(entries);
            }
            headings.putInt(heading + END, boundCount == 0 ? bytes.length() : entries.size());
        }
        addSlots(batch, count);
    }

    private int addHeading(ByteBuilder key) {
        int heading = bytes.length();
        headings.putInt(heading + KEY_LENGTH, key.length());
        bytes.setLength(heading + KEY);
        bytes.append(key.array(), 0, key.length());
        return heading;
    }

    /** Of keys that are all new. In so tight a loop, their cache misses overlap. */
    private void addSlots(long[] batch, int count) {
        for (int i = 0; i < count; i++) {
            int index = homeOf(batch[i]);
            while (slots[index] != 0) {
                index = after(index);
            }
            slots[index] = batch[i];
        }
    }

    /** The heading of the key, or {@link #ABSENT}. */
    private int find(byte[] key, int start, int end, long hash) {
        int index = homeOf(hash);
        while (slots[index] != 0
                && (((slots[index] ^ hash) & HASH_BITS) != 0 || !holds(headingAt(index), key, start, end))) {
            index = after(index);
        }
        return headingAt(index);
    }

    private int find(ByteBuilder key) {
        return find(key.array(), 0, key.length(), hashes.of(key));
    }

    private int startOf(int heading) {
        return heading == ABSENT ? 0 : headings.getInt(heading);
    }

    private int endOf(int heading) {
        return heading == ABSENT ? 0 : headings.getInt(heading + END);
    }

    private int homeOf(long hash) {
        return (int) Math.unsignedMultiplyHigh(hash & HASH_BITS, slots.length);
    }

    private int after(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }

    private int headingAt(int slot) {
        return (int) slots[slot] - 1;
    }

    private boolean holds(int heading, byte[] key, int start, int end) {
        int length = headings.getInt(heading + KEY_LENGTH);
        return length == end - start && Words.equal(bytes.array(), heading + KEY, key, start, length);
    }

    private final class WithKey extends Candidates {
        private final Operands probe;

        WithKey(Operands probe) {
            this.probe = probe;
        }

        @Override
        void start() {
            int heading = find(probe.key());
            startAt(bytes.array(), startOf(heading), endOf(heading));
        }
    }

    private final class WithinBounds extends Candidates {
        private final Operands probe;
        private final BoundsTree.Search search;

        WithinBounds(Operands probe, BoundsTree.Search search) {
            this.probe = probe;
            this.search = search;
        }

        @Override
        void start() {
            int heading = find(probe.key());
            search.start(startOf(heading), endOf(heading));
        }

        @Override
        boolean moveToNext() {
            int entry = search.next();
            if (entry == BoundsTree.NONE) {
                return false;
            }
            entries.moveToPlace(values, entry);
            return true;
        }
    }
}
