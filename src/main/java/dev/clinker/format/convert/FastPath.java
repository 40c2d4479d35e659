package dev.clinker.format.convert;

import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.record.DatePattern;
import java.util.List;
import java.util.Objects;

/**
 * The everyday spelling that a column reads without a look at its other rules, because none of them can change the
 * result. Whatever is spelled otherwise takes the long way.
 */
enum FastPath {
    NONE,
    /** Any text but the empty one. */
    TEXT,
    /** The same, if it has no space around it. */
    TRIMMED_TEXT,
    INT,
    /** One with no more places than the column's scale, if the column has one. */
    DECIMAL,
    /** The same, in a file that is known to have decimal commas. */
    DECIMAL_WITH_COMMA,
    FLOAT,
    /** Year first, in digits. */
    DATE;

    /** @param separators the source's, or those that the file has settled */
    static FastPath of(DeclaredColumn column, Spellings spellings, Separators separators,
            List<DatePattern> dateFormats) {
        if (column.multiple() || (column.type().nullable() && !spellings.nullValues().isEmpty())) {
            return NONE;
        }
        return switch (column.type().kind()) {
            case STRING, ANY -> Objects.requireNonNullElse(column.trim(), spellings.trim()) ? TRIMMED_TEXT : TEXT;
            case INT -> INT;
            case DECIMAL -> column.precision() == null ? ofDecimal(separators) : NONE;
            case FLOAT -> separators.readsPlainNumbers() ? FLOAT : NONE;
            case DATE -> column.format() == null && dateFormats.isEmpty() ? DATE : NONE;
            case NULL, BOOL, DATE_TIME, ARRAY, MAP, NUMERIC, ERROR -> NONE;
        };
    }

    private static FastPath ofDecimal(Separators separators) {
        if (separators.readsPlainNumbers()) {
            return DECIMAL;
        }
        return separators.knowsDecimalMark() ? DECIMAL_WITH_COMMA : NONE;
    }
}
