package dev.clinker.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.Formulas;

/**
 * How one file spells its cells.
 *
 * @param quote an ASCII character, or {@link #NONE}
 * @param escape likewise
 * @param trims whether spaces may stand before an opening quote
 * @param skipsSpaces whether all spaces after a delimiter are dropped
 */
public record Dialect(String delimiter, int quote, int escape, Formulas formulas, boolean trims, boolean skipsSpaces) {
    /** Equals no byte. */
    static final int NONE = 0x100;

    static final int LONGEST_DELIMITER = 4;

    public Dialect {
        boolean spaceIsMark = delimiter.startsWith(" ") || quote == ' ' || escape == ' ';
        trims &= !spaceIsMark;
        skipsSpaces &= !spaceIsMark;
    }

    /** From an option that is one character or empty. */
    static int mark(String option) {
        return option.isEmpty() ? NONE : option.charAt(0);
    }

    Dialect skippingSpaces() {
        return new Dialect(delimiter, quote, escape, formulas, trims, true);
    }

    byte[] delimiterBytes() {
        return delimiter.getBytes(UTF_8);
    }

    /** Whether a quote opens a cell exactly where it follows a line end or the one byte of the delimiter. */
    boolean isPlain() {
        return delimiterBytes().length == 1 && escape == NONE && !trims && !skipsSpaces;
    }
}
