package dev.clinker.engine.aggregate;

import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Payoff;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Sorting;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.plan.graph.TimeWindow;
import dev.clinker.record.ChunkSource;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.ExternalSort;
import dev.clinker.spill.ValueDecoder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Groups an aggregate's records as they come, and then writes a row for each group. */
public final class AggregateOperator implements Operator {
    private final AggregateNode node;
    private final NodeScope scope;
    private final EntryLayout layout;
    private final Exchange exchange;
    private final Payoff payoff = new Payoff();
    private final @Nullable Sessions sessions;
    private long rowsNumbered;

    public AggregateOperator(AggregateNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.layout = new EntryLayout(node);
        this.exchange = new Exchange(scope.spill(), scope.partitions());
        this.sessions = node.window() instanceof TimeWindow.Session window
                ? new Sessions(window, layout, scope.spill())
                : null;
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return new EntryBuilder(node, layout, step, scope, sessions == null ? partial(step) : sessions.sink(step));
    }

    @Override
    public void drain(Feeder feeder) throws IOException {
        if (sessions != null) {
            sessions.feed(feeder, this::partial);
        }
        if (exchange.isEmpty() && node.isOneGroup()) {
            Queue<Row> only = new ArrayDeque<>(List.of(groupOfNoRecords()));
            feeder.feedRows(only::poll, this::projection);
            return;
        }
        try (Answers groups = exchange.answer(new FinalAggregate(node.name(), layout, true))) {
            ChunkSource finished = chunksOf(groups, layout.kindsOfResults());
            if (layout.hasRanks()) {
                feedByRank(finished, feeder);
            } else {
                feeder.feed(finished, this::projection);
            }
        }
    }

    /** The same node, as the tasks of a cluster share it. */
    public AggregateInParts inParts() {
        return new AggregateInParts(this, node, scope, layout, exchange);
    }

    /** One entry for each group. */
    static ChunkSource chunksOf(Answers groups, List<Kind> kinds) {
        return groups.chunks(kinds.size(),
                (none, answers) -> none.withColumns(ValueDecoder.readColumns(answers[0], none.size(), kinds)));
    }

    private void feedByRank(ChunkSource finished, Feeder feeder) throws IOException {
        try (ExternalSort sort = scope.spill().newSort()) {
            feeder.feed(finished, step -> new Sorting(step, scope.spill(), sort, layout::appendOrder));
            feeder.feed(sort.chunks(), this::projection);
        }
    }

    private PartialAggregate partial(Step step) {
        return new PartialAggregate(exchange, layout, scope.spill().keyHash(), step, payoff);
    }

    Receiver projection(Step step) {
        return new FinalProjection(node, layout, step, scope, () -> rowsNumbered++);
    }

    private Row groupOfNoRecords() {
        Accumulators untouched = new Accumulators(layout.calls());
        Value[] entry = layout.newEntry();
        untouched.save(untouched.newGroup(), entry, 0);
        entry[layout.ordinalAt()] = EntryLayout.SAVED;
        return Row.of(entry);
    }
}
