package dev.clinker.engine.distinct;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Kind;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.MemoryBudget;
import dev.clinker.spill.SpillSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The keys that have reached each statement: in tables while the budget allows, and then in sorts. */
final class SeenKeys implements Memory {

    private final SpillSpace space;
    private final MemoryBudget.Reservation memory;
    private final ByteBuilder key = new ByteBuilder();
    private final List<KeySort> sorts;
    private final List<KeyTable> tables = new ArrayList<>();
    private boolean full;

    /** While set, the row at hand may have more statements to come, so the tables must stay. */
    private boolean answering;

    SeenKeys(NodeScope scope, int statements) {
        this.space = scope.spill();
        this.memory = space.memory().open("the keys of `distinct` in `" + scope.node().name() + "`", this::evictIfIdle);
        this.sorts = Stream.generate(() -> new KeySort(space)).limit(statements).toList();
        sorts.forEach(unused -> tables.add(new KeyTable()));
    }

    static ByteBuilder encode(Value[] values, ByteBuilder into) {
        into.setLength(0);
        for (Value value : values) {
            KeyEncoder.append(into, value, Kind.ANY);
        }
        return into;
    }

    /** Adds a new key, unless the budget has no room for it. */
    static boolean tryAdd(KeyTable table, ByteBuilder key, long hash, MemoryBudget.Reservation memory) {
        long wanted = table.bytesToAdd(key.length());
        if (wanted > 0 && !memory.tryReserve(wanted)) {
            return false;
        }
        long before = table.byteSize();
        table.add(key, hash);
        memory.release(before + wanted - table.byteSize());
        return true;
    }

    /** If so, no further row may ask. */
    boolean isFull() {
        return full;
    }

    @Override
    public boolean firstSeen(int statement, Value[] values) {
        KeyTable table = tables.get(statement);
        long hash = space.keyHash().of(encode(values, key));
        boolean first = table.find(key, hash) == KeyTable.ABSENT;
        if (first && !tryAdd(table, key, hash, memory)) {
            full = true;
            answering = true;
            sorts.get(statement).addEarlier(key);
            answering = false;
        }
        key.clear();
        return first;
    }

    /** Moves the keys to the sorts. Between rows only. */
    void evict() {
        full = true;
        List<KeyTable> evicted = List.copyOf(tables);
        // Filling the sorts may ask for this again, which must then find nothing to do.
        tables.clear();
        for (int statement = 0; statement < evicted.size(); statement++) {
            sorts.get(statement).addEarlier(evicted.get(statement));
        }
        if (!evicted.isEmpty()) {
            memory.close();
        }
    }

    /** After {@link #evict}: where the statement's keys are. */
    KeySort sortOf(int statement) {
        return sorts.get(statement);
    }

    void close() {
        tables.clear();
        memory.close();
        sorts.forEach(KeySort::close);
    }

    private void evictIfIdle() {
        if (!answering) {
            evict();
        }
    }
}
