package dev.clinker.engine.correlation;

import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.Marks;
import dev.clinker.plan.graph.SourceGroups;
import dev.clinker.plan.graph.SourceNode;
import dev.clinker.record.IntValue;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a source's records their {@link Marks}, and lets on only those whose groups are not too large. */
public final class Admission {
    private final SourceGroups groups;
    private final NodeScope scope;
    private final Function<Step, Receiver> onward;
    private final Schema marked;
    private final @Nullable SizeLimit sizeLimit;

    /** @param onward emits a row that has its marks; it buffers nothing */
    public Admission(SourceNode node, NodeScope scope, Function<Step, Receiver> onward) {
        this.groups = node.groups();
        this.scope = scope;
        this.onward = onward;
        this.marked = node.readPlan().schema().followedBy(groups.marks());
        this.sizeLimit = groups.isKeyed() ? new SizeLimit(scope, marked) : null;
    }

    /** Takes rows as their reader gives them. */
    public Receiver receiver(Step step) {
        Receiver next = sizeLimit == null ? onward.apply(step) : sizeLimit.holding(step);
        return groups.marks().isEmpty() ? next : new Marking(next);
    }

    /** After the last file. */
    public void finish(Feeder feeder) throws IOException {
        if (sizeLimit != null) {
            sizeLimit.release(feeder, onward);
        }
    }

    private final class Marking extends Forwarding {
        private final GroupIds ids = new GroupIds();
        private final int groupAt = Marks.groups(marked)[0];
        private final int identityAt = marked.indexOfHidden(Marks.IDENTITY);

        Marking(Receiver next) {
            super(next);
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
            super.accept(row.withValues(values));
        }

        private Value groupOf(Value[] values, Origin origin) {
            if (groups.wholeFiles()) {
                return ids.ofFile(origin.file());
            }
            if (groups.wholeMessages()) {
                return ids.ofMessage(origin);
            }
            if (GroupIds.isBlank(values, groups.key())) {
                return identityAt < 0 ? Value.NULL : ids.ofLoneRecord((IntValue) values[identityAt]);
            }
            return ids.ofKey(scope.number(), values, groups.key());
        }
    }
}
