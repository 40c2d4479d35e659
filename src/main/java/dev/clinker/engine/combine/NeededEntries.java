package dev.clinker.engine.combine;

import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.SortCursor;
import org.jspecify.annotations.Nullable;

/** A sorted input without the entries that cannot change any result, so that no driver record spends time on them. */
final class NeededEntries implements PayloadCursor {
    /** Of the entries remembered for one key. Repeats of any further ones are kept, which costs only time. */
    private static final int MAX_REMEMBERED_BYTES = 256 * 1024;

    private final SortCursor sorted;
    private final Need need;
    private final KeyHash hashes;
    private final Entry entry;
    private final Entry firstOfKey;
    private final ByteBuilder content = new ByteBuilder();
    /** Null until the key has a second entry, which most never do. */
    private @Nullable KeyTable seen;

    /** Which entries with one sort key are needed. */
    enum Need {
        FIRST,
        /** One of each that differs in more than its origin. */
        DIFFERENT,
        ALL
    }

    NeededEntries(SortCursor sorted, Need need, int boundCount, KeyHash hashes) {
        this.sorted = sorted;
        this.need = need;
        this.hashes = hashes;
        this.entry = new Entry(boundCount);
        this.firstOfKey = new Entry(boundCount);
    }

    @Override
    public boolean advance() {
        while (sorted.advance()) {
            if (need == Need.ALL || (need == Need.FIRST ? startsKey() : isNew())) {
                return true;
            }
        }
        return false;
    }

    boolean startsKey() {
        return sorted.startsKey();
    }

    @Override
    public byte[] bytes() {
        return sorted.bytes();
    }

    @Override
    public int payloadStart() {
        return sorted.payloadStart();
    }

    @Override
    public int payloadEnd() {
        return sorted.payloadEnd();
    }

    private boolean isNew() {
        if (startsKey()) {
            firstOfKey.read(sorted);
            seen = null;
            return true;
        }
        if (seen == null) {
            seen = new KeyTable();
            remember(firstOfKey, seen);
        }
        entry.read(sorted);
        return remember(entry, seen);
    }

    /** Says whether it was unknown. */
    private boolean remember(Entry one, KeyTable table) {
        one.copyAllButOriginTo(content);
        long hash = hashes.of(content);
        boolean unknown = table.find(content, hash) == KeyTable.ABSENT;
        if (unknown && table.byteSize() < MAX_REMEMBERED_BYTES) {
            table.add(content, hash);
        }
        return unknown;
    }
}
