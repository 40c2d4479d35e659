/**
 * One worksheet of an Excel workbook, as a table.
 *
 * <p>Start at {@link XlsxInput} and {@link XlsxOutput}. A workbook is a zip {@link Archive} of XML {@link PartReader}s,
 * which are streamed both ways. No spreadsheet library does that within a memory budget, from a channel, and with the
 * same bytes on every run.
 */
@NullMarked
package dev.clinker.format.xlsx;

import org.jspecify.annotations.NullMarked;
