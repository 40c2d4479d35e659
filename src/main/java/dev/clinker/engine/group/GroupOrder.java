package dev.clinker.engine.group;

import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.Grouping;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.IntValue;
import dev.clinker.record.Kind;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.KeyEncoder;
import dev.clinker.spill.SortBuffer;
import dev.clinker.spill.SpillSpace;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Puts rows in the order that a reshape or a cull promises: groups as first seen, and each by its own order. */
public final class GroupOrder {

    private final SpillSpace space;
    private final SortKeys order;
    private final ExternalSort[] sortsByPort;

    public GroupOrder(NodeScope scope, Grouping grouping) {
        this.space = scope.spill();
        this.order = new SortKeys(scope.node(), grouping.order());
        this.sortsByPort = scope.node().ports().stream().map(port -> space.newSort()).toArray(ExternalSort[]::new);
    }

    /** Decides what leaves the node for one row. */
    @FunctionalInterface
    public interface Placer {

        /** @throws RecordFailure to reject the row, before anything is put */
        void place(Row marked, Shelf shelf);
    }

    /** Takes the rows of one chunk. */
    public final class Shelf implements Receiver {

        private final Step step;
        private final Placer placer;
        private final BiConsumer<ByteBuilder, Row> orderKeys;
        private final SortBuffer[] buffers = new SortBuffer[sortsByPort.length];
        private final ByteBuilder key = new ByteBuilder();

        private Shelf(Step step, Placer placer) {
            this.step = step;
            this.placer = placer;
            this.orderKeys = order.at(step)::append;
            Arrays.setAll(buffers, port -> new SortBuffer(space.codec()));
        }

        /**
         * @param group the ordinal of the group's first row
         * @param section within a group, all rows of a lower one come first
         * @param orderedAs the row whose values settle the order within the section
         */
        public void put(int port, Value group, int section, Row orderedAs, Row row) {
            key.setLength(0);
            KeyEncoder.append(key, group, Kind.INT);
            KeyEncoder.append(key, new IntValue(section), Kind.INT);
            orderKeys.accept(key, orderedAs);
            int before = buffers[port].byteSize();
            buffers[port].add(key, row.origin().place() == 0 ? row : inPlaceOf(group, row));
            step.buffered(buffers[port].byteSize() - before);
        }

        @Override
        public void accept(Row marked) {
            placer.place(marked, this);
        }

        @Override
        public void seal() {
            for (SortBuffer buffer : buffers) {
                buffer.sort();
            }
        }

        @Override
        public void commit() {
            key.clear();
            for (int port = 0; port < buffers.length; port++) {
                sortsByPort[port].add(buffers[port]);
            }
        }
    }

    /** On a cluster, the rows of a group all go back to where its first row stood. */
    private static Row inPlaceOf(Value group, Row row) {
        return new Row(row.values(), row.carried(), row.origin().at(((IntValue) group).value()));
    }

    /** Has the marked rows placed, and then emits what came of them, port by port. */
    public void emit(Groups groups, Answers marks, Function<Step, Placer> placers, Feeder feeder) throws IOException {
        groups.feed(marks, feeder, step -> new Shelf(step, placers.apply(step)));
        for (int i = 0; i < sortsByPort.length; i++) {
            int port = i;
            feeder.feed(sortsByPort[port].chunks(), step -> BatchReceiver.passingOn(step, port));
        }
    }
}
