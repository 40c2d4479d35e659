package dev.clinker.engine.distinct;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.KeyFile;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.KeyTable;
import dev.clinker.spill.MemoryBudget;
import org.jspecify.annotations.Nullable;

/**
 * Answers every statement at once, for a program that cannot be rehearsed: from a table while the budget allows, and
 * then from a file. Belongs to the job's thread.
 */
public final class StreamingKeys implements Memory {

    private final KeyHash hashes;
    private final MemoryBudget.Reservation memory;
    private final KeyFile file;

    /** Null once the keys are in the file. */
    private @Nullable KeyTable table = new KeyTable();

    public StreamingKeys(NodeScope scope) {
        this.hashes = scope.spill().keyHash();
        this.memory = scope.spill().memory().open("the keys of `distinct`", this::moveToFile);
        this.file = new KeyFile(scope.spill());
    }

    @Override
    public boolean firstSeen(int statement, Value[] values) {
        ByteBuilder key = SeenKeys.encode(values, new ByteBuilder());
        KeyEncoder.appendLong(key, statement);
        long hash = hashes.of(key);
        if (table == null) {
            return file.add(key, hash);
        }
        if (table.find(key, hash) != KeyTable.ABSENT) {
            return false;
        }
        if (!SeenKeys.tryAdd(table, key, hash, memory)) {
            moveToFile();
            file.add(key, hash);
        }
        return true;
    }

    public void close() {
        table = null;
        memory.close();
        file.close();
    }

    private void moveToFile() {
        ByteBuilder key = new ByteBuilder();
        for (int id = 0; table != null && id < table.size(); id++) {
            key.setLength(0);
            table.appendKey(key, id);
            file.add(key, hashes.of(key));
        }
        table = null;
        memory.close();
    }
}
