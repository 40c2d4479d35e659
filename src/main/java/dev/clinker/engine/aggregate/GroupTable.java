package dev.clinker.engine.aggregate;

import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.ValueDecoder;
import dev.clinker.spill.ValueEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Groups in memory, numbered as they were first seen. One thread adds; once it has finished, any number may read. */
final class GroupTable {

    private final EntryLayout layout;
    private final KeyHash hashes;
    private final KeyTable identities = new KeyTable();
    private final Accumulators accumulators;
    private final ByteBuilder identity = new ByteBuilder();
    /** Each group's keys as its first record had them. An identity cannot tell 2.5 from 2.50. */
    private final ByteBuilder firstKeys = new ByteBuilder();
    private int[] firstKeyStarts = {};
    private long[] places = {};
    private int size;

    GroupTable(EntryLayout layout, KeyHash hashes) {
        this.layout = layout;
        this.hashes = hashes;
        this.accumulators = new Accumulators(layout.calls());
    }

    int size() {
        return size;
    }

    long byteSize() {
        return identities.byteSize() + accumulators.byteSize() + firstKeys.array().length + identity.array().length
                + (long) (Integer.BYTES + Long.BYTES) * places.length;
    }

    /** Counts a record whose entry need not hold its place. */
    void addRecord(Value[] entry, long place) {
        accumulators.add(groupOf(entry, place), entry, 0);
    }

    void add(Value[] entry) {
        addTo(groupOf(entry, layout.place(entry)), entry);
    }

    /** For an entry whose identity a worker has encoded and hashed. */
    void add(Value[] entry, byte[] encoded, int start, int end, long hash) {
        int group = identities.add(encoded, start, end, hash);
        if (group == size) {
            open(entry, layout.place(entry));
        }
        addTo(group, entry);
    }

    /** The entry that stands for all of the group's records so far. */
    Value[] saved(int group) {
        Value[] entry = keysOf(group);
        layout.setPlaceOfSaved(entry, places[group]);
        accumulators.save(group, entry, 0);
        return entry;
    }

    /** The entries that hold the results of the groups from {@code from} up to {@code to}. */
    RowCursor finished(int from, int to) {
        return new RowCursor() {
            private int group = from;

            @Override
            public @Nullable Row next() {
                return group == to ? null : Row.of(finished(group++));
            }
        };
    }

    /** As {@link #finished(int, int)}, for all groups. */
    ChunkSource finishedChunks() {
        long bytesOfAGroup = Math.ceilDiv(byteSize(), Math.max(1, size));
        return new ChunkSource() {
            private int cut;

            @Override
            public @Nullable Chunk nextChunk(int targetBytes) {
                if (cut == size) {
                    return null;
                }
                int count = Math.clamp(targetBytes / bytesOfAGroup, 1, size - cut);
                cut += count;
                return new Range(GroupTable.this, cut - count, cut, count * bytesOfAGroup);
            }
        };
    }

    private Value[] finished(int group) {
        Value[] entry = keysOf(group);
        layout.setPlace(entry, places[group]);
        try {
            for (int call = 0; call < layout.calls().size(); call++) {
                entry[call] = accumulators.result(group, call);
            }
            return entry;
        } catch (RecordFailure failure) {
            // The program may never ask for this result, so the group keeps its state to fail later.
            return saved(group);
        }
    }

    private void addTo(int group, Value[] entry) {
        if (layout.isSaved(entry)) {
            accumulators.merge(group, entry, 0);
        } else {
            accumulators.add(group, entry, 0);
        }
    }

    private int groupOf(Value[] entry, long place) {
        identity.setLength(0);
        layout.appendIdentity(identity, entry);
        int group = identities.add(identity, hashes.of(identity));
        if (group == size) {
            open(entry, place);
        }
        return group;
    }

    private void open(Value[] entry, long place) {
        if (size == places.length) {
            places = Arrays.copyOf(places, Math.max(1, 2 * size));
            firstKeyStarts = Arrays.copyOf(firstKeyStarts, places.length);
        }
        places[size] = place;
        firstKeyStarts[size] = firstKeys.length();
        for (int at = layout.ranksAt(); at < entry.length; at++) {
            ValueEncoder.write(firstKeys, entry[at]);
        }
        size = accumulators.newGroup() + 1;
    }

    private Value[] keysOf(int group) {
        Value[] entry = layout.newEntry();
        ValueDecoder decoder = new ValueDecoder(firstKeys.array(), firstKeyStarts[group]);
        for (int at = layout.ranksAt(); at < entry.length; at++) {
            entry[at] = decoder.read();
        }
        return entry;
    }

    private record Range(GroupTable table, int from, int to, long bytes) implements Chunk {

        @Override
        public RowCursor rows() {
            return table.finished(from, to);
        }
    }
}
