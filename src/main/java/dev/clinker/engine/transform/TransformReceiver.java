package dev.clinker.engine.transform;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.engine.flow.BatchReceiver;
import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.CarriedSubset;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.NodeScope;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** One chunk's rows, through a program and its validations. */
final class TransformReceiver implements BatchReceiver {
    private static final Set<Kind> MAY_BE_TEXT = Set.of(Kind.STRING, Kind.ANY);

    private final Step step;
    private final LongRows longRows;
    private final int[] emittedText;
    private final ProgramRunner program;
    private final boolean ordered;
    private final boolean hasLoops;
    private final IntPredicate isLive;
    private final Validations.Checker validations;
    private final CarriedLayouts<CarriedSubset> notEmitted;

    TransformReceiver(TransformNode node, Step step, ProgramRunner program, Validations.Checker validations,
            NodeScope scope) {
        this.step = step;
        this.longRows = scope.job().longRows();
        this.isLive = scope.liveOutput();
        this.emittedText = emittedText(node);
        this.program = program;
        this.ordered = node.program().writesPipeline() || node.program().distinctFollowsState();
        this.hasLoops = node.program().hasLoops() && !ordered;
        this.validations = validations;
        this.notEmitted = CarriedSubset.beside(node.schema());
    }

    @Override
    public void accept(Batch batch) throws IOException {
        Step.RowWork byRow = row -> accept(batch.row(row));
        if (!hasLoops) {
            step.forEachRow(batch, byRow);
            return;
        }
        Deferred deferred = new Deferred(batch.size());
        VectorRoutine.Result result = program.run(batch, deferred);
        Vector[] columns = result.values();
        longRows.deferLong(columns, emittedText, result.kept(), deferred);
        validations.check(batch.withColumns(columns.clone()), result.kept(), deferred);
        Arrays.setAll(columns, position -> isLive.test(position) ? columns[position] : Vector.NULLS);
        Batch made = batch.with(columns, CarriedSubset.of(batch.carried(), notEmitted));
        step.finish(batch, deferred.finishedOf(result.kept()), deferred, rows -> step.emit(made.select(rows)), byRow);
    }

    @Override
    public void accept(Row row) {
        if (!program.isSimple()) {
            expand(row);
            return;
        }
        Row made = program.one(row);
        if (made == null) {
            step.drop();
        } else {
            validations.check(made);
            emit(made);
        }
    }

    @Override
    public boolean isOrdered() {
        return ordered;
    }

    @Override
    public void commit() {
        validations.commit();
    }

    private void expand(Row row) {
        List<Row> made = program.run(row);
        if (made.isEmpty()) {
            step.drop();
        }
        made.forEach(validations::check);
        made.forEach(this::emit);
    }

    private void checkLength(Row row) {
        long added = 0;
        for (int position : emittedText) {
            added += LongRows.textBytes(row.get(position));
        }
        if (added > LongRows.SHORT) {
            longRows.check(row.values());
        }
    }

    private void emit(Row row) {
        checkLength(row);
        if (row.carried().isEmpty()) {
            step.emit(row);
        } else {
            step.emit(new Row(row.values(), notEmitted.of(row.carried()).of(row.carried()), row.origin()));
        }
    }

    /** The positions of the emitted columns that may hold a string. */
    private static int[] emittedText(TransformNode node) {
        Schema output = node.program().output();
        return node.program().emitted().stream()
                .mapToInt(output::indexOf)
                .filter(position -> MAY_BE_TEXT.contains(output.column(position).type().kind()))
                .toArray();
    }
}
