package dev.clinker.spill;

import dev.clinker.record.ByteBuilder;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.Words;
import java.util.Arrays;

/**
 * Numbers distinct keys from 0 in the order they are first added. One thread adds; once it has finished, any number may
 * look up. All hashes come from one {@link KeyHash}, so that workers can compute them ahead.
 *
 * <p>The table reserves nothing: its owner asks {@link #bytesToAdd} first, and settles with {@link #byteSize} after.
 */
public final class KeyTable {
    public static final int ABSENT = -1;

    private static final int MIN_CAPACITY = 8;
    private static final int MAX_CAPACITY = 1 << 29;
    private static final int MIN_PAGE = 128;
    private static final int MAX_PAGE = 128 * 1024;
    private static final long HASH_BITS = 0xFFFFFFFF00000000L;

    /** The top half of a key's hash beside its id plus one, or 0. At most half full, and probed in a line. */
    private long[] slots = new long[2 * MIN_CAPACITY];

    /** By id, the page and the offset in it of the key's length, which its bytes follow. */
    private long[] places = new long[MIN_CAPACITY];
    private byte[][] pages = {};
    private int pageCount;
    private byte[] page = {};
    private int pageUsed;
    private long pageBytes;
    private int size;

    public int size() {
        return size;
    }

    /** The size of the table's arrays. */
    public long byteSize() {
        return (long) Long.BYTES * (slots.length + places.length) + pageBytes;
    }

    /** What adding a new key of this length would allocate, which is mostly nothing. Arrays it replaces come free. */
    public long bytesToAdd(int keyLength) {
        long forArrays = size == places.length ? 2L * Long.BYTES * (slots.length + places.length) : 0;
        return forArrays + (fitsPage(keyLength) ? 0 : nextPageSize(keyLength));
    }

    public int find(ByteBuilder key, long hash) {
        return find(key.array(), 0, key.length(), hash);
    }

    /** The key's id, or {@link #ABSENT}. */
    public int find(byte[] key, int start, int end, long hash) {
        return (int) slots[probe(key, start, end, hash)] - 1;
    }

    public int add(ByteBuilder key, long hash) {
        return add(key.array(), 0, key.length(), hash);
    }

    /** The key's id, which for a new key is the table's former size. */
    public int add(byte[] key, int start, int end, long hash) {
        int index = probe(key, start, end, hash);
        if (slots[index] != 0) {
            return (int) slots[index] - 1;
        }
        if (size == places.length) {
            grow();
            index = probe(key, start, end, hash);
        }
        places[size] = store(key, start, end);
        slots[index] = (hash & HASH_BITS) | (size + 1);
        return size++;
    }

    /** Appends the key that has this id. */
    public void appendKey(ByteBuilder out, int id) {
        byte[] bytes = pageOf(id);
        int offset = (int) places[id];
        out.append(bytes, offset + Block.HEADER, Block.recordEnd(bytes, offset));
    }

    /** The slot that holds the key, or the empty one where it belongs. */
    private int probe(byte[] key, int start, int end, long hash) {
        int mask = slots.length - 1;
        int index = (int) (hash >>> Integer.SIZE) & mask;
        while (true) {
            long slot = slots[index];
            if (slot == 0 || (((slot ^ hash) & HASH_BITS) == 0 && holds((int) slot - 1, key, start, end))) {
                return index;
            }
            index = (index + 1) & mask;
        }
    }

    private boolean holds(int id, byte[] key, int start, int end) {
        byte[] bytes = pageOf(id);
        int offset = (int) places[id];
        int length = Bytes.getInt(bytes, offset);
        return length == end - start && Words.equal(bytes, offset + Block.HEADER, key, start, length);
    }

    private byte[] pageOf(int id) {
        return pages[(int) (places[id] >>> Integer.SIZE)];
    }

    private long store(byte[] key, int start, int end) {
        int length = end - start;
        if (!fitsPage(length)) {
            page = new byte[nextPageSize(length)];
            pages = pageCount == pages.length ? Arrays.copyOf(pages, 2 * pageCount + 1) : pages;
            pages[pageCount++] = page;
            pageBytes += page.length;
            pageUsed = 0;
        }
        long place = ((long) (pageCount - 1) << Integer.SIZE) | pageUsed;
        Bytes.putInt(page, pageUsed, length);
        Words.copy(key, start, page, pageUsed + Block.HEADER, length);
        pageUsed += Block.HEADER + length;
        return place;
    }

    private boolean fitsPage(int keyLength) {
        return Block.HEADER + keyLength <= page.length - pageUsed;
    }

    private int nextPageSize(int keyLength) {
        return Math.max(Block.HEADER + keyLength, Math.clamp(pageBytes, MIN_PAGE, MAX_PAGE));
    }

    private void grow() {
        if (size == MAX_CAPACITY) {
            throw new LimitExceeded("more than " + MAX_CAPACITY + " distinct keys are in memory at once", "job-memory");
        }
        places = Arrays.copyOf(places, 2 * size);
        long[] larger = new long[2 * slots.length];
        int mask = larger.length - 1;
        for (long slot : slots) {
            if (slot != 0) {
                int index = (int) (slot >>> Integer.SIZE) & mask;
                while (larger[index] != 0) {
                    index = (index + 1) & mask;
                }
                larger[index] = slot;
            }
        }
        slots = larger;
    }
}
