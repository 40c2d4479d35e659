package dev.clinker.format.xlsx;

import dev.clinker.format.ReadContext;
import dev.clinker.format.table.HeaderSearch;
import dev.clinker.format.xlsx.Workbook.Sheet;
import dev.clinker.format.xlsx.XlsxInput.SheetChoice;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The top of a workbook's first visible sheet that holds a table, for drafting a pipeline. A job never asks.
 *
 * @param sheets the names of all the workbook's sheets
 * @param laterSheet that sheet's name if it comes after a sheet of notes, which a source would read; else null
 * @param rows the cells as text, by the number of each row that is not blank
 */
public record SheetOutline(List<String> sheets, @Nullable String laterSheet, SequencedMap<Long, List<String>> rows) {
    private static final int MOST_SHEETS_TRIED = 10;

    public static SheetOutline of(ReadContext context, int mostRows) throws IOException {
        try (Archive archive = Archive.open(context)) {
            Workbook workbook = new Workbook(archive);
            List<Sheet> visible = workbook.worksheets(new SheetChoice.AllVisible());
            int mostChars = context.resources().recordSize();
            SequencedMap<Long, List<String>> first = top(workbook, visible.getFirst(), mostRows, mostChars);
            for (int i = 1; i < Math.min(visible.size(), MOST_SHEETS_TRIED) && !isTable(first); i++) {
                SequencedMap<Long, List<String>> rows = top(workbook, visible.get(i), mostRows, mostChars);
                if (isTable(rows)) {
                    return new SheetOutline(workbook.sheetNames(), visible.get(i).name(), rows);
                }
            }
            return new SheetOutline(workbook.sheetNames(), null, first);
        }
    }

    private static SequencedMap<Long, List<String>> top(Workbook workbook, Sheet sheet, int mostRows, int mostChars)
            throws IOException {
        SequencedMap<Long, List<String>> rows = new LinkedHashMap<>();
        try (SheetRows all = workbook.topRows(sheet, 0)) {
            long chars = 0;
            for (SheetRows.SheetRow row = all.next(); row != null; row = all.next()) {
                List<String> texts = new SheetCells(row, workbook.dates()).texts();
                chars += texts.stream().mapToLong(String::length).sum();
                rows.put(row.number(), texts);
                if (rows.size() == mostRows || chars >= mostChars) {
                    break;
                }
            }
        }
        return rows;
    }

    /** Two rows of two cells at least, or a long list. */
    private static boolean isTable(SequencedMap<Long, List<String>> rows) {
        return rows.size() > HeaderSearch.LINES
                || rows.values().stream().filter(row -> row.stream().filter(cell -> !cell.isBlank()).count() > 1)
                        .count() > 1;
    }
}
