package dev.clinker.engine.aggregate;

import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.ValueEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The group-by hash table: groups in memory, numbered as they were first seen. Belongs to one thread. */
final class GroupTable {
    private final EntryLayout layout;
    private final KeyTable identities = new KeyTable();
    private final Accumulators accumulators;
    /** What each group's entries share, as its first had it. An identity cannot tell 2.5 from 2.50. */
    private final ByteBuilder firstKeys = new ByteBuilder();
    private final Value[] payload;
    private int[] firstKeyStarts = new int[1];
    private int size;

    GroupTable(EntryLayout layout) {
        this(layout, null);
    }

    /** @param space for a single group of any size */
    GroupTable(EntryLayout layout, @Nullable SpillSpace space) {
        this.layout = layout;
        this.accumulators = new Accumulators(layout.calls(), space);
        this.payload = Arrays.copyOf(layout.newEntry(), layout.ranksAt());
    }

    int size() {
        return size;
    }

    Accumulators accumulators() {
        return accumulators;
    }

    long byteSize() {
        return identities.byteSize() + accumulators.byteSize() + firstKeys.array().length
                + (long) Integer.BYTES * firstKeyStarts.length;
    }

    /** The number of the group. If that is {@link #size()} the group is new, and the caller must {@link #open} it. */
    int groupOf(byte[] identity, int start, int end, long hash) {
        return identities.add(identity, start, end, hash);
    }

    /** Gives what to append the encoded values to that the new group's entries share. */
    ByteBuilder open() {
        if (size == firstKeyStarts.length) {
            firstKeyStarts = Arrays.copyOf(firstKeyStarts, 2 * size);
        }
        firstKeyStarts[size] = firstKeys.length();
        size = accumulators.newGroup() + 1;
        return firstKeys;
    }

    void appendIdentity(ByteBuilder out, int group) {
        identities.appendKey(out, group);
    }

    /** Appends the entry that stands for all of the group's records so far. */
    void appendSaved(ByteBuilder out, int group) {
        accumulators.save(group, payload, 0);
        append(out, group, EntryLayout.SAVED);
    }

    /** Appends the entry that holds the group's results. */
    void appendFinished(ByteBuilder out, int group) {
        try {
            for (int call = 0; call < layout.calls().size(); call++) {
                Row.store(payload, call, accumulators.result(group, call));
            }
        } catch (RecordFailure failure) {
            // The program may never ask for this result, so the group keeps its state to fail later.
            appendSaved(out, group);
            return;
        }
        append(out, group, Value.NULL);
    }

    private void append(ByteBuilder out, int group, Value form) {
        payload[layout.ordinalAt()] = form;
        for (Value value : payload) {
            ValueEncoder.write(out, value);
        }
        out.append(firstKeys.array(), firstKeyStarts[group],
                group + 1 == size ? firstKeys.length() : firstKeyStarts[group + 1]);
    }
}
