package dev.clinker.engine.correlation;

import dev.clinker.batch.Batch;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.HiddenColumns;
import dev.clinker.plan.graph.SourceGroups;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.IntValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import dev.clinker.spill.Spool;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a source's records their {@link HiddenColumns}, and lets on only those whose groups are not too large. */
public final class GroupTagger {
    private final SourceGroups groups;
    private final NodeScope scope;
    private final Function<Step, Receiver> onward;
    private final Schema marked;
    private final @Nullable SizeLimit sizeLimit;
    /** Null unless records have both a key and a message to fall with. */
    private final @Nullable Spool ties;

    /** @param onward emits a row that has its marks; it buffers nothing */
    public GroupTagger(SourceNode node, NodeScope scope, FailedGroups failedGroups, Function<Step, Receiver> onward) {
        this.groups = node.groups();
        this.scope = scope;
        this.onward = onward;
        this.marked = node.readPlan().schema().followedBy(groups.marks());
        this.sizeLimit = groups.isKeyed() ? new SizeLimit(scope, marked) : null;
        this.ties = groups.isKeyed() && groups.wholeMessages() ? failedGroups.newTies(scope) : null;
    }

    /** Takes rows as their reader gives them. */
    public Receiver receiver(Step step) {
        Receiver next = sizeLimit == null ? onward.apply(step) : sizeLimit.holding(step);
        return groups.marks().isEmpty() ? next : new Marking(next, step);
    }

    /** After the last file. */
    public void finish(Feeder feeder) throws IOException {
        if (sizeLimit != null) {
            sizeLimit.release(feeder, onward);
        }
    }

    private final class Marking extends Forwarding {
        private final GroupIds ids = new GroupIds();
        private final int groupAt = HiddenColumns.groups(marked)[0];
        private final int identityAt = marked.indexOfHidden(HiddenColumns.IDENTITY);
        private final int messageAt = marked.indexOfHidden(HiddenColumns.MESSAGE);
        private final Step step;
        private List<Value> latestTie = List.of();

        Marking(Receiver next, Step step) {
            super(next);
            this.step = step;
        }

        /** Any keys as read stand between the declared columns and the group. */
        @Override
        public void accept(Row row) throws IOException {
            int declared = row.values().length;
            Value[] values = Arrays.copyOf(row.values(), marked.size());
            for (int at = declared; at < groupAt; at++) {
                values[at] = row.get(groups.key().get(at - declared));
            }
            if (identityAt >= 0) {
                values[identityAt] = scope.job().newIdentity();
            }
            values[groupAt] = groupOf(values, row.origin());
            if (ties != null) {
                values[messageAt] = ids.ofMessage(row.origin());
                tie(values, ties);
            }
            super.accept(row.withValues(values));
        }

        private void tie(Value[] values, Spool spool) {
            List<Value> tie = List.of(values[groupAt], values[messageAt]);
            if (!tie.equals(latestTie) && !GroupIds.isBlank(values, groups.key())) {
                latestTie = tie;
                Row row = FailedGroups.link(values[groupAt], values[messageAt]);
                step.inOrder(() -> spool.add(row), Batch.sizeOf(row));
            }
        }

        private Value groupOf(Value[] values, Origin origin) {
            if (groups.wholeFiles()) {
                return ids.ofFile(origin.file());
            }
            if (!groups.isKeyed()) {
                return ids.ofMessage(origin);
            }
            if (GroupIds.isBlank(values, groups.key())) {
                return identityAt < 0 ? Value.NULL : ids.ofLoneRecord((IntValue) values[identityAt]);
            }
            return ids.ofKey(scope.number(), values, groups.key());
        }
    }
}
