package dev.clinker.cxl.vector;

import dev.clinker.batch.Batch;
import dev.clinker.batch.Deferred;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.builtin.WorkMeter;
import dev.clinker.cxl.eval.Environment;
import dev.clinker.cxl.eval.EvaluationFrame;
import dev.clinker.record.Kind;
import dev.clinker.record.LimitExceeded;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Value;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that changes while one text runs on batches. One frame serves batch after batch, on one thread.
 *
 * <p>A whole batch is metered as if it were one record. If it keeps within a record's limits then so does each of its
 * rows, and if it does not, the rows are deferred and metered one by one.
 */
public final class VectorFrame {
    final WorkMeter work;
    final Environment environment;
    Batch batch = Batch.of(0);
    Deferred deferred = new Deferred(0);
    IntFunction<Vector> results = call -> Vector.NULLS;

    private final EvaluationFrame jobValues;
    private final @Nullable Vector[] slots;

    /** @param jobValues a frame for the same text, which has the values that hold for the whole job */
    public VectorFrame(EvaluationFrame jobValues) {
        this.environment = jobValues.environment();
        this.jobValues = jobValues;
        this.slots = new Vector[jobValues.slotCount()];
        this.work = new WorkMeter(environment.stepLimit(), environment.recordSize(), environment::checkpoint, entry -> {
            throw new Traced();
        });
        work.reportMemoryTo(environment::holdMade);
    }

    /** Sets what the aggregate or window calls give for the next batch, by their numbers. */
    public void supply(IntFunction<Vector> callResults) {
        results = callResults;
    }

    /** Gives what {@code loops} does; or null, if the rows must be run one by one. */
    <T> @Nullable T run(Batch next, Selection rows, Deferred unfinished, Supplier<T> loops) {
        batch = next;
        deferred = unfinished;
        work.startRecord();
        try {
            work.charge(rows.count());
            return loops.get();
        } catch (LimitExceeded | Traced byRows) {
            work.startRecord();
            return null;
        } finally {
            batch = Batch.of(0);
            Arrays.fill(slots, null);
        }
    }

    Vector newVector(Kind kind) {
        chargeVector();
        return Vector.of(kind, batch.size());
    }

    /** For strings that are mostly parts of those in {@code whole}. */
    Vector newVectorOver(Vector whole) {
        chargeVector();
        return Vector.over(whole.text(), batch.size());
    }

    Vector constant(Value value) {
        chargeVector();
        return Vector.constant(value, batch.size());
    }

    /** One that no statement has set holds a value of the job's. */
    Vector slot(int index) {
        Vector vector = slots[index];
        if (vector == null) {
            vector = constant(jobValues.jobValue(index));
            slots[index] = vector;
        }
        return vector;
    }

    void setSlot(int index, Vector vector) {
        slots[index] = vector;
    }

    /** Sets a row that is not the everyday case to what the closures' own code gives, or defers it if that fails. */
    void setBoxed(Vector out, int row, IntFunction<Value> value) {
        try {
            out.set(row, value.apply(row));
        } catch (RecordFailure failure) {
            out.setNull(row);
            deferred.add(row);
        }
    }

    private void chargeVector() {
        work.chargeMaking((long) Vector.BYTES_OF_A_ROW * batch.size());
    }

    /** {@code debug()} was reached, whose entries must come row by row. */
    private static final class Traced extends RuntimeException {
        private static final long serialVersionUID = 1;

        Traced() {
            super(null, null, false, false);
        }
    }
}
