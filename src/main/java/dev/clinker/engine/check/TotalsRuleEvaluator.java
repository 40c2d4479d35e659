package dev.clinker.engine.check;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Aggregation;
import dev.clinker.cxl.Clause;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.accumulate.ArgumentCheck;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.engine.flow.StepEnvironment;
import dev.clinker.engine.group.GroupMemory;
import dev.clinker.engine.job.CheckResult;
import dev.clinker.plan.graph.CheckNode;
import dev.clinker.record.ArrayValue;
import dev.clinker.record.Origin;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a {@code check}. Workers total their chunks, and the job's thread merges the totals in input order. */
final class TotalsRuleEvaluator implements RuleEvaluator {
    /** All rows of a batch are in group 0. */
    private static final int[] ONE_GROUP = new int[Batch.MAX_ROWS];

    private final CheckNode node;
    private final List<Clause> clauses;
    private final NodeScope scope;
    /** By clause and part. */
    private final List<List<Totals>> totals;

    TotalsRuleEvaluator(CheckNode node, List<Clause> clauses, NodeScope scope) {
        this.node = node;
        this.clauses = clauses;
        this.scope = scope;
        this.totals = clauses.stream().map(clause -> clause.parts().stream().map(Totals::new).toList()).toList();
    }

    @Override
    public Stream<BatchReceiver> receivers(int input, Step step) {
        return totals.stream().flatMap(List::stream)
                .filter(whole -> whole.part.input() == input)
                .map(whole -> new Subtotals(whole, step));
    }

    @Override
    public Optional<Breach> breach() {
        Optional<Breach> first = Optional.empty();
        for (int i = 0; i < clauses.size() && first.isEmpty(); i++) {
            first = breachOf(clauses.get(i), totals.get(i));
        }
        totals.stream().flatMap(List::stream).forEach(whole -> whole.memory.release());
        return first;
    }

    /** For each part, its saved state and then any record whose arguments failed. */
    @Override
    public Value summary() {
        List<Value> parts = new ArrayList<>();
        totals.stream().flatMap(List::stream).forEach(whole -> {
            Value[] saved = new Value[whole.part.totals().calls().size()];
            whole.calls.save(0, saved, 0);
            parts.add(new ArrayValue(List.of(saved)));
            parts.add(whole.unjudged == null ? Value.NULL : RuleEvaluator.pack(whole.unjudged.examples().getFirst()));
        });
        return new ArrayValue(parts);
    }

    @Override
    public void absorb(Value summary) {
        Iterator<Value> parts = ((ArrayValue) summary).items().iterator();
        totals.stream().flatMap(List::stream).forEach(whole -> {
            whole.calls.merge(0, ((ArrayValue) parts.next()).items().toArray(Value[]::new), 0);
            if (parts.next() instanceof ArrayValue failed && whole.unjudged == null) {
                whole.unjudged = unjudged(RuleEvaluator.unpack(failed));
            }
        });
    }

    private Optional<Breach> breachOf(Clause clause, List<Totals> parts) {
        for (Totals part : parts) {
            if (part.unjudged != null) {
                return Optional.of(part.unjudged);
            }
        }
        try {
            return clause.judge((part, call) -> parts.get(part).calls.result(0, call),
                    new StepEnvironment(scope.job(), node.name(), null))
                    .map(found -> new Breach(1, List.of(RuleEvaluator.example(null, 0, 0, found)),
                            "its condition comes to " + found));
        } catch (RecordFailure failure) {
            return Optional.of(unjudged(failure, Origin.NONE));
        }
    }

    private static Breach unjudged(RecordFailure failure, Origin origin) {
        return unjudged(RuleEvaluator.example(origin.file().exists() ? origin.file().name() : null, origin.row(),
                origin.line(), failure.message()));
    }

    private static Breach unjudged(CheckResult.Example example) {
        return new Breach(1, List.of(example),
                "its condition fails%s: %s".formatted(RuleEvaluator.place(example), example.value()));
    }

    /** Of one part over all of its input. Belongs to the job's thread. */
    private final class Totals {
        final Clause.Part part;
        final Accumulators calls;
        final GroupMemory memory = GroupMemory.ofCollected(scope.spill(), node);
        /** Set by the first record whose arguments fail. */
        @Nullable
        Breach unjudged;

        Totals(Clause.Part part) {
            this.part = part;
            this.calls = new Accumulators(part.totals().calls(), scope.spill());
            calls.newGroup();
        }
    }

    /** Of one part over one chunk. */
    private final class Subtotals implements BatchReceiver {
        private final Totals whole;
        private final Step step;
        private final Aggregation totalled;
        private final Aggregation.Records records;
        private final ArgumentCheck check;
        private Accumulators calls;
        private long reportedBytes;
        private @Nullable Breach unjudged;

        Subtotals(Totals whole, Step step) {
            this.whole = whole;
            this.step = step;
            this.totalled = whole.part.totals();
            this.records = totalled.records(scope.environment(step));
            this.check = new ArgumentCheck(totalled.calls());
            this.calls = noRecords();
        }

        @Override
        public void accept(Batch batch) throws IOException {
            Vector[] columns = Vector.nulls(node.joined().width());
            System.arraycopy(batch.columns(), 0, columns, node.joined().offset(whole.part.input()), batch.width());
            Batch joined = batch.withColumns(columns);

            Deferred deferred = new Deferred(batch.size());
            VectorRoutine.Result given = records.accept(joined, deferred);
            if (check.isNeeded()) {
                deferred.addAll(given.kept());
            }
            step.finish(batch, deferred.finishedOf(given.kept()), deferred,
                    rows -> calls.addAll(ONE_GROUP, rows, given.values()), row -> add(joined.row(row)));
            long growth = calls.byteSize() - reportedBytes;
            reportedBytes += growth;
            step.buffered(growth);
        }

        @Override
        public void accept(Row row) throws IOException {
            accept(step.asBatch(row));
        }

        @Override
        public void commit() {
            Value[] saved = new Value[totalled.calls().size()];
            calls.save(0, saved, 0);
            whole.calls.merge(0, saved, 0);
            whole.memory.hold(whole.calls.byteSize());
            if (whole.unjudged == null) {
                whole.unjudged = unjudged;
            }
            calls = noRecords();
            reportedBytes = 0;
        }

        private void add(Row joined) {
            Value[] arguments = new Value[totalled.argumentCount()];
            try {
                records.accept(joined, arguments);
                check.check(arguments);
                calls.add(0, arguments, 0);
            } catch (RecordFailure failure) {
                if (unjudged == null) {
                    unjudged = unjudged(failure, joined.origin());
                }
            }
        }

        private Accumulators noRecords() {
            Accumulators none = new Accumulators(totalled.calls());
            none.newGroup();
            return none;
        }
    }
}
