package dev.clinker.engine.distinct;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.GroupMemory;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyTable;

/** The keys that have reached each statement, for a program that must be answered as it runs. They stay in memory. */
public final class SeenKeys {
    private final NodeScope scope;
    private final GroupMemory memory;
    private KeyTable table = new KeyTable();

    public SeenKeys(NodeScope scope) {
        this.scope = scope;
        this.memory = new GroupMemory(scope.spill(), "the keys of a `distinct` that follows a `$pipeline` variable");
    }

    /** For a step that runs on the job's thread, if its program has a {@code distinct} at all. */
    public DistinctEnvironment environment(Step step) {
        return new DistinctEnvironment(scope, step, 0) {
            @Override
            public boolean firstSeen(int statement, Value[] key) {
                return add(statement, key);
            }
        };
    }

    public void close() {
        table = new KeyTable();
        memory.release();
    }

    private boolean add(int statement, Value[] values) {
        ByteBuilder key = new ByteBuilder();
        KeyEncoder.append(key, new IntValue(statement), Kind.INT);
        for (Value value : values) {
            KeyEncoder.append(key, value, Kind.ANY);
        }
        long hash = scope.spill().keyHash().of(key);
        if (table.find(key, hash) != KeyTable.ABSENT) {
            return false;
        }
        memory.hold(table.byteSize() + table.bytesToAdd(key.length()));
        table.add(key, hash);
        return true;
    }
}
