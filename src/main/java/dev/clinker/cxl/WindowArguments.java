package dev.clinker.cxl;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.eval.EvaluationFrame;
import dev.clinker.cxl.eval.WindowArgument;
import dev.clinker.cxl.vector.VectorFrame;
import dev.clinker.cxl.vector.VectorRoutine;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Value;
import java.util.List;

/**
 * Computes what the {@code $window} calls of a program take from an input record. The program's filters and emits play
 * no part, though a {@code let} or new column that an argument names is computed for it. Belongs to one thread.
 *
 * <p>The methods for one record throw {@link RecordFailure} for a record that fails, and can then be given the next.
 */
public final class WindowArguments {
    private final List<WindowArgument> arguments;
    private final VectorRoutine loops;
    private final EvaluationFrame frame;
    private final VectorFrame vectors;

    WindowArguments(List<WindowArgument> arguments, VectorRoutine loops, EvaluationFrame frame) {
        this.loops = loops;
        this.vectors = new VectorFrame(frame);
        this.arguments = arguments;
        this.frame = frame;
    }

    /** For a batch: each call's value and then its distance. It throws no failure, but defers the row. */
    public Vector[] ofAll(Batch batch, Deferred deferred) {
        return loops.run(vectors, batch, Selection.all(batch.size()), deferred).values();
    }

    /**
     * What the call takes from the record: its argument, or the column named after {@code first()}, {@code last()},
     * {@code lag()} or {@code lead()}; null if it takes nothing. Where a number or a bool is needed, the value is
     * always that or null.
     */
    public Value value(int call, Row row) {
        frame.start(row.values(), row.origin());
        return arguments.get(call).value(frame);
    }

    /** How many places from this record {@code lag} or {@code lead} looks: an int from 0, or null for no record. */
    public Value distance(int call, Row row) {
        frame.start(row.values(), row.origin());
        return arguments.get(call).distance(frame);
    }
}
