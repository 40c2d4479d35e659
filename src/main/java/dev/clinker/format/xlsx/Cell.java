package dev.clinker.format.xlsx;

import dev.clinker.format.text.Spaces;
import dev.clinker.record.Arithmetic;
import dev.clinker.record.BoolValue;
import dev.clinker.record.DateTimeValue;
import dev.clinker.record.IntValue;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.math.BigDecimal;
import java.math.MathContext;

/** What a worksheet stores in one cell; for a formula, its result. */
sealed interface Cell {
    Cell EMPTY = new Text(StringValue.EMPTY);

    record Text(StringValue text) implements Cell {}

    /** @param stored an int if it was stored as one, else a float */
    record Numeric(Value stored, CellStyles.Style style) implements Cell {
        /** All that a spreadsheet shows or takes in. */
        static final int MOST_DIGITS = 15;
        static final MathContext ROUNDING = new MathContext(MOST_DIGITS);

        private static final double LARGEST_EXACT = 0x1p53;

        double value() {
            return Arithmetic.widenToFloat(stored);
        }

        /** A whole number is exact. Any other is rounded, which removes the noise of binary arithmetic. */
        StringValue digits() {
            if (stored instanceof IntValue(long whole)) {
                return StringValue.of(Long.toString(whole));
            }
            double value = value();
            return StringValue.of(Math.rint(value) == value && Math.abs(value) <= LARGEST_EXACT
                    ? Long.toString((long) value)
                    : BigDecimal.valueOf(value).round(ROUNDING).stripTrailingZeros().toPlainString());
        }
    }

    /** A date that is stored as ISO 8601 text in place of a day number. */
    record Moment(DateTimeValue moment, NumberFormatKind look) implements Cell {}

    record Bool(BoolValue value) implements Cell {}

    /** Such as {@code #DIV/0!}. */
    record Fault(StringValue code) implements Cell {}

    /** A formula whose result was not saved. */
    record Uncomputed() implements Cell {}

    static boolean isBlank(Cell cell) {
        return cell instanceof Text(StringValue text) && Spaces.isBlank(text);
    }
}
