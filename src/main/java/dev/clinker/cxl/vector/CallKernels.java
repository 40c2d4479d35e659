package dev.clinker.cxl.vector;

import dev.clinker.batch.Batch;
import dev.clinker.batch.CarriedColumns;
import dev.clinker.batch.Origins;
import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.builtin.Call;
import dev.clinker.cxl.builtin.MethodFastPath;
import dev.clinker.cxl.builtin.WorkMeter;
import dev.clinker.cxl.check.Term;
import dev.clinker.cxl.eval.CarriedKey;
import dev.clinker.cxl.eval.Guards;
import dev.clinker.record.Kind;
import dev.clinker.record.Origin;
import dev.clinker.record.Type;
import dev.clinker.record.Value;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Loops that call a builtin or a guard for each row. */
final class CallKernels {
    private CallKernels() {}

    /** Through the builtin's own loop where it has one and the row suits it, and otherwise with boxed values. */
    static Kernel method(Call call, Kernel receiver, Kernel[] arguments) {
        return (frame, rows) -> {
            Vector target = receiver.evaluate(frame, rows);
            Vector[] given = Kernel.evaluateAll(arguments, frame, rows);
            MethodFastPath flat = call.flatBody(target, given);
            Vector out = flat != null && flat.slices()
                    ? frame.newVectorOver(target)
                    : frame.newVector(call.type().kind());
            IntFunction<Value> boxed = row -> invoke(call, frame.work, target, given, row);
            frame.work.charge(rows.count());
            int size = frame.batch.size();
            boolean allFlat = flat != null && target.isFlatUpTo(size) && areFlat(given, size);
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                if (flat == null || !(allFlat || isFlat(target, given, row))
                        || !flat.code().apply(frame.work, target, given, row, out)) {
                    frame.setBoxed(out, row, boxed);
                }
            }
            frame.work.chargeMaking(out.copiedBytes());
            return out;
        };
    }

    static Kernel fit(Term.Fit fit, Kernel operand) {
        return (frame, rows) -> {
            Vector in = operand.evaluate(frame, rows);
            Kind wanted = fit.type().kind();
            Vector out = frame.newVector(wanted == Kind.NUMERIC && in.kind().isNumber() ? in.kind() : wanted);
            boolean flatFits = out.kind() == in.kind() || (in.kind() == Kind.INT && wanted == Kind.DECIMAL);
            IntFunction<Value> boxed = row -> Guards.fit(fit, in.get(row));
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                if (flatFits && wanted != Kind.STRING && in.tags()[row] >= 0) {
                    out.setFlat(row, in.tags()[row], in.longs()[row]);
                } else {
                    frame.setBoxed(out, row, boxed);
                }
            }
            return out;
        };
    }

    /** For {@code $source} and {@code $doc}. */
    static Kernel ofOrigin(Type type, Function<Origin, Value> read) {
        return (frame, rows) -> {
            Vector out = frame.newVector(type.kind());
            Origins origins = frame.batch.origins();
            for (int i = 0; i < rows.count(); i++) {
                out.set(rows.rows()[i], read.apply(origins.get(rows.rows()[i])));
            }
            frame.work.chargeMaking(out.copiedBytes());
            return out;
        };
    }

    /** What a {@code distinct} of whole records compares beside the columns. */
    static Vector carriedKey(VectorFrame frame, Selection rows) {
        CarriedColumns carried = frame.batch.carried();
        CarriedKey keys = new CarriedKey();
        Vector out = frame.newVector(Kind.ARRAY);
        for (int i = 0; i < rows.count(); i++) {
            Value key = keys.of(carried.get(rows.rows()[i]));
            frame.work.chargeFor(key);
            out.set(rows.rows()[i], key);
        }
        return out;
    }

    private static boolean areFlat(Vector[] vectors, int size) {
        for (Vector vector : vectors) {
            if (!vector.isFlatUpTo(size)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isFlat(Vector target, Vector[] arguments, int row) {
        int tags = target.tags()[row];
        for (Vector argument : arguments) {
            tags |= argument.tags()[row];
        }
        return tags >= 0;
    }

    private static Value invoke(Call call, WorkMeter work, Vector target, Vector[] arguments, int row) {
        return switch (arguments.length) {
            case 0 -> call.invoke(work, target.get(row));
            case 1 -> call.invoke(work, target.get(row), arguments[0].get(row));
            case 2 -> call.invoke(work, target.get(row), arguments[0].get(row), arguments[1].get(row));
            default -> call.invoke(work, target.get(row), Batch.valuesAt(arguments, row));
        };
    }
}
