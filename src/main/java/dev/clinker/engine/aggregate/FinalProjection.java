package dev.clinker.engine.aggregate;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.Aggregation;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.accumulate.Accumulators;
import dev.clinker.engine.correlation.GroupIds;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.JobScope;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.AggregateNode;
import dev.clinker.record.Category;
import dev.clinker.record.IntValue;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Runs the program's emits on one chunk's finished entries. */
final class FinalProjection implements BatchReceiver {

    private final AggregateNode node;
    private final EntryLayout layout;
    private final Step step;
    private final Aggregation.Groups program;
    private final JobScope job;
    private final GroupIds groupIds = new GroupIds();
    private final LongSupplier rowNumbers;

    FinalProjection(AggregateNode node, EntryLayout layout, Step step, NodeScope scope, LongSupplier rowNumbers) {
        this.rowNumbers = rowNumbers;
        this.node = node;
        this.layout = layout;
        this.step = step;
        this.program = node.program().groups(scope.environment(step));
        this.job = scope.job();
    }

    @Override
    public void accept(Batch entries) throws IOException {
        Step.RowWork byRow = row -> accept(entries.row(row));
        if (!node.marks().columns().isEmpty()) {
            step.forEachRow(entries, byRow);
            return;
        }
        Deferred deferred = new Deferred(entries.size());
        deferred.addUnlessNull(entries.column(layout.ordinalAt()));
        Vector[] keys = Arrays.copyOfRange(entries.columns(), layout.keysAt(), layout.marksAt());
        VectorRoutine.Result result = program.finish(keys, entries::column, entries.size(), deferred);
        Vector[] columns = result.values();
        job.longRows().deferLong(columns, IntStream.range(0, columns.length).toArray(), result.kept(), deferred);
        Batch made = entries.withColumns(columns);
        step.finish(entries, deferred.finishedOf(result.kept()), deferred, rows -> step.emit(made.select(rows)), byRow);
    }

    @Override
    public void accept(Row entry) {
        Value[] keys = layout.keys(entry.values());
        Value[] values;
        try {
            values = program.finish(keys, layout.isSaved(entry.values()) ? restored(entry.values()) : entry::get);
        } catch (RecordFailure failure) {
            reject(failure.as(Category.AGGREGATE_FINALIZE), keys, entry);
            return;
        }
        job.longRows().check(values);
        step.emit(entry.withValues(
                node.marks().columns().isEmpty() ? values : marked(values, layout.marks(entry.values()))));
    }

    @Override
    public boolean isOrdered() {
        return node.marks().numbered();
    }

    private void reject(RecordFailure failure, Value[] keys, Row entry) {
        Value[] kept = layout.marks(entry.values());
        Schema columns = node.keyColumns().followedBy(node.marks().columns().subList(0, kept.length));
        step.reject(failure, columns, entry.withValues(ArrayUtils.addAll(keys, kept)));
    }

    private Value[] marked(Value[] values, Value[] kept) {
        Value[] all = Arrays.copyOf(values, values.length + node.marks().columns().size());
        Arrays.fill(all, values.length, all.length, Value.NULL);
        System.arraycopy(kept, 0, all, values.length, kept.length);
        if (node.marks().alone()) {
            all[values.length + kept.length] = groupIds.ofLoneRecord(job.newIdentity());
        }
        if (node.marks().numbered()) {
            all[all.length - 1] = new IntValue(rowNumbers.getAsLong());
        }
        return all;
    }

    /** The results of a group that came as saved state, because one of them fails. */
    private IntFunction<Value> restored(Value[] entry) {
        Accumulators accumulators = new Accumulators(layout.calls());
        int group = accumulators.newGroup();
        accumulators.merge(group, entry, 0);
        return call -> accumulators.result(group, call);
    }
}
