package dev.clinker.engine.output;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.group.SortKeys;
import dev.clinker.plan.graph.OutputNode;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.Row;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortBuffer;
import dev.clinker.spill.SortCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Gives an output only the first of its rows, and drops the rest. Under a sort order each chunk keeps just as many of
 * its own first rows, so only those are sorted.
 */
public final class Limit implements Operator {
    private static final int BYTES_OF_A_PLACE = 64;

    private final Operator output;
    private final OutputNode node;
    private final NodeScope scope;
    private final long limit;
    private final SortKeys order;
    private final ExternalSort sort;
    private long given;

    private Limit(Operator output, OutputNode node, NodeScope scope) {
        this.output = output;
        this.node = node;
        this.scope = scope;
        this.limit = node.limit().orElseThrow();
        this.order = new SortKeys(node, node.order());
        this.sort = scope.spill().newSort();
    }

    /** The same operator, if its node has no limit. */
    public static Operator before(Operator output, OutputNode node, NodeScope scope) {
        return node.limit().isPresent() ? new Limit(output, node, scope) : output;
    }

    @Override
    public Receiver receiver(int input, Step step) {
        if (input > 0) {
            return output.receiver(input, step);
        }
        return node.order().isEmpty() ? new Head(step) : DroppingNulls.before(new Top(step), node, step);
    }

    @Override
    public void inputComplete(int input, Feeder feeder) throws IOException {
        if (input == 0 && !node.order().isEmpty()) {
            try (sort) {
                SortCursor sorted = sort.cursor();
                scope.tally().add(0, 0, Math.max(0, sort.count() - limit), 0);
                feeder.feedRows(() -> given++ < limit ? sorted.next() : null, step -> output.receiver(0, step));
            }
        }
        output.inputComplete(input, feeder);
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        output.drain(feeder);
    }

    /** Passes on the rows that come first. */
    private final class Head extends Forwarding.OfBatches {
        private final Step step;

        Head(Step step) {
            super(step, output.receiver(0, step));
            this.step = step;
        }

        @Override
        public void accept(Batch batch) throws IOException {
            int wanted = take(batch.size());
            if (wanted > 0) {
                super.accept(batch.slice(0, wanted));
            }
        }

        @Override
        public void accept(Row row) throws IOException {
            if (take(1) > 0) {
                super.accept(row);
            }
        }

        @Override
        public boolean isOrdered() {
            return true;
        }

        private int take(int offered) {
            int wanted = (int) Math.min(offered, limit - given);
            given += wanted;
            step.drop(offered - wanted);
            return wanted;
        }
    }

    /** A row among the first of its chunk. Its key ends with its ordinal, so that ties keep their input order. */
    private record Place(byte[] key, Batch batch, int row) {}

    /** Keeps the rows of one chunk that sort first. */
    private final class Top implements BatchReceiver {
        private final Step step;
        private final SortKeys.Encoder keys;
        private final ByteBuilder key = new ByteBuilder();
        /** With the last of them at its head. */
        private final Queue<Place> first = new PriorityQueue<>(
                (one, other) -> Arrays.compareUnsigned(other.key(), one.key()));
        private final SortBuffer buffer = new SortBuffer(scope.spill().codec());

        Top(Step step) {
            this.step = step;
            this.keys = order.at(step);
        }

        @Override
        public void accept(Batch batch) {
            long keptBytes = 0;
            for (int row = 0; row < batch.size(); row++) {
                key.setLength(0);
                keys.append(key, batch, row);
                KeyEncoder.appendLong(key, step.nextOrdinal());
                if (first.size() < limit || (limit > 0 && isBefore(first.element()))) {
                    first.add(new Place(key.toByteArray(), batch, row));
                    keptBytes += BYTES_OF_A_PLACE + key.length();
                } else {
                    step.drop();
                }
                if (first.size() > limit) {
                    keptBytes -= BYTES_OF_A_PLACE + first.remove().key().length;
                    step.drop();
                }
            }
            step.buffered(Math.max(0, keptBytes) + batch.byteSize());
        }

        @Override
        public void accept(Row row) {
            accept(step.asBatch(row));
        }

        @Override
        public void seal() {
            moveToBuffer();
            buffer.sort();
        }

        @Override
        public void commit() {
            moveToBuffer();
            sort.add(buffer);
        }

        private boolean isBefore(Place last) {
            return Arrays.compareUnsigned(key.array(), 0, key.length(), last.key(), 0, last.key().length) < 0;
        }

        private void moveToBuffer() {
            for (Place place : first) {
                key.setLength(0);
                buffer.add(key.append(place.key()), place.batch().row(place.row()));
            }
            first.clear();
        }
    }
}
