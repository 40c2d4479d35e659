package dev.clinker.format.xlsx;

import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.table.Binding;
import dev.clinker.format.table.HeaderSearch;
import dev.clinker.format.table.Positions;
import dev.clinker.record.Origin;
import dev.clinker.record.Row;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of one worksheet. Its rows stand for lines. */
final class XlsxReader implements FormatReader {
    private final Archive archive;
    private final ReadContext context;
    private final int skipRows;
    private final SheetRows rows;
    private final SheetCells cells;
    private final Binding binding;
    /** How many columns the table has. */
    private int width;
    /** The last row that was read or skipped. */
    private long line;
    private long records;

    /** Takes over {@code archive}, and reads up to the first row that may be a record. */
    XlsxReader(XlsxReadPlan plan, Archive archive, ReadContext context) throws IOException {
        this.archive = archive;
        this.context = context;
        this.skipRows = plan.options().skipRows();
        this.line = skipRows;
        Workbook workbook = new Workbook(archive);
        String sheet = workbook.sheetPart(plan.options().sheet());
        SharedStrings strings = sharedStrings(workbook, archive);
        Styles styles = styles(workbook, archive);
        this.rows = new SheetRows(archive.part(sheet), strings, styles);
        this.cells = new SheetCells(rows, workbook.dates(), plan.options().spellings().nullValues());
        Positions positions = plan.positions();
        SheetRows survey = new SheetRows(archive.part(sheet), strings, styles);
        this.binding = positions == null
                ? findHeader(plan.columns(), workbook, survey)
                : bindByPosition(positions, survey);
    }

    @Override
    public List<String> carriedFields() {
        return binding.carriedNames();
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (!rows.advance(skipRows)) {
            return null;
        }
        long expected = line + 1;
        line = rows.number();
        if (width == 1 && line > expected) {
            context.resources().warnings().once("blank row", () -> "row " + expected + " is blank and was skipped, "
                    + "but in a sheet of one column it may be an empty value");
        }
        return binding.row(cells, new Origin(context.file(), ++records, line));
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    /** The search may read past the header, so it has a pass of its own. */
    private Binding findHeader(SourceColumns columns, Workbook workbook, SheetRows survey) throws IOException {
        HeaderSearch search = new HeaderSearch(columns);
        SheetCells surveyed = new SheetCells(survey, workbook.dates(), List.of());
        boolean more = survey.advance(skipRows);
        while (more && survey.number() - skipRows <= HeaderSearch.LINES) {
            search.offer(surveyed.texts(), survey.number());
            more = !search.isOver() && survey.advance(skipRows);
        }
        if (!search.found()) {
            throw search.notFound(!more, workbook.adviceOnSheets());
        }
        line = search.line();
        rows.advance(Math.toIntExact(line - 1));
        width = rows.width();
        return search.bind(context.resources().warnings());
    }

    /** With no header, only a pass over the whole sheet tells how wide the table is. */
    private Binding bindByPosition(Positions positions, SheetRows survey) throws IOException {
        width = positions.width();
        long widestRow = 0;
        while (survey.advance(skipRows)) {
            if (survey.width() > width) {
                width = survey.width();
                widestRow = survey.number();
            }
        }
        return positions.bind(width, widestRow);
    }

    static SharedStrings sharedStrings(Workbook workbook, Archive archive) throws IOException {
        SharedStrings strings = new SharedStrings(archive.memory());
        Optional<String> part = workbook.part("sharedStrings").filter(archive::has);
        if (part.isPresent()) {
            strings.read(archive.part(part.get()));
        }
        return strings;
    }

    static Styles styles(Workbook workbook, Archive archive) throws IOException {
        Styles styles = new Styles();
        Optional<String> part = workbook.part("styles");
        if (part.isPresent()) {
            styles.read(archive.part(part.get()), archive.memory());
        }
        return styles;
    }
}
