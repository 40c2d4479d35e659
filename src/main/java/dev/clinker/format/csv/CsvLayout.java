package dev.clinker.format.csv;

import dev.clinker.format.table.Binding;

/**
 * What the top of one file says about its rows.
 *
 * @param width how many cells each row must have
 * @param widthSetBy the row that has that many, for messages
 * @param firstLine the first that may be a record
 */
record CsvLayout(Dialect dialect, Binding binding, int width, String widthSetBy, long firstLine) {}
