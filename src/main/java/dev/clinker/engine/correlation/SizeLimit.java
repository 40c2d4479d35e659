package dev.clinker.engine.correlation;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.RowSpooling;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.spill.SortCursor;
import dev.clinker.spill.SortWriter;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Applies {@code max_group_buffer} to one source. Records are counted by their group's hash, in a fixed number of
 * buckets, and only those of a bucket that passes the limit are then counted exactly.
 */
final class SizeLimit {
    private static final int BUCKETS = 4096;

    private final SpillSpace space;
    private final Schema columns;
    private final int groupAt;
    private final long limit;
    private final Spool held;
    private final long[] counts = new long[BUCKETS];

    SizeLimit(NodeScope scope, Schema columns) {
        this.space = scope.spill();
        this.columns = columns;
        this.groupAt = HiddenColumns.groups(columns)[0];
        this.limit = scope.job().plan().settings().errorHandling().maxGroupBuffer();
        this.held = space.newSpool();
    }

    Receiver holding(Step step) {
        return new Counting(new RowSpooling(step, space, held));
    }

    /** Passes the rows on in their order, rejecting those of the groups that are too large. */
    void release(Feeder feeder, Function<Step, Receiver> onward) throws IOException {
        try (held; GroupSet tooLarge = new GroupSet(space); RowNumbers firsts = new RowNumbers(space)) {
            if (Arrays.stream(counts).anyMatch(count -> count > limit)) {
                countExactly(tooLarge, firsts);
            }
            if (tooLarge.isEmpty()) {
                feeder.feed(held.chunks(), onward);
                return;
            }
            try (RowSubset members = tooLarge.select(held, groupAt)) {
                feeder.feed(held.chunks(), step -> new Sifting(step, onward.apply(step), firsts, members));
            }
        }
    }

    private void countExactly(GroupSet tooLarge, RowNumbers firsts) throws IOException {
        SortCursor byGroup = suspects();
        long first = 0;
        long size = 0;
        for (Row member = byGroup.next(); member != null; member = byGroup.next()) {
            if (byGroup.startsKey()) {
                first = ((IntValue) member.get(1)).value();
                size = 0;
            }
            if (size++ == limit) {
                tooLarge.add(member.get(0));
                firsts.add(first);
            }
        }
    }

    /** The group and the number of each row in a bucket that passed the limit. */
    private SortCursor suspects() throws IOException {
        SortWriter sort = new SortWriter(space);
        RowCursor rows = held.rows();
        long number = 0;
        for (Row row = rows.next(); row != null; row = rows.next()) {
            if (row.get(groupAt) instanceof StringValue group && counts[bucketOf(group)] > limit) {
                sort.add(GroupIds.sortKey(group), Row.of(group, new IntValue(number)));
            }
            number++;
        }
        return sort.sorted();
    }

    private int bucketOf(StringValue group) {
        return Math.floorMod(space.keyHash().of(group.bytes(), group.start(), group.end()), BUCKETS);
    }

    private final class Counting extends Forwarding {
        private IntStream.Builder buckets = IntStream.builder();

        Counting(Receiver next) {
            super(next);
        }

        @Override
        public void accept(Row row) throws IOException {
            super.accept(row);
            if (row.get(groupAt) instanceof StringValue group) {
                buckets.add(bucketOf(group));
            }
        }

        @Override
        public void commit() throws IOException {
            super.commit();
            buckets.build().forEach(bucket -> counts[bucket]++);
            buckets = IntStream.builder();
        }
    }

    private final class Sifting extends Forwarding {
        private final Step step;
        private final RowSubset firsts;
        private final RowSubset members;
        private final String tooLarge = "its correlation group has more than the %s records that `max_group_buffer` "
                .formatted(limit) + "allows; raise that, or choose a finer `correlation_key`";

        Sifting(Step step, Receiver next, RowSubset firsts, RowSubset members) {
            super(next);
            this.step = step;
            this.firsts = firsts;
            this.members = members;
        }

        @Override
        public void accept(Row row) throws IOException {
            Category category = firsts.holds(row) ? Category.GROUP_SIZE_EXCEEDED : Category.CORRELATED;
            if (members.holds(row)) {
                step.reject(new RecordFailure(category, tooLarge), columns, row);
            } else {
                super.accept(row);
            }
        }

        @Override
        public boolean isOrdered() {
            return true;
        }
    }
}
