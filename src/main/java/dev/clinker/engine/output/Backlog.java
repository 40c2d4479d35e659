package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.SortFilling;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.Failures;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.plan.graph.SortField;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rows of an output that cannot write any until it has them all. */
sealed interface Backlog permits Backlog.AsTheyCame, Backlog.SortedRows, Backlog.SortedBytes {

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

    /** Rows that the workers have already encoded for the file, so that all that follows the sort is a copy. */
    final class SortedBytes implements Backlog {

        private final NodeScope scope;
        private final SortKeys keys;
        private final OutputWriter encoding;
        private final ExternalSort sort;

        /** @param encoding one that {@linkplain OutputWriter#encodesAhead() encodes ahead} */
        SortedBytes(NodeScope scope, SortKeys keys, OutputWriter encoding) {
            this.scope = scope;
            this.keys = keys;
            this.encoding = encoding;
            this.sort = scope.spill().newSort();
        }

        @Override
        public Receiver receiver(Step step) {
            return new Keeping(step);
        }

        @Override
        public void write(OutputWriter writer, Feeder feeder) throws IOException {
            scope.tally().add(0, encoding.writeEncoded(sort.cursor()), 0, 0);
        }

        private final class Keeping extends SortFilling implements BatchReceiver {
            private final SortKeys.Encoder keyEncoder;
            private final RowEncoder rowEncoder = encoding.encoder();

            Keeping(Step step) {
                super(step, scope.spill(), sort);
                this.keyEncoder = keys.at(step);
            }

            @Override
            public void accept(Batch batch) {
                rowEncoder.turnTo(batch);
                step.forEachRow(batch, row -> {
                    keyEncoder.append(newKey(), batch, row);
                    rowEncoder.encode(row, newPayload());
                    addPayload();
                });
            }

            @Override
            public void accept(Row row) {
                keyEncoder.append(newKey(), row);
                rowEncoder.encode(row, newPayload());
                addPayload();
            }
        }
    }

    /**
     * Rows that wait to be sorted before they are encoded. The writer meets them in sorted order, so each takes its
     * place in the input along, by which those that it refuses are put back in order and then rejected.
     */
    final class SortedRows implements Backlog {

        private final SpillSpace space;
        private final Function<Step, BiConsumer<ByteBuilder, Row>> keys;
        private final ExternalSort sort;
        private final ExternalSort refused;
        private final int width;

        SortedRows(NodeScope scope, Function<Step, BiConsumer<ByteBuilder, Row>> keys) {
            this.space = scope.spill();
            this.keys = keys;
            this.sort = space.newSort();
            this.refused = space.newSort();
            this.width = scope.incoming(0).size();
        }

        @Override
        public Receiver receiver(Step step) {
            return new Forwarding(new Sorting(step, space, sort, keys.apply(step))) {
                @Override
                public void accept(Row row) throws IOException {
                    super.accept(row.followedBy(new IntValue(step.nextOrdinal())));
                }
            };
        }

        @Override
        public void write(OutputWriter writer, Feeder feeder) throws IOException {
            SortWriter refusals = new SortWriter(space, refused);
            feeder.feed(sort.chunks(), step -> new Forwarding(writer.receiver(step)) {
                @Override
                public void accept(Row placed) throws IOException {
                    Row row = placed.cutTo(width);
                    try {
                        super.accept(row);
                    } catch (RecordFailure failure) {
                        ByteBuilder place = new ByteBuilder();
                        KeyEncoder.append(place, placed.get(width), Kind.INT);
                        step.inOrder(() -> refusals.add(place, row.followedBy(Failures.pack(failure))),
                                Batch.sizeOf(row));
                    }
                }
            });
            refusals.flush();
            feeder.feed(refused.chunks(), step -> failed -> Failures.throwIfAny(failed.get(width)));
        }
    }
}
