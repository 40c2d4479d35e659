package dev.clinker.engine.source;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.RowChunks;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.format.ChunkedReader;
import dev.clinker.format.FormatReader;
import dev.clinker.format.Input;
import dev.clinker.format.ReadContext;
import dev.clinker.plan.graph.SortField;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.plan.graph.SourceNode.DeclaredOrder;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Chunk;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.SourceFile;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the rows of one file come to be in their source's declared order. */
sealed interface FileOrder {

    /**
     * Where a file out of order is to be sorted, this first reads it through to find out. That costs less than keeping
     * the rows of every file that is as it should be.
     *
     * @param records how many of the file will be read, if not all
     */
    static FileOrder of(SourceNode node, NodeScope scope, Input input, SourceFile file, OptionalLong records,
            Feeder feeder) throws IOException {
        DeclaredOrder order = node.order();
        if (order == null) {
            return new AsRead();
        }
        SortKeys keys = new SortKeys(node, order.fields());
        String declared = "`sort_order` (" + SortField.describe(order.fields()) + ")";
        if (order.enforced()) {
            return new Enforced(new OrderCheck(keys, origin -> {
                throw JobFailure.ruleBroken(node, "the record is out of the declared " + declared
                        + "; `on_unsorted: warn` sorts such a file").at(origin);
            }));
        }
        ReadContext quiet = new ReadContext(input, file, scope.resources((cause, message) -> {}));
        try (FormatReader reader = FirstRecords.of(WholeFileReader.openIfNeeded(node, quiet), records)) {
            Origin culprit = OrderProbe.firstOutOfOrder(reader, keys, feeder);
            if (culprit == null) {
                return new AsRead();
            }
            scope.warningsAbout(input.name()).once("sort_order",
                    () -> "row %s is out of the declared %s, so the file was sorted".formatted(culprit.row(),
                            declared));
            return new Repaired(scope.spill(), scope.spill().newSort(), keys);
        }
    }

    /** @param passOn takes rows that are in order */
    Receiver receiver(Step step, Function<Step, Receiver> passOn);

    /** After the file's last record. */
    default void finish(Feeder feeder, Function<Step, Receiver> passOn) throws IOException {}

    /** No order is declared, or the file is known to be in it. */
    record AsRead() implements FileOrder {

        @Override
        public Receiver receiver(Step step, Function<Step, Receiver> passOn) {
            return passOn.apply(step);
        }
    }

    /** The rows stream until one is out of order, which fails the job. */
    record Enforced(OrderCheck check) implements FileOrder {

        @Override
        public Receiver receiver(Step step, Function<Step, Receiver> passOn) {
            return check.before(step, passOn.apply(step));
        }
    }

    /** The rows wait in a sort. */
    record Repaired(SpillSpace space, ExternalSort sort, SortKeys keys) implements FileOrder {

        @Override
        public Receiver receiver(Step step, Function<Step, Receiver> passOn) {
            return new Sorting(step, space, sort, keys.at(step)::append);
        }

        @Override
        public void finish(Feeder feeder, Function<Step, Receiver> passOn) throws IOException {
            feeder.feed(sort.chunks(), passOn);
        }
    }

    /** Reads a file only to learn whether it is in order. Nothing is emitted, counted or rejected. */
    final class OrderProbe {

        private OrderProbe() {}

        /** Null if the good records are in order. */
        static @Nullable Origin firstOutOfOrder(FormatReader reader, SortKeys keys, Feeder feeder) throws IOException {
            ChunkSource chunks = reader instanceof ChunkedReader chunked ? chunked : new RowChunks(reader);
            OrderCheck check = new OrderCheck(keys, origin -> {
                throw new Found(origin);
            });
            try {
                feeder.feed(bytes -> {
                    Chunk chunk = chunks.nextChunk(bytes);
                    return chunk == null ? null : new GoodRows(chunk);
                }, step -> check.before(step, row -> {}));
                return null;
            } catch (Found found) {
                return found.origin;
            }
        }

        private record GoodRows(Chunk all) implements Chunk {

            @Override
            public RowCursor rows() {
                RowCursor rows = all.rows();
                return () -> {
                    while (true) {
                        try {
                            return rows.next();
                        } catch (RecordFailure bad) {
                            // The second reading rejects it.
                        }
                    }
                };
            }

            @Override
            public long bytes() {
                return all.bytes();
            }
        }

        private static final class Found extends RuntimeException {

            private static final long serialVersionUID = 1;

            private final transient Origin origin;

            Found(Origin origin) {
                super(null, null, false, false);
                this.origin = origin;
            }
        }
    }

    /** Finds the first record of a file that sorts before the one ahead of it. Workers check their own chunks. */
    final class OrderCheck {

        private final SortKeys keys;
        private final Consumer<Origin> whenOutOfOrder;

        /** Of the last record committed. No key sorts before the empty one. */
        private byte[] lastKey = {};

        /** @param whenOutOfOrder throws, on any thread */
        OrderCheck(SortKeys keys, Consumer<Origin> whenOutOfOrder) {
            this.keys = keys;
            this.whenOutOfOrder = whenOutOfOrder;
        }

        /** Checks each row, and hands it on. */
        Receiver before(Step step, Receiver next) {
            return new Checking(step, next);
        }

        private void compare(byte[] earlier, int earlierLength, byte[] key, int length, Origin origin) {
            if (Arrays.compareUnsigned(earlier, 0, earlierLength, key, 0, length) > 0) {
                whenOutOfOrder.accept(origin);
            }
        }

        private final class Checking extends Forwarding {

            private final Step step;
            private final BiConsumer<ByteBuilder, Row> encoder;
            private ByteBuilder key = new ByteBuilder();
            private ByteBuilder previous = new ByteBuilder();

            Checking(Step step, Receiver next) {
                super(next);
                this.step = step;
                this.encoder = keys.at(step)::append;
            }

            @Override
            public void accept(Row row) throws IOException {
                key.setLength(0);
                encoder.accept(key, row);
                Origin origin = row.origin();
                if (previous.length() == 0) {
                    byte[] first = key.toByteArray();
                    step.inOrder(() -> compare(lastKey, lastKey.length, first, first.length, origin), first.length);
                } else {
                    compare(previous.array(), previous.length(), key.array(), key.length(), origin);
                }
                ByteBuilder spare = previous;
                previous = key;
                key = spare;
                super.accept(row);
            }

            @Override
            public void commit() throws IOException {
                if (previous.length() > 0) {
                    lastKey = previous.toByteArray();
                }
                super.commit();
            }
        }
    }
}
