package dev.clinker.engine.transform;

import dev.clinker.engine.flow.CarriedLayouts;
import dev.clinker.engine.flow.CarriedSubset;
import dev.clinker.engine.flow.LongRows;
import dev.clinker.engine.flow.Receiver;
import dev.clinker.engine.flow.Step;
import dev.clinker.plan.graph.TransformNode;
import dev.clinker.record.Kind;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.util.List;
import java.util.Set;

/** One chunk's rows, through a program and its validations. */
final class Transforming implements Receiver {
    /** A node that adds less text cannot make a row much longer, even in the longest chain. */
    private static final int SHORT = 1024;
    private static final Set<Kind> MAY_BE_TEXT = Set.of(Kind.STRING, Kind.ANY);

    private final Step step;
    private final LongRows longRows;
    private final int[] emittedText;
    private final Running program;
    private final boolean stateful;
    private final Validations.Checker validations;
    private final CarriedLayouts<CarriedSubset> notEmitted;

    Transforming(TransformNode node, Step step, Running program, Validations.Checker validations, LongRows longRows) {
        this.step = step;
        this.longRows = longRows;
        this.emittedText = emittedText(node);
        this.program = program;
        this.stateful = node.program().isStateful();
        this.validations = validations;
        this.notEmitted = CarriedSubset.beside(node.schema());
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
        return stateful;
    }

    @Override
    public void commit() {
        validations.commit();
    }

    private void expand(Row row) {
        List<Row> made = program.all(row);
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
        if (added > SHORT) {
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
