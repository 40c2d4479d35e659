package dev.clinker.engine.aggregate;

import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Groups an aggregate's records as they come, and then writes a row for each group. */
public final class AggregateOperator implements Operator {

    /** Some ten times what an empty one takes, outside the budget. */
    private static final int MEMORY_FOR_A_PARTITION = 16 * 1024;

    private final AggregateNode node;
    private final NodeScope scope;
    private final EntryLayout layout;
    private final Grouping grouping;
    private final @Nullable Sessions sessions;
    private long rowsNumbered;

    public AggregateOperator(AggregateNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.layout = new EntryLayout(node);
        this.grouping = new Grouping(node.name(), layout, scope.spill(), partitionsEach(scope));
        this.sessions = node.window() instanceof TimeWindow.Session window
                ? new Sessions(window, layout, scope.spill())
                : null;
    }

    @Override
    public Receiver receiver(int input, Step step) {
        EntrySink sink = sessions == null ? grouping.gathering(step) : sessions.sink(step);
        return new Recording(node, layout, step, scope, sink);
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (sessions != null) {
            sessions.feed(feeder, grouping);
        }
        Function<Step, Receiver> finishing = step -> new Finishing(node, layout, step, scope, () -> rowsNumbered++);
        if (grouping.isEmpty() && node.isOneGroup()) {
            feeder.feed(groupOfNoRecords().finishedChunks(), finishing);
        } else {
            grouping.finish(feeder, finishing);
        }
    }

    /** A partition costs memory even when it is all on disk, and every aggregate of the job may be filling at once. */
    private static long partitionsEach(NodeScope scope) {
        long aggregates = scope.job().plan().nodes().stream().filter(AggregateNode.class::isInstance).count();
        return scope.spill().memory().limit() / MEMORY_FOR_A_PARTITION / aggregates;
    }

    private GroupTable groupOfNoRecords() {
        Accumulators untouched = new Accumulators(layout.calls());
        Value[] entry = layout.newEntry();
        untouched.save(untouched.newGroup(), entry, 0);
        layout.setPlaceOfSaved(entry, 0);
        GroupTable table = new GroupTable(layout, scope.spill().keyHash());
        table.add(entry);
        return table;
    }
}
