package dev.clinker.engine.edit;

import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Operator;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.LookupNode;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Carried;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.NullValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import dev.clinker.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Either side of the combine that finds a rule's matches. {@link LookupNode} describes the rows. */
public final class LookupOperator implements Operator {

    private final LookupNode node;
    private final NodeScope scope;
    private final int keys;
    /** Of the message whose row is still to come. A record that is listed twice counts once. */
    private final Set<Value> matches = new LinkedHashSet<>();
    private long matchBytes;

    public LookupOperator(LookupNode node, NodeScope scope) {
        this.node = node;
        this.scope = scope;
        this.keys = node.lookup().keys();
    }

    @Override
    public Receiver receiver(int input, Step step) {
        return switch (node.side()) {
            case KEYS -> new Keys(step);
            case MATCHES -> new Matches(step);
        };
    }

    private final class Keys implements Receiver {

        private final Step step;
        private final RuleRunner rules;

        Keys(Step step) {
            this.step = step;
            this.rules = new RuleRunner(node.editing(), scope, step, (path, value) -> {});
        }

        @Override
        public void accept(Row row) {
            for (List<Value> key : keysIn(row)) {
                if (!key.contains(Value.NULL)) {
                    step.emit(Row.of(key.toArray(Value[]::new)).followedBy(Value.NULL));
                }
            }
            Value[] values = new Value[keys + 1];
            Arrays.fill(values, Value.NULL);
            values[keys] = new ArrayValue(List.of(row.values()));
            step.emit(new Row(values, Carried.NONE, row.origin()));
        }

        /** A rule sees the result of those before it, so they run here too. */
        private Set<List<Value>> keysIn(Row row) {
            int last = node.editing().rules().size() - 1;
            rules.open(row);
            try {
                for (int rule = 0; rule < last; rule++) {
                    rules.apply(rule);
                }
                return rules.keysOf(last);
            } catch (RecordFailure failure) {
                // The output meets the same failure, and rejects the message there.
                return Set.of();
            }
        }
    }

    private final class Matches implements Receiver {

        private final Step step;

        Matches(Step step) {
            this.step = step;
        }

        @Override
        public void accept(Row joined) {
            if (joined.get(keys) instanceof ArrayValue(List<Value> own)) {
                step.emit(new Row(own.toArray(Value[]::new), Carried.NONE, joined.origin())
                        .followedBy(new ArrayValue(List.copyOf(matches))));
                matches.clear();
                matchBytes = 0;
                return;
            }
            if (!(joined.get(keys + 1) instanceof NullValue)) {
                List<Value> match = new ArrayList<>(Arrays.asList(joined.values()));
                match.subList(keys, keys + 2).clear();
                add(Values.detach(new ArrayValue(match)));
            }
            step.drop();
        }

        @Override
        public boolean isOrdered() {
            return true;
        }

        private void add(Value match) {
            matchBytes += matches.add(match) ? Values.retainedSize(match) : 0;
            long most = Math.max(scope.spill().memory().limit() / 2, scope.job().context().limits().recordSize());
            if (matchBytes > most) {
                throw new LimitExceeded("the records of `%s` that one message matches take more than %s bytes"
                        .formatted(node.lookup().name(), most), "job-memory");
            }
        }
    }
}
