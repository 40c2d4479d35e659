package dev.clinker.format.schema;

import dev.clinker.record.StringValue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is known of how one file spells its dates and numbers. A source is planned with {@link #NONE}, and again for
 * each of its files: first to collect the text in the file's first records, and then with what that text settles.
 */
@FunctionalInterface
public interface FileSpellings {
    /** No file is at hand, or the format is one whose standard fixes the spellings. */
    FileSpellings NONE = column -> null;

    /** Null unless the file's first records have been looked at. */
    @Nullable
    Settled settled(DeclaredColumn column);

    /** Takes each text that the column is to convert, trimmed; null unless the first records are being looked at. */
    default @Nullable Consumer<StringValue> collector(DeclaredColumn column) {
        return null;
    }

    /**
     * What a file has settled for one column.
     *
     * @param marksInDoubt whether the column has more numbers such as {@code 1.200}, which the decimal mark alone tells
     *        from thousands, than the file has numbers that show the mark
     * @param currency the column's currency sign; empty if its first records have none
     */
    record Settled(DayOrder dayOrder, DecimalMark decimalMark, boolean marksInDoubt, String currency) {}

    /** Which comes first in a date such as {@code 03/04/2031}. */
    enum DayOrder {
        UNSETTLED,
        DAY_FIRST,
        MONTH_FIRST
    }

    /** What stands before a number's fraction. */
    enum DecimalMark {
        UNSETTLED,
        POINT,
        COMMA
    }
}
