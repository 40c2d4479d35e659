package dev.clinker.cxl.vector;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.eval.Chains;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.DecimalValue;
import dev.clinker.record.Decimals;
import dev.clinker.record.Kind;
import dev.clinker.record.Words;
import java.util.List;

/** Loops for arithmetic and string {@code +}. Each has its operator in a loop of its own, which the JIT keeps tight. */
final class ArithmeticKernels {
    private ArithmeticKernels() {}

    static Kernel chain(Kernel first, List<Operator.Arithmetic> operators, Kernel[] operands) {
        return (frame, rows) -> {
            Vector result = first.evaluate(frame, rows);
            for (int i = 0; i < operands.length; i++) {
                result = new Operation(frame, operators.get(i), result, operands[i].evaluate(frame, rows)).run(rows);
            }
            return result;
        };
    }

    static Kernel negate(Kernel operand) {
        return (frame, rows) -> {
            Vector in = operand.evaluate(frame, rows);
            Vector out = frame.newVector(in.kind());
            boolean exact = isExact(in);
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                if (exact && in.tags()[row] >= 0 && in.longs()[row] != Long.MIN_VALUE) {
                    out.setFlat(row, in.tags()[row], -in.longs()[row]);
                } else {
                    frame.setBoxed(out, row, at -> Arithmetic.negate(in.get(at)));
                }
            }
            return out;
        };
    }

    /** Whether its flat values are coefficients, with their scales as tags. An int's scale is 0. */
    static boolean isExact(Vector vector) {
        return vector.kind() == Kind.INT || vector.kind() == Kind.DECIMAL;
    }

    /** One operator over two vectors. */
    private static final class Operation {
        private final VectorFrame frame;
        private final Operator.Arithmetic operator;
        private final Vector left;
        private final Vector right;
        private final Vector out;

        Operation(VectorFrame frame, Operator.Arithmetic operator, Vector left, Vector right) {
            this.frame = frame;
            this.operator = operator;
            this.left = left;
            this.right = right;
            this.out = frame.newVector(left.kind() == Kind.INT ? right.kind() : left.kind());
        }

        Vector run(Selection rows) {
            if (isExact(left) && isExact(right)) {
                switch (operator) {
                    case ADD -> add(rows, 1);
                    case SUBTRACT -> add(rows, -1);
                    case MULTIPLY -> multiply(rows);
                    case DIVIDE, REMAINDER -> divide(rows);
                }
            } else if (widensToFloat(left) && widensToFloat(right)) {
                floats(rows);
            } else if (left.kind() == Kind.STRING && right.kind() == Kind.STRING
                    && operator == Operator.Arithmetic.ADD) {
                join(rows);
            } else {
                for (int i = 0; i < rows.count(); i++) {
                    boxed(rows.rows()[i]);
                }
            }
            return out;
        }

        private void add(Selection rows, int sign) {
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                if (!isFlat(row)) {
                    boxed(row);
                    continue;
                }
                int scale = Math.max(left.tags()[row], right.tags()[row]);
                long first = Decimals.shifted(left.longs()[row], scale - left.tags()[row]);
                long second = sign * Decimals.shifted(right.longs()[row], scale - right.tags()[row]);
                long sum = first + second;
                if (first != Decimals.TOO_WIDE && second != Decimals.TOO_WIDE
                        && ((first ^ sum) & (second ^ sum)) >= 0) {
                    out.setFlat(row, scale, sum);
                } else {
                    boxed(row);
                }
            }
        }

        private void multiply(Selection rows) {
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                int scale = left.tags()[row] + right.tags()[row];
                long first = left.longs()[row];
                long second = right.longs()[row];
                if (isFlat(row) && scale <= DecimalValue.MAX_SCALE && Arithmetic.productFits(first, second)) {
                    out.setFlat(row, scale, first * second);
                } else {
                    boxed(row);
                }
            }
        }

        /** Of ints. The scale of a quotient of decimals takes more working out than boxing adds. */
        private void divide(Selection rows) {
            boolean ints = out.kind() == Kind.INT;
            boolean quotient = operator == Operator.Arithmetic.DIVIDE;
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                long divisor = right.longs()[row];
                if (ints && isFlat(row) && divisor > 0) {
                    out.setFlat(row, 0, quotient ? left.longs()[row] / divisor : left.longs()[row] % divisor);
                } else {
                    boxed(row);
                }
            }
        }

        private void floats(Selection rows) {
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                double first = asFloat(left, row);
                double second = asFloat(right, row);
                // A zero divisor gives a result that is not finite, as an overflow does.
                double result = switch (operator) {
                    case ADD -> first + second;
                    case SUBTRACT -> first - second;
                    case MULTIPLY -> first * second;
                    case DIVIDE -> first / second;
                    case REMAINDER -> first % second;
                };
                if (isFlat(row) && Double.isFinite(result)) {
                    out.setFlat(row, 0, Double.doubleToRawLongBits(result));
                } else {
                    boxed(row);
                }
            }
        }

        private void join(Selection rows) {
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                int firstLength = left.textLength(row);
                int secondLength = right.textLength(row);
                if (!isFlat(row) || Math.max(firstLength, secondLength) > Vector.LONGEST_COPIED) {
                    boxed(row);
                    continue;
                }
                frame.work.chargeMaking((long) firstLength + secondLength);
                int at = out.allocateText(row, firstLength + secondLength);
                Words.copy(left.text(), Vector.start(left.longs()[row]), out.text(), at, firstLength);
                Words.copy(right.text(), Vector.start(right.longs()[row]), out.text(), at + firstLength, secondLength);
            }
        }

        private boolean isFlat(int row) {
            return (left.tags()[row] | right.tags()[row]) >= 0;
        }

        private void boxed(int row) {
            frame.setBoxed(out, row, at -> Chains.apply(frame.work, operator, left.get(at), right.get(at)));
        }

        private static boolean widensToFloat(Vector vector) {
            return vector.kind() == Kind.FLOAT || vector.kind() == Kind.INT;
        }

        private static double asFloat(Vector vector, int row) {
            long flat = vector.longs()[row];
            return vector.kind() == Kind.INT ? (double) flat : Double.longBitsToDouble(flat);
        }
    }
}
