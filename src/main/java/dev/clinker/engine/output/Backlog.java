package dev.clinker.engine.output;

import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.KeyEncoder;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rows of an output that cannot write any until it has them all. */
sealed interface Backlog permits Backlog.AsTheyCame, SortedRows, SortedBytes {

    /**
     * Null if the output can stream.
     *
     * @param settled how the rows will be written, unless any of them may still widen the header
     */
    static @Nullable Backlog ifNeeded(OutputNode node, NodeScope scope, @Nullable OutputWriter settled) {
        // A limit has sorted them already.
        List<SortField> order = node.limit().isPresent() ? List.of() : node.order();
        SortKeys keys = new SortKeys(node, order);
        if (node.perFileSource() != null) {
            return new SortedRows(scope, step -> byInputFile(keys.at(step)::append));
        }
        if (order.isEmpty()) {
            return settled == null ? new AsTheyCame(new BatchSpool(scope.spill()), scope.liveInput(0)) : null;
        }
        return settled != null && settled.encodesAhead()
                ? new SortedBytes(scope, keys, settled)
                : new SortedRows(scope, step -> keys.at(step)::append);
    }

    /** So that one file is open at a time, however the nodes above have mixed the rows. */
    private static BiConsumer<ByteBuilder, Row> byInputFile(BiConsumer<ByteBuilder, Row> withinFile) {
        return (key, row) -> {
            KeyEncoder.appendLong(key, row.origin().file().id());
            withinFile.accept(key, row);
        };
    }

    Receiver receiver(Step step);

    /** Writes all the rows, and lets go of them. */
    void write(OutputWriter writer, Feeder feeder) throws IOException;

    /** For a header that any row may still widen. */
    record AsTheyCame(BatchSpool spool, IntPredicate isLive) implements Backlog {

        @Override
        public Receiver receiver(Step step) {
            return new BatchSpooling(step, spool, isLive);
        }

        @Override
        public void write(OutputWriter writer, Feeder feeder) throws IOException {
            try (spool) {
                feeder.feed(spool.chunks(), writer::receiver);
            }
        }
    }
}
