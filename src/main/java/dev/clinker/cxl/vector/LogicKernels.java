package dev.clinker.cxl.vector;

import dev.clinker.batch.Selection;
import dev.clinker.batch.Vector;
import dev.clinker.cxl.syntax.Operator;
import dev.clinker.record.Kind;
import java.util.Arrays;

/** Loops that decide which rows each operand is evaluated for, so that one which a row never reaches cannot fail it. */
final class LogicKernels {
    private LogicKernels() {}

    /** {@code and} or {@code or}: the first operand that is {@code decisive} settles a row. */
    static Kernel connective(Kernel[] operands, boolean decisive) {
        return (frame, rows) -> {
            Vector out = frame.newVector(Kind.BOOL);

            Selection open = rows;
            for (int i = 0; i < operands.length && !open.isEmpty(); i++) {
                open = settle(operands[i].evaluate(frame, open), decisive, open, out);
            }
            return out;
        };
    }

    static Kernel not(Kernel operand) {
        return (frame, rows) -> {
            Vector in = operand.evaluate(frame, rows);
            Vector out = frame.newVector(Kind.BOOL);
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                out.setFlat(row, in.isNull(row) ? Vector.NULL : 0, in.isTrue(row) ? 0 : 1);
            }
            return out;
        };
    }

    static Kernel coalesce(Kind kind, Kernel[] operands) {
        return (frame, rows) -> {
            Vector out = frame.newVector(kind);
            Selection open = rows;
            for (int i = 0; i < operands.length && !open.isEmpty(); i++) {
                Vector operand = operands[i].evaluate(frame, open);
                copy(frame, operand, open, out);
                open = open.where(operand::isNull);
            }
            return out;
        };
    }

    static Kernel choice(Kind kind, Kernel[] tests, Kernel[] results, Kernel otherwise) {
        return (frame, rows) -> {
            Vector out = frame.newVector(kind);
            Selection open = rows;
            for (int i = 0; i < tests.length && !open.isEmpty(); i++) {
                Selection chosen = open.where(tests[i].evaluate(frame, open));
                fill(frame, results[i], chosen, out);
                open = open.without(chosen);
            }
            fill(frame, otherwise, open, out);
            return out;
        };
    }

    static Kernel match(Kind kind, Kernel subject, Kernel[] patterns, Kernel[] results, Kernel otherwise) {
        return (frame, rows) -> {
            Vector value = subject.evaluate(frame, rows);
            Kernel[] tests = new Kernel[patterns.length];
            Arrays.setAll(tests,
                    i -> ComparisonKernels.of(Operator.Relation.EQUAL, (same, open) -> value, patterns[i]));
            return choice(kind, tests, results, otherwise).evaluate(frame, rows);
        };
    }

    /** Gives the rows that are still open. */
    private static Selection settle(Vector operand, boolean decisive, Selection rows, Vector out) {
        int[] open = new int[rows.count()];
        int count = 0;
        boolean flat = operand.kind() == Kind.BOOL && operand.isFlatUpTo(rows.last() + 1);
        int undecided = decisive ? 0 : 1;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            int truth = flat ? (int) operand.longs()[row] : truthOf(operand, row, undecided, out);
            // Without a branch, which would be guessed wrong as often as the data pleases.
            int settles = truth ^ undecided;
            out.longs()[row] = truth;
            out.tags()[row] = (byte) (out.tags()[row] & (settles - 1));
            open[count] = row;
            count += 1 - settles;
        }
        return new Selection(open, count);
    }

    /** A null leaves the row open, and makes it null unless a later operand settles it. */
    private static int truthOf(Vector operand, int row, int undecided, Vector out) {
        if (operand.isNull(row)) {
            out.setNull(row);
            return undecided;
        }
        return operand.isTrue(row) ? 1 : 0;
    }

    private static void fill(VectorFrame frame, Kernel result, Selection rows, Vector out) {
        if (!rows.isEmpty()) {
            copy(frame, result.evaluate(frame, rows), rows, out);
        }
    }

    private static void copy(VectorFrame frame, Vector source, Selection rows, Vector out) {
        int copiedBefore = out.copiedBytes();
        for (int i = 0; i < rows.count(); i++) {
            out.copy(rows.rows()[i], source, rows.rows()[i]);
        }
        frame.work.chargeMaking((long) out.copiedBytes() - copiedBefore);
    }
}
