package dev.clinker.format.csv;

import dev.clinker.format.table.Binding;
import java.util.List;

/**
 * What the top of one file says about its rows. Immutable.
 *
 * @param header up to its last name; empty if the file has none
 * @param width how many cells each row must have
 * @param widthSetBy which rows have that many, for messages, as in "the header has"
 * @param firstLine the first that may be a record
 */
record CsvLayout(Dialect dialect, Binding binding, List<String> header, int width, String widthSetBy,
        CsvInput.ShortRows shortRows, long firstLine) {

    /** New ones, for one thread. */
    CsvBounds bounds() {
        return new CsvBounds(dialect, header, width);
    }
}
