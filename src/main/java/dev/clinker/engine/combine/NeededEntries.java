package dev.clinker.engine.combine;

import dev.clinker.record.ByteBuilder;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.PayloadCursor;
import dev.clinker.spill.ValueDecoder;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Entries in runs of one sort key, without those that cannot change any result, so that no probe spends time on them.
 */
final class NeededEntries implements PayloadCursor {
    private final PayloadCursor entries;
    private final BooleanSupplier startsRun;
    private final Need need;
    private final KeyHash hashes;
    private final Entry entry;
    private final Entry firstOfRun;
    /** Null until the run has a second entry, which most never do. */
    private @Nullable Repeats repeats;

    /** Which entries with one sort key are needed. */
    enum Need {
        FIRST,
        /** One of each that differs in more than its ordinal and origin. */
        DIFFERENT,
        ALL
    }

    /** @param startsRun is asked once for each entry */
    NeededEntries(PayloadCursor entries, BooleanSupplier startsRun, Need need, int boundCount, KeyHash hashes) {
        this.entries = entries;
        this.startsRun = startsRun;
        this.need = need;
        this.hashes = hashes;
        this.entry = new Entry(boundCount);
        this.firstOfRun = new Entry(boundCount);
    }

    @Override
    public boolean advance() {
        while (entries.advance()) {
            if (need == Need.ALL || (need == Need.FIRST ? startsRun.getAsBoolean() : isNew())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public byte[] bytes() {
        return entries.bytes();
    }

    @Override
    public int payloadStart() {
        return entries.payloadStart();
    }

    @Override
    public int payloadEnd() {
        return entries.payloadEnd();
    }

    private boolean isNew() {
        if (startsRun.getAsBoolean()) {
            firstOfRun.read(entries);
            repeats = null;
            return true;
        }
        if (repeats == null) {
            repeats = new Repeats(hashes);
            repeats.isNew(firstOfRun);
        }
        entry.read(entries);
        return repeats.isNew(entry);
    }

    /** Remembers entries that have an origin, by all that they hold but that and their ordinal. */
    static final class Repeats {
        /** Repeats of any further ones are kept, which costs only time. */
        private static final int MAX_REMEMBERED_BYTES = 256 * 1024;

        private final KeyHash hashes;
        private final KeyTable seen = new KeyTable();
        private final ByteBuilder content = new ByteBuilder();

        Repeats(KeyHash hashes) {
            this.hashes = hashes;
        }

        /** Whether an encoded candidate has the entry's values. */
        static boolean areAlike(byte[] candidate, int start, int end, Entry entry) {
            return Arrays.equals(candidate, afterOrigin(candidate, start), end,
                    entry.bytes(), afterOrigin(entry.bytes(), entry.candidateStart()), entry.end());
        }

        boolean isNew(Entry entry) {
            byte[] bytes = entry.bytes();
            content.setLength(0);
            content.append(bytes, entry.keyStart(), entry.candidateStart())
                    .append(bytes, afterOrigin(bytes, entry.candidateStart()), entry.end());
            long hash = hashes.of(content);
            boolean unknown = seen.find(content, hash) == KeyTable.ABSENT;
            if (unknown && seen.byteSize() < MAX_REMEMBERED_BYTES) {
                seen.add(content, hash);
            }
            return unknown;
        }

        private static int afterOrigin(byte[] bytes, int candidateStart) {
            ValueDecoder in = new ValueDecoder(bytes, candidateStart);
            in.readLong();
            in.read();
            return in.position();
        }
    }
}
