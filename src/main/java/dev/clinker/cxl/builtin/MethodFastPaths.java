package dev.clinker.cxl.builtin;

import dev.clinker.batch.Vector;
import dev.clinker.record.CivilDates;
import dev.clinker.record.CodePoints;
import dev.clinker.record.DateValue;
import dev.clinker.record.Kind;
import dev.clinker.record.Words;
import java.util.function.IntUnaryOperator;

/** The short ways through the everyday methods of strings and dates. */
final class MethodFastPaths {
    static final MethodFastPath LENGTH = MethodFastPath.of(Kind.STRING, (work, text, none, row, out) -> {
        work.chargeReading(text.textLength(row));
        out.setFlat(row, 0, CodePoints.count(text.text(), start(text, row), end(text, row)));
        return true;
    });
    static final MethodFastPath UPPER = MethodFastPath.of(Kind.STRING,
            (work, text, none, row, out) -> flip(text, 'a', row, out));
    static final MethodFastPath LOWER = MethodFastPath.of(Kind.STRING,
            (work, text, none, row, out) -> flip(text, 'A', row, out));
    static final MethodFastPath TRIM = MethodFastPath.slicing((work, text, none, row, out) -> {
        int start = CodePoints.trimStart(text.text(), start(text, row), end(text, row));
        return part(work, text, row, start, CodePoints.trimEnd(text.text(), start, end(text, row)), out);
    });
    static final MethodFastPath SUBSTRING = MethodFastPath.slicing((work, text, counts, row, out) -> {
        long skipped = counts[0].longs()[row];
        long count = counts.length > 1 ? counts[1].longs()[row] : Long.MAX_VALUE;
        int start = CodePoints.forward(text.text(), start(text, row), end(text, row), skipped);
        return (skipped | count) >= 0
                && part(work, text, row, start, CodePoints.forward(text.text(), start, end(text, row), count), out);
    }, Kind.INT, Kind.INT);
    static final MethodFastPath LEFT = MethodFastPath.slicing((work, text, count, row, out) -> {
        int end = CodePoints.forward(text.text(), start(text, row), end(text, row), count[0].longs()[row]);
        return count[0].longs()[row] >= 0 && part(work, text, row, start(text, row), end, out);
    }, Kind.INT);
    static final MethodFastPath RIGHT = MethodFastPath.slicing((work, text, count, row, out) -> {
        int start = CodePoints.back(text.text(), start(text, row), end(text, row), count[0].longs()[row]);
        return count[0].longs()[row] >= 0 && part(work, text, row, start, end(text, row), out);
    }, Kind.INT);
    static final MethodFastPath STARTS_WITH = MethodFastPath.of(Kind.STRING,
            (work, text, prefix, row, out) -> standsAt(text, start(text, row), prefix[0], row, out), Kind.STRING);
    static final MethodFastPath ENDS_WITH = MethodFastPath.of(Kind.STRING,
            (work, text, suffix, row, out) -> standsAt(text,
                    end(text, row) - suffix[0].textLength(row), suffix[0], row, out),
            Kind.STRING);

    static final MethodFastPath YEAR = ofCivilDate(date -> date / 10_000);
    static final MethodFastPath MONTH = ofCivilDate(date -> date / 100 % 100);
    static final MethodFastPath DAY = ofCivilDate(date -> date % 100);
    static final MethodFastPath ADD_DAYS = MethodFastPath.of(Kind.DATE, (work, date, days, row, out) -> {
        // A sum that overflows is out of range too.
        out.setFlat(row, 0, date.longs()[row] + days[0].longs()[row]);
        return DateValue.inRange(out.longs()[row]);
    }, Kind.INT);
    static final MethodFastPath DIFF_DAYS = MethodFastPath.of(Kind.DATE, (work, date, other, row, out) -> {
        out.setFlat(row, 0, date.longs()[row] - other[0].longs()[row]);
        return true;
    }, Kind.DATE);

    private MethodFastPaths() {}

    private static MethodFastPath ofCivilDate(IntUnaryOperator part) {
        return MethodFastPath.of(Kind.DATE, (work, date, none, row, out) -> {
            out.setFlat(row, 0, part.applyAsInt(CivilDates.of((int) date.longs()[row])));
            return true;
        });
    }

    /** Of ASCII text. The caller charges for what is copied. */
    private static boolean flip(Vector text, char firstLetter, int row, Vector out) {
        int start = start(text, row);
        int length = text.textLength(row);
        if (length > Vector.LONGEST_COPIED || start + length > text.text().length - Long.BYTES
                || !CodePoints.isAscii(text.text(), start, start + length)) {
            return false;
        }
        int at = out.allocateText(row, length);
        for (int i = 0; i < length; i += Long.BYTES) {
            Words.put(out.text(), at + i, LetterCase.flip(Words.get(text.text(), start + i), firstLetter));
        }
        return true;
    }

    private static boolean part(WorkMeter work, Vector text, int row, int start, int end, Vector out) {
        work.chargeReading(text.textLength(row));
        out.setFlat(row, 0, Vector.slice(start, end));
        return true;
    }

    /** For a part so short that comparing it is not charged for. */
    private static boolean standsAt(Vector text, int at, Vector part, int row, Vector out) {
        int length = part.textLength(row);
        if (length >= WorkMeter.BYTES_READ_PER_STEP) {
            return false;
        }
        boolean found = length <= text.textLength(row)
                && Words.equal(text.text(), at, part.text(), start(part, row), length);
        out.setFlat(row, 0, found ? 1 : 0);
        return true;
    }

    private static int start(Vector text, int row) {
        return Vector.start(text.longs()[row]);
    }

    private static int end(Vector text, int row) {
        return Vector.end(text.longs()[row]);
    }
}
