/**
 * Reads and writes CSV, straight from and to UTF-8 bytes.
 *
 * <p>Start at {@link CsvInput} and {@link CsvOutput}. Reading a file has two steps: {@code CsvLayout} finds its
 * delimiter, header and width, and {@code CsvReader} reads the records below.
 *
 * <p>{@code CsvBounds}, which cuts chunks on the job's thread, and {@code CsvScanner}, which parts cells on the
 * workers, must agree on which quotes open a cell.
 */
@NullMarked
package dev.clinker.format.csv;

import org.jspecify.annotations.NullMarked;
