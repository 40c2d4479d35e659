package dev.clinker.format.fixed;

import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.FixedPosition.Digits;
import dev.clinker.format.schema.FixedPosition.Justify;
import dev.clinker.record.Kind;
import dev.clinker.record.Words;

/**
 * One column's place in a record.
 *
 * @param end exclusive
 * @param onRight whether the value stands on the right, and the padding on the left
 */
record Field(DeclaredColumn column, int start, int end, boolean onRight, byte pad) {
    static boolean holdsNumber(DeclaredColumn column) {
        return column.type().kind().isNumber() && !column.multiple();
    }

    String name() {
        return column.name();
    }

    int width() {
        return end - start;
    }

    boolean isNumber() {
        return holdsNumber(column);
    }

    /** Whether its number is stored in a way of its own, which no option for spellings touches. */
    boolean isCoded() {
        return column.layout().digits() != null || column.layout().impliedPlaces() != null;
    }

    boolean isZoned() {
        return hasDigits(Digits.ZONED);
    }

    boolean isPacked() {
        return hasDigits(Digits.PACKED);
    }

    int impliedPlaces() {
        Spanned<Integer> places = column.layout().impliedPlaces();
        return places == null ? 0 : places.value();
    }

    boolean isDate() {
        return column.type().kind() == Kind.DATE || column.type().kind() == Kind.DATE_TIME;
    }

    boolean padsWithDigit() {
        return pad >= '0' && pad <= '9';
    }

    /** Whether losing its last characters could turn the value into another. */
    boolean mustBeWhole() {
        return (isNumber() || isDate()) && column.layout().justify() != Justify.LEFT;
    }

    /** Where the text in {@code [from, to)} starts, without its padding. */
    int textStart(byte[] bytes, int from, int to) {
        int at = from;
        while (onRight && at < to && bytes[at] == pad && !isSignificant(bytes, at, to)) {
            at++;
        }
        return at;
    }

    /** Where the text in {@code [from, to)} ends, without its padding. */
    int textEnd(byte[] bytes, int from, int to) {
        if (onRight || (isDate() && padsWithDigit())) {
            return to;
        }
        int at = to;
        while (at - from >= Long.BYTES && Words.get(bytes, at - Long.BYTES) == Words.EACH_BYTE * pad) {
            at -= Long.BYTES;
        }
        while (at > from && bytes[at - 1] == pad) {
            at--;
        }
        return at;
    }

    private boolean hasDigits(Digits kind) {
        Spanned<Digits> digits = column.layout().digits();
        return digits != null && digits.value() == kind;
    }

    /** A date keeps all its digits, and a number the zero that no digit or sign follows. */
    private boolean isSignificant(byte[] bytes, int at, int to) {
        if (!padsWithDigit()) {
            return false;
        }
        if (isDate()) {
            return true;
        }
        boolean numberFollows = at + 1 < to && "0123456789+-".indexOf(bytes[at + 1]) >= 0;
        return !numberFollows && (isNumber() || column.type().kind() == Kind.BOOL);
    }
}
