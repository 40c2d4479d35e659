package dev.clinker.cxl.vector;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import org.jspecify.annotations.Nullable;

/** Statements, and the values that they give, compiled for batches. Immutable. */
public final class VectorRoutine {
    private final Statement[] statements;
    private final Kernel[] values;
    private final boolean hasLoops;

    /** A statement, which gives the rows that go on. */
    @FunctionalInterface
    interface Statement {
        Selection run(VectorFrame frame, Selection rows);
    }

    /**
     * What a routine makes of a batch.
     *
     * @param kept the rows that were neither dropped nor deferred; only these have values
     */
    public record Result(Vector[] values, Selection kept) {}

    VectorRoutine(Statement[] statements, Kernel[] values, boolean hasLoops) {
        this.hasLoops = hasLoops;
        this.statements = statements;
        this.values = values;
    }

    /** False if it defers every row. */
    public boolean hasLoops() {
        return hasLoops;
    }

    public Result run(VectorFrame frame, Batch batch, Selection rows, Deferred deferred) {
        Result result = hasLoops() ? runLoops(frame, batch, rows, deferred) : null;
        if (result != null) {
            return result;
        }
        deferred.addAll(rows);
        return new Result(Vector.nulls(values.length), Selection.NONE);
    }

    private @Nullable Result runLoops(VectorFrame frame, Batch batch, Selection rows, Deferred deferred) {
        return frame.run(batch, rows, deferred, () -> {
            Selection kept = rows;
            for (Statement statement : statements) {
                kept = statement.run(frame, kept);
                if (kept.isEmpty()) {
                    return new Result(Vector.nulls(values.length), kept);
                }
            }
            Vector[] vectors = Kernel.evaluateAll(values, frame, kept);
            return new Result(vectors, deferred.finishedOf(kept));
        });
    }

}
