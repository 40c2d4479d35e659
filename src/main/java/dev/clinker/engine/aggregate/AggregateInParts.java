package dev.clinker.engine.aggregate;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.check.AggregateCall;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.BatchSpooling;
import dev.clinker.engine.flow.Feeder;
import dev.clinker.engine.flow.Forwarding;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.OrderedReceiver;
import dev.clinker.engine.flow.Partitioner;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.spill.Answers;
import dev.clinker.spill.BatchSpool;
import dev.clinker.spill.Exchange;
import dev.clinker.spill.KeyHash;
import dev.clinker.spill.ValueDecoder;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;

/**
 * An aggregate in a task of a cluster. Either it {@linkplain #totalling totals} its own rows and sends entries, or it
 * {@linkplain #merging merges} the entries of some groups and finishes those. A row has the place of its group's first
 * entry.
 */
public final class AggregateInParts {
    private final AggregateOperator whole;
    private final AggregateNode node;
    private final NodeScope scope;
    private final EntryLayout layout;
    private final Exchange exchange;
    /** Of each entry that is merged, only its origin. */
    private final BatchSpool places;

    AggregateInParts(AggregateOperator whole, AggregateNode node, NodeScope scope, EntryLayout layout,
            Exchange exchange) {
        this.whole = whole;
        this.node = node;
        this.scope = scope;
        this.layout = layout;
        this.exchange = exchange;
        this.places = new BatchSpool(scope.spill());
    }

    /** Whether one task must merge all entries, since their places do not settle the order of the rows. */
    public static boolean endsInOneTask(AggregateNode node) {
        return node.isOneGroup() || node.window() != null;
    }

    public List<Kind> kindsOfEntries() {
        return layout.kindsOfEntries();
    }

    /** For entries. */
    public Partitioner partitioner(KeyHash hasher) {
        return layout.partitioner(hasher);
    }

    /** @param senders takes the entries, in order */
    public Operator totalling(Function<Step, OrderedReceiver> senders) {
        boolean shrinks = layout.calls().stream().noneMatch(AggregateCall::growsWithGroup);
        return new Operator() {
            @Override
            public Receiver receiver(int input, Step step) {
                return shrinks ? whole.receiver(input, step) : passingOn(step, senders.apply(step));
            }

            @Override
            public void drain(Feeder feeder) throws IOException {
                try (Answers groups = exchange.answer(new FinalAggregate(node.name(), layout, false))) {
                    feeder.feed(AggregateOperator.chunksOf(groups, kindsOfEntries()), senders::apply);
                }
            }
        };
    }

    public Operator merging() {
        return new Operator() {
            @Override
            public Receiver receiver(int input, Step step) {
                return new Merging(step);
            }

            @Override
            public void drain(Feeder feeder) throws IOException {
                if (endsInOneTask(node)) {
                    whole.drain(feeder);
                    return;
                }
                try (places; Answers groups = exchange.answer(new FinalAggregate(node.name(), layout, true))) {
                    feeder.feed(places.chunks(List.of(groups), AggregateInParts.this::finished), whole::projection);
                }
            }
        };
    }

    /** A state that has every value is no smaller than the records, and would have to fit in memory. */
    private Receiver passingOn(Step step, OrderedReceiver sender) {
        EntrySink sink = new EntrySink() {
            @Override
            public void add(Value[] entry) {
                Uncheck.run(() -> sender.accept(Row.of(entry.clone())));
            }

            @Override
            public void addAll(Batch entries, Selection rows) {
                Uncheck.run(() -> sender.accept(entries.select(rows)));
            }

            @Override
            public void seal() {}

            @Override
            public void commit() {}
        };
        return new Forwarding.OfBatches(step, new EntryBuilder(node, layout, step, scope, sink)) {
            @Override
            public boolean isOrdered() {
                return true;
            }
        };
    }

    private Batch finished(Batch entries, Vector[] answers) {
        return entries.withColumns(ValueDecoder.readColumns(answers[0], entries.size(), layout.kindsOfResults()))
                .select(Selection.all(entries.size()).where(row -> answers[0].textLength(row) > 0));
    }

    private final class Merging implements BatchReceiver {
        private final Step step;
        private final PartialAggregate requests;
        private final BatchSpooling waiting;

        Merging(Step step) {
            this.step = step;
            this.requests = new PartialAggregate(exchange, layout, scope.spill().keyHash(), step, null);
            this.waiting = new BatchSpooling(step, places, position -> false);
        }

        @Override
        public void accept(Batch entries) {
            requests.addAll(entries, Selection.all(entries.size()));
            waiting.accept(entries.withColumns(new Vector[0]));
        }

        @Override
        public void accept(Row entry) {
            accept(step.asBatch(entry));
        }

        @Override
        public void seal() {
            requests.seal();
        }

        @Override
        public void commit() {
            requests.commit();
            waiting.commit();
        }
    }
}
