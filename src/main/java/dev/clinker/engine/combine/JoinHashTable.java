package dev.clinker.engine.combine;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Words;
import dev.clinker.spill.KeyBatch;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.PayloadCursor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.LongToIntFunction;

/**
 * The entries of a build side by their keys. It is made of regions, one for each partition, which threads fill side by
 * side. Once it is filled, any thread may read.
 *
 * <p>A probe's time goes in waiting for memory. So, in place of a {@link KeyTable}, a slot points straight at a key's
 * first entry, which holds the key. The entries of one key are linked in input order.
 */
final class JoinHashTable implements JoinIndex {
    static final int ABSENT = -1;

    /** An entry is these four ints, its key if it is the first with it, and the candidate. */
    private static final int NEXT = 0;
    private static final int LAST = Integer.BYTES;
    private static final int KEY_LENGTH = 2 * Integer.BYTES;
    private static final int CANDIDATE_LENGTH = 3 * Integer.BYTES;
    private static final int KEY = 4 * Integer.BYTES;
    /** So that most keys are in the slot that their hash names. */
    private static final int SLOTS_OF_AN_ENTRY = 3;
    private static final long HASH_BITS = 0xFFFFFFFF00000000L;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());

    private final KeyHash hashes;
    private final LongToIntFunction regionOf;
    /** The top half of a key's hash beside the offset of its first entry plus one, or 0. Probed in a line. */
    private final long[] slots;
    private final byte[] bytes;
    /** By region, with one more for the end of the last. */
    private final int[] firstSlots;
    private final int[] firstBytes;

    /** How many entries a region gets at most, and their size as {@link Entry} encodes them. */
    record Size(long count, long bytes) {}

    /** Empty, until each region is {@linkplain #fill filled}. {@code regionOf} is given a key's hash. */
    JoinHashTable(List<Size> regions, LongToIntFunction regionOf, KeyHash hashes) {
        this.hashes = hashes;
        this.regionOf = regionOf;
        this.firstSlots = new int[regions.size() + 1];
        this.firstBytes = new int[regions.size() + 1];
        for (int region = 0; region < regions.size(); region++) {
            Size size = regions.get(region);
            firstSlots[region + 1] = Math.toIntExact(firstSlots[region] + SLOTS_OF_AN_ENTRY * size.count() + 1);
            firstBytes[region + 1] = Math.toIntExact(firstBytes[region] + size.bytes() + KEY * size.count());
        }
        this.slots = new long[firstSlots[regions.size()]];
        // A look-up reads the first header before it knows that there is one.
        this.bytes = new byte[Math.max(firstBytes[regions.size()], KEY)];
    }

    /** Of one region, filled. */
    static JoinHashTable of(PayloadCursor entries, Size size, NeededEntries.Need need, KeyHash hashes) {
        JoinHashTable table = new JoinHashTable(List.of(size), hash -> 0, hashes);
        table.fill(0, entries, need);
        return table;
    }

    static long byteSize(long count, long entryBytes) {
        return entryBytes + count * (KEY + SLOTS_OF_AN_ENTRY * Long.BYTES);
    }

    /** Reads a region's entries to their end, leaving out those that are not needed. */
    void fill(int region, PayloadCursor entries, NeededEntries.Need need) {
        Entry entry = new Entry(0);
        NeededEntries.Repeats repeats = new NeededEntries.Repeats(hashes);
        int end = firstBytes[region];
        while (entry.advance(entries)) {
            long hash = hashes.of(entry.bytes(), entry.keyStart(), entry.keyEnd());
            int slot = probe(region, entry.bytes(), entry.keyStart(), entry.keyEnd(), hash);
            int first = firstEntryAt(slot);
            if (first == ABSENT) {
                slots[slot] = (hash & HASH_BITS) | (end + 1);
                end = append(entry, end, end);
            } else if (need == NeededEntries.Need.ALL
                    || (need == NeededEntries.Need.DIFFERENT && differs(entry, first, repeats))) {
                INTS.set(bytes, intAt(first + LAST) + NEXT, end);
                end = append(entry, end, first);
            }
        }
    }

    @Override
    public Candidates newCandidates(Operands probe) {
        return new Candidates() {
            private int next;
            private int[] firsts = {};

            @Override
            byte[] bytes() {
                return bytes;
            }

            @Override
            void start() {
                ByteBuilder key = probe.key();
                next = find(key.array(), 0, key.length(), probe.hash());
            }

            @Override
            boolean advance() {
                if (next == ABSENT) {
                    return false;
                }
                moveTo(bytes, candidateStart(next));
                next = intAt(next + NEXT);
                return true;
            }

            @Override
            void prepare(Operands.OfBatch operands) {
                firsts = findAll(operands.keys());
            }

            @Override
            boolean start(Operands.OfBatch operands, int row) {
                int index = operands.indexOf(row);
                next = index < 0 ? ABSENT : firsts[index];
                return next != ABSENT;
            }
        };
    }

    /** The key's first entry, or {@link #ABSENT}. */
    int find(byte[] key, int start, int end, long hash) {
        return firstEntryAt(probe(regionOf.applyAsInt(hash), key, start, end, hash));
    }

    /** The candidates of the key whose first entry this is. */
    PayloadCursor candidatesFrom(int first) {
        return new PayloadCursor() {
            private int entry = ABSENT;
            private int next = first;

            @Override
            public boolean advance() {
                entry = next;
                next = entry == ABSENT ? ABSENT : intAt(entry + NEXT);
                return entry != ABSENT;
            }

            @Override
            public byte[] bytes() {
                return bytes;
            }

            @Override
            public int payloadStart() {
                return candidateStart(entry);
            }

            @Override
            public int payloadEnd() {
                return candidateEnd(entry);
            }
        };
    }

    /**
     * As {@link #find} for each key. Loads that do not depend on each other wait for memory together, so each of the
     * first two loops does little but load.
     */
    private int[] findAll(KeyBatch keys) {
        long[] keyHashes = keys.hashes();
        long[] homes = new long[keyHashes.length];
        for (int i = 0; i < homes.length; i++) {
            homes[i] = slots[homeOf(regionOf.applyAsInt(keyHashes[i]), keyHashes[i])];
        }
        int[] firsts = new int[homes.length];
        int[] keyLengths = new int[homes.length];
        for (int i = 0; i < homes.length; i++) {
            firsts[i] = (int) homes[i] - 1;
            keyLengths[i] = intAt(Math.max(firsts[i], 0) + KEY_LENGTH);
        }
        byte[] key = keys.bytes();
        for (int i = 0; i < homes.length; i++) {
            int length = keys.end(i) - keys.start(i);
            if (homes[i] != 0
                    && (keyLengths[i] != length || !Words.equal(bytes, firsts[i] + KEY, key, keys.start(i), length))) {
                firsts[i] = find(key, keys.start(i), keys.end(i), keyHashes[i]);
            }
        }
        return firsts;
    }

    /** Writes the entry at {@code at}, as the last of its key, and gives its end. */
    private int append(Entry entry, int at, int first) {
        int keyLength = at == first ? entry.keyEnd() - entry.keyStart() : 0;
        int candidateLength = entry.end() - entry.candidateStart();
        INTS.set(bytes, at + NEXT, ABSENT);
        INTS.set(bytes, first + LAST, at);
        INTS.set(bytes, at + KEY_LENGTH, keyLength);
        INTS.set(bytes, at + CANDIDATE_LENGTH, candidateLength);
        // With no bounds, the candidate follows the key.
        System.arraycopy(entry.bytes(), entry.candidateStart() - keyLength, bytes, at + KEY,
                keyLength + candidateLength);
        return at + KEY + keyLength + candidateLength;
    }

    private boolean differs(Entry entry, int first, NeededEntries.Repeats repeats) {
        boolean likeFirst = NeededEntries.Repeats.areAlike(bytes, candidateStart(first), candidateEnd(first), entry);
        return !likeFirst && repeats.isNew(entry);
    }

    /** The slot that holds the key, or the empty one where it belongs. */
    private int probe(int region, byte[] key, int start, int end, long hash) {
        int slot = homeOf(region, hash);
        while (slots[slot] != 0
                && (((slots[slot] ^ hash) & HASH_BITS) != 0 || !holds(firstEntryAt(slot), key, start, end))) {
            slot = slot + 1 == firstSlots[region + 1] ? firstSlots[region] : slot + 1;
        }
        return slot;
    }

    private int homeOf(int region, long hash) {
        return firstSlots[region]
                + (int) Math.unsignedMultiplyHigh(hash & HASH_BITS, (long) firstSlots[region + 1] - firstSlots[region]);
    }

    private int firstEntryAt(int slot) {
        return (int) slots[slot] - 1;
    }

    private boolean holds(int entry, byte[] key, int start, int end) {
        int length = intAt(entry + KEY_LENGTH);
        return length == end - start && Words.equal(bytes, entry + KEY, key, start, length);
    }

    private int candidateStart(int entry) {
        return entry + KEY + intAt(entry + KEY_LENGTH);
    }

    private int candidateEnd(int entry) {
        return candidateStart(entry) + intAt(entry + CANDIDATE_LENGTH);
    }

    private int intAt(int offset) {
        return (int) INTS.get(bytes, offset);
    }
}
