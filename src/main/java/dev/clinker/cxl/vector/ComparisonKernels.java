package dev.clinker.cxl.vector;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.builtin.WorkMeter;
import dev.clinker.cxl.eval.Comparisons;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.record.Decimals;
import dev.clinker.record.Kind;
import dev.clinker.record.Value;
import dev.clinker.record.Words;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Loops that compare. */
final class ComparisonKernels {
    /** In place of an order, for a pair that is not the everyday case. */
    private static final int UNKNOWN = 2;

    private ComparisonKernels() {}

    /** How the flat values of two vectors compare. */
    private enum Order {
        LONGS,
        COEFFICIENTS,
        FLOATS,
        TEXTS,
        SAME_TEXTS,
        NONE;

        static Order of(Operator.Relation relation, Vector left, Vector right) {
            if (left.kind() != right.kind()) {
                return ArithmeticKernels.isExact(left) && ArithmeticKernels.isExact(right) ? COEFFICIENTS : NONE;
            }
            return switch (left.kind()) {
                case INT, DATE, DATE_TIME, BOOL -> LONGS;
                case DECIMAL -> COEFFICIENTS;
                case FLOAT -> FLOATS;
                case STRING -> relation.orders() ? TEXTS : SAME_TEXTS;
                case NULL, ARRAY, MAP, NUMERIC, ANY, ERROR -> NONE;
            };
        }
    }

    static Kernel of(Operator.Relation relation, Kernel left, Kernel right) {
        return (frame, rows) -> compare(frame, relation, left.evaluate(frame, rows), right.evaluate(frame, rows), rows);
    }

    static Kernel keysMatch(Kernel left, Kernel right) {
        return (frame, rows) -> {
            Vector first = left.evaluate(frame, rows);
            Vector second = right.evaluate(frame, rows);
            // The rows that are left out stay false.
            return compare(frame, Operator.Relation.EQUAL, first, second, rows.where(row -> !first.isNull(row)));
        };
    }

    static Vector compare(VectorFrame frame, Operator.Relation relation, Vector left, Vector right, Selection rows) {
        Vector out = frame.newVector(Kind.BOOL);
        Order order = Order.of(relation, left, right);
        long holdsByOrder = (relation.holds(-1) ? 1 : 0) | (relation.holds(0) ? 2 : 0) | (relation.holds(1) ? 4 : 0);
        IntFunction<Value> boxed = row -> Comparisons.apply(frame.work, relation, left.get(row), right.get(row));
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            int sign = (left.tags()[row] | right.tags()[row]) < 0 ? UNKNOWN : sign(order, left, right, row);
            if (sign == UNKNOWN) {
                frame.setBoxed(out, row, boxed);
            } else {
                out.longs()[row] = (holdsByOrder >>> (sign + 1)) & 1;
            }
        }
        return out;
    }

    private static int sign(Order order, Vector left, Vector right, int row) {
        long first = left.longs()[row];
        long second = right.longs()[row];
        return switch (order) {
            case LONGS -> Long.compare(first, second);
            case COEFFICIENTS -> coefficients(first, left.tags()[row], second, right.tags()[row]);
            // Adding zero turns -0.0 into 0.0.
            case FLOATS -> Double.compare(Double.longBitsToDouble(first) + 0.0, Double.longBitsToDouble(second) + 0.0);
            case TEXTS, SAME_TEXTS -> texts(order, left.text(), first, right.text(), second);
            case NONE -> UNKNOWN;
        };
    }

    private static int coefficients(long left, int leftScale, long right, int rightScale) {
        int scale = Math.max(leftScale, rightScale);
        long first = Decimals.shifted(left, scale - leftScale);
        long second = Decimals.shifted(right, scale - rightScale);
        return first == Decimals.TOO_WIDE || second == Decimals.TOO_WIDE ? UNKNOWN : Long.compare(first, second);
    }

    /** Of strings so short that comparing them is not charged for. */
    private static int texts(Order order, byte[] left, long first, byte[] right, long second) {
        int firstLength = Vector.end(first) - Vector.start(first);
        int secondLength = Vector.end(second) - Vector.start(second);
        if (Math.min(firstLength, secondLength) >= WorkMeter.BYTES_READ_PER_STEP) {
            return UNKNOWN;
        }
        if (order == Order.SAME_TEXTS) {
            boolean same = firstLength == secondLength
                    && Words.equal(left, Vector.start(first), right, Vector.start(second), firstLength);
            return same ? 0 : 1;
        }
        return Integer.signum(Arrays.compareUnsigned(
                left, Vector.start(first), Vector.end(first), right, Vector.start(second), Vector.end(second)));
    }
}
