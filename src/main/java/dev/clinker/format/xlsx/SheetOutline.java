package dev.clinker.format.xlsx;

import dev.clinker.format.ReadContext;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * The top of a workbook's first visible sheet that is not blank, for drafting a pipeline. A job never asks.
 *
 * @param sheets the names of all the workbook's sheets
 * @param rows the cells as text, by the number of each row that is not blank
 */
public record SheetOutline(List<String> sheets, SequencedMap<Long, List<String>> rows) {
    public static SheetOutline of(ReadContext context, int mostRows) throws IOException {
        try (Archive archive = Archive.open(context)) {
            Workbook workbook = new Workbook(archive);
            SheetRows sheet = workbook.topRows(workbook.worksheets(new SheetChoice.AllVisible()).getFirst(), 0);
            SequencedMap<Long, List<String>> rows = new LinkedHashMap<>();
            long chars = 0;
            for (SheetRows.SheetRow row = sheet.next(); row != null; row = sheet.next()) {
                List<String> texts = new SheetCells(row, workbook.dates()).texts();
                chars += texts.stream().mapToLong(String::length).sum();
                rows.put(row.number(), texts);
                if (rows.size() == mostRows || chars >= context.resources().recordSize()) {
                    break;
                }
            }
            return new SheetOutline(workbook.sheetNames(), rows);
        }
    }
}
