package dev.clinker.format.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.schema.FileSpellings.DecimalMark;
import dev.clinker.format.schema.FileSpellings.Settled;
import dev.clinker.format.text.ByteSearch;
import dev.clinker.format.text.Spaces;
import dev.clinker.record.StringValue;
import org.jspecify.annotations.Nullable;

/** The marks in a column's numbers: those that the source's options give, or else those that the file settles. */
public sealed interface Separators {
    /** The number with a point for its decimal mark and no grouping; null if a mark is out of place. */
    @Nullable
    StringValue normalize(StringValue text);

    /** Whether a number such as {@code 1.200} is already spelled as {@link #normalize} would give it. */
    boolean readsPlainNumbers();

    /** Whether {@code 12.000} is known to be twelve or twelve thousand. */
    boolean knowsDecimalMark();

    /** These if an option gives them, and otherwise the file's. */
    default Separators orAs(Settled settled) {
        return this instanceof Given ? this : new Found(settled.decimalMark(), settled.marksInDoubt());
    }

    /** From {@code decimal_separator} and {@code thousands_separator}. */
    final class Given implements Separators {
        /** Those of a number that its format has marked as one, as in JSON. */
        static final Given OF_DIGITS = new Given(".", null);

        private static final int GROUP_DIGITS = 3;

        private final boolean decimalGiven;
        private final byte decimal;
        private final byte @Nullable [] thousands;

        /**
         * @param decimal a point or a comma; null if the user did not say
         * @param thousands one character, where a space stands for any space
         */
        public Given(@Nullable String decimal, @Nullable String thousands) {
            this.decimalGiven = decimal != null;
            this.decimal = (byte) (decimal == null ? '.' : decimal.charAt(0));
            this.thousands = thousands == null ? null : thousands.getBytes(UTF_8);
        }

        @Override
        public boolean readsPlainNumbers() {
            return decimal == '.';
        }

        @Override
        public boolean knowsDecimalMark() {
            return decimalGiven;
        }

        @Override
        public @Nullable StringValue normalize(StringValue text) {
            byte[] bytes = text.bytes();
            int end = text.end();
            byte[] plain = new byte[text.byteLength()];
            int length = 0;
            int lastGroup = -1;
            int at = text.start();
            while (at < end && (Amounts.isDigit(bytes[at]) || (at == text.start() && Amounts.isSign(bytes[at])))) {
                plain[length++] = bytes[at++];
                int mark = Amounts.isDigit(bytes[at - 1]) ? thousandsMarkAt(bytes, at, end) : 0;
                if (mark > 0 && at + mark < end && Amounts.isDigit(bytes[at + mark])) {
                    at += mark;
                    lastGroup = length;
                }
            }
            if (lastGroup >= 0 && length - lastGroup != GROUP_DIGITS) {
                return null;
            }
            for (; at < end; at++) {
                if (bytes[at] == '.' && decimal != '.') {
                    return null;
                }
                plain[length++] = bytes[at] == decimal ? (byte) '.' : bytes[at];
            }
            return StringValue.slice(plain, 0, length);
        }

        private int thousandsMarkAt(byte[] bytes, int at, int end) {
            if (thousands == null || at == end) {
                return 0;
            }
            if (thousands[0] == ' ') {
                return Spaces.lengthAt(bytes, at, end);
            }
            return ByteSearch.startsWith(bytes, at, end, thousands) ? thousands.length : 0;
        }
    }

    /**
     * From the file. Until it settles the mark, that is a point, and a comma is not read at all.
     *
     * @param inDoubt whether too little shows the mark for {@code 1.200} to be multiplied by a thousand on its word
     */
    record Found(DecimalMark mark, boolean inDoubt) implements Separators {
        /** No file has settled anything. */
        static final Found NOTHING = new Found(DecimalMark.UNSETTLED, false);

        @Override
        public boolean readsPlainNumbers() {
            return mark != DecimalMark.COMMA;
        }

        @Override
        public boolean knowsDecimalMark() {
            return mark != DecimalMark.UNSETTLED && !inDoubt;
        }

        @Override
        public @Nullable StringValue normalize(StringValue text) {
            byte grouping = (byte) (mark == DecimalMark.COMMA ? '.' : ',');
            if (!knowsDecimalMark() && Amounts.holds(text, grouping)
                    && (mark == DecimalMark.UNSETTLED || Amounts.markShownBy(text) == DecimalMark.UNSETTLED)) {
                return null;
            }
            return Amounts.ungrouped(text, mark);
        }
    }
}
