package dev.clinker.engine.correlation;

import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Reject;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.IntValue;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.RowCursor;
import dev.clinker.record.Value;
import dev.clinker.spill.SpillSpace;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Knows which groups of a job have failed, and where. Belongs to the job's thread. */
public final class FailedGroups {
    private static final int RECORD_GROUPS = 0;
    private static final int ROW_GROUP = 1;

    private final JobScope job;
    private final SpillSpace space;
    private final GroupIds ids = new GroupIds();

    /** The value of a mark, and the number of the node where a record with it failed. */
    private final Spool failures;

    /** By the number of each aggregate that groups outlast: see {@link #link}. */
    private final NavigableMap<Integer, Spool> links = new TreeMap<>();
    /** By the number of each source whose records fall both by key and by message: see {@link #newTies}. */
    private final Map<Integer, Spool> ties = new TreeMap<>();
    private @Nullable GroupSet settled;

    public FailedGroups(JobScope job, SpillSpace space) {
        this.job = job;
        this.space = space;
        this.failures = space.newSpool();
    }

    /** Fails the groups of a record that has failed, if it has any. */
    public void fail(Reject reject) {
        int[] marks = HiddenColumns.groups(reject.schema());
        for (int mark : marks) {
            fail(reject.row().get(mark), reject);
        }
        if (marks.length == 0 && reject.node() instanceof SourceNode source) {
            fail(groupAsRead(source, reject.failure()), reject);
            fail(source.groups().wholeMessages() ? ids.ofMessage(reject.failure().origin()) : Value.NULL, reject);
        }
    }

    /** Once no record is left to fail. */
    public FailedMessages messages() throws IOException {
        return new FailedMessages(settled(), space);
    }

    /** That an aggregate's row, which is a group of its own, sums a record of these groups. */
    static Row link(Value recordGroups, Value rowGroup) {
        return Row.of(recordGroups, rowGroup);
    }

    /** For one aggregate's {@link #link}s. */
    Spool newLinks(NodeScope aggregate) {
        Spool spool = aggregate.spill().newSpool();
        links.put(aggregate.number(), spool);
        return spool;
    }

    /** For a {@link #link} between each group of a source's key and each message that has a record of it. */
    Spool newTies(NodeScope source) {
        Spool spool = source.spill().newSpool();
        ties.put(source.number(), spool);
        return spool;
    }

    /** The groups that failed at a node or upstream of it, once it has finished. The caller closes the set. */
    GroupSet failedUpTo(String node) throws IOException {
        BitSet upstream = new BitSet();
        Deque<String> toVisit = new ArrayDeque<>(List.of(node));
        while (!toVisit.isEmpty()) {
            NodeScope scope = job.node(toVisit.pop());
            if (!upstream.get(scope.number())) {
                upstream.set(scope.number());
                scope.node().inputs().forEach(input -> toVisit.push(input.node()));
            }
        }
        return failedAt(upstream::get);
    }

    /** All groups whose rows must be withheld, once no record is left to fail. */
    GroupSet settled() throws IOException {
        if (settled == null) {
            settled = failedAt(node -> true);
            links.values().forEach(Spool::close);
            ties.values().forEach(Spool::close);
        }
        return settled;
    }

    private void fail(Value groups, Reject reject) {
        if (groups instanceof NullValue) {
            return;
        }
        if (settled != null) {
            // Others of its group may have been written by now, so no output can be kept.
            throw JobFailure.of(reject);
        }
        failures.add(Row.of(groups, new IntValue(job.node(reject.node().name()).number())));
    }

    private Value groupAsRead(SourceNode source, RecordFailure failure) {
        if (source.groups().wholeFiles()) {
            return ids.ofFile(failure.origin().file());
        }
        List<Integer> key = source.groups().key();
        if (key.isEmpty()) {
            return Value.NULL;
        }
        Value[] values = new Value[source.readPlan().schema().size()];
        for (int position : key) {
            values[position] = failure.column(position);
        }
        return GroupIds.isBlank(values, key) ? Value.NULL : ids.ofKey(job.node(source.name()).number(), values, key);
    }

    /**
     * The groups that failed at these nodes. An aggregate's row that failed brings down the groups that it sums; those,
     * and all others that failed, then take with them every row that sums them.
     */
    private GroupSet failedAt(IntPredicate nodes) throws IOException {
        GroupSet failed = new GroupSet(space);
        RowCursor all = failures.rows();
        for (Row failure = all.next(); failure != null; failure = all.next()) {
            if (nodes.test((int) ((IntValue) failure.get(1)).value())) {
                failed.add(failure.get(0));
            }
        }
        List<Spool> aggregates = links.keySet().stream().filter(nodes::test).map(links::get).toList();
        for (Spool aggregate : aggregates.reversed()) {
            spread(failed, aggregate, ROW_GROUP, RECORD_GROUPS);
        }
        for (Map.Entry<Integer, Spool> source : ties.entrySet()) {
            if (nodes.test(source.getKey())) {
                spreadBothWays(failed, source.getValue());
            }
        }
        for (Spool aggregate : aggregates) {
            spread(failed, aggregate, RECORD_GROUPS, ROW_GROUP);
        }
        return failed;
    }

    /** Neither a group nor a message may be cut, so each takes the other along, until no more fall. */
    private static void spreadBothWays(GroupSet failed, Spool ties) throws IOException {
        long byKey;
        long byMessage;
        do {
            byKey = spread(failed, ties, RECORD_GROUPS, ROW_GROUP);
            byMessage = spread(failed, ties, ROW_GROUP, RECORD_GROUPS);
        } while (byMessage > byKey);
    }

    /** Says how many of the links start at a group that had failed. */
    private static long spread(GroupSet failed, Spool links, int from, int to) throws IOException {
        if (failed.isEmpty()) {
            return 0;
        }
        long count = 0;
        try (RowSubset touched = failed.select(links, from)) {
            RowCursor all = links.rows();
            for (Row link = all.next(); link != null; link = all.next()) {
                if (touched.holds(link)) {
                    failed.add(link.get(to));
                    count++;
                }
            }
        }
        return count;
    }
}
