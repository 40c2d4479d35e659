package dev.clinker.engine.reject;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import java.util.List;
import java.util.function.Consumer;

/**
 * Keeps rejects until the job ends, and then gives them node by node, each node's in input order. How the rejects of
 * different nodes interleave while it runs depends on the memory limit.
 *
 * <p>A record of a group is given once: for its first failure in the plan's order, or else for the first node that
 * withheld it. At the other nodes it then counts as dropped.
 */
final class Pending {
    private final List<NodeScope> nodes;
    private final SortWriter byNode;
    private final SortWriter byRecord;
    private final ByteBuilder key = new ByteBuilder();
    private long arrivals;

    Pending(List<NodeScope> nodes, SpillSpace space) {
        this.nodes = nodes;
        this.byNode = new SortWriter(space);
        this.byRecord = new SortWriter(space);
    }

    /** @param identity the record's {@link HiddenColumns#IDENTITY}, or null */
    void add(Entry entry, Value identity) {
        key.setLength(0);
        if (identity instanceof IntValue record) {
            KeyEncoder.appendLong(key, record.value());
            key.append(entry.category().isTrigger() ? 0 : 1);
        }
        SortWriter target = key.length() == 0 ? byNode : byRecord;
        KeyEncoder.appendLong(key, entry.node().number());
        KeyEncoder.appendLong(key, arrivals++);
        target.add(key, entry.toRow());
    }

    /** Only once. */
    void drain(Consumer<Entry> target) {
        keepOnePerRecord();
        SortCursor inOrder = byNode.sorted();
        for (Row row = inOrder.next(); row != null; row = inOrder.next()) {
            target.accept(Entry.fromRow(row, nodes));
        }
    }

    private void keepOnePerRecord() {
        SortCursor sorted = byRecord.sorted();
        long previous = -1;
        while (sorted.advance()) {
            long record = KeyEncoder.readLong(sorted.bytes(), sorted.keyStart());
            int nodeAt = sorted.keyEnd() - 2 * Long.BYTES;
            if (record == previous) {
                nodes.get((int) KeyEncoder.readLong(sorted.bytes(), nodeAt)).tally().add(0, 0, 1, -1);
            } else {
                key.setLength(0);
                byNode.add(key.append(sorted.bytes(), nodeAt, sorted.keyEnd()), sorted.row());
            }
            previous = record;
        }
    }
}
