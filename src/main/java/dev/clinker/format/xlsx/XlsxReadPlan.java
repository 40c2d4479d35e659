package dev.clinker.format.xlsx;

import dev.clinker.format.BadFile;
import dev.clinker.format.Carrying;
import dev.clinker.format.FormatReader;
import dev.clinker.format.ReadContext;
import dev.clinker.format.ReadPlan;
import dev.clinker.format.Resources;
import dev.clinker.format.Warnings;
import dev.clinker.format.convert.SourceColumns;
import dev.clinker.format.table.Positions;
import dev.clinker.format.xlsx.Workbook.Sheet;
import dev.clinker.format.xlsx.XlsxInput.SheetChoice;
import dev.clinker.record.FieldType;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.ValueText;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** @param positions null if the sheets have a header */
record XlsxReadPlan(XlsxInput options, SourceColumns columns, @Nullable Positions positions) implements ReadPlan {
    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public Carrying carrying() {
        return columns.undeclared().carrying(options.readsSeveralSheets() ? Carrying.LATE : Carrying.FROM_HEADER);
    }

    @Override
    public Function<String, @Nullable FieldType> fieldTypes(ReadContext context) {
        return name -> null;
    }

    @Override
    public FormatReader open(ReadContext context) throws IOException {
        Archive archive = Archive.open(context);
        try {
            return new XlsxReader(this, archive, context);
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(archive);
            throw failure;
        }
    }

    /** The records of a workbook's chosen sheets, one sheet after another. */
    private static final class XlsxReader implements FormatReader {
        private final XlsxReadPlan plan;
        private final Archive archive;
        private final ReadContext context;
        private final Workbook workbook;
        private final Iterator<Sheet> sheets;
        private SheetTable table;
        private long records;

        /** Takes over {@code archive}, and reads up to the first row that may be a record. */
        XlsxReader(XlsxReadPlan plan, Archive archive, ReadContext context) throws IOException {
            this.plan = plan;
            this.archive = archive;
            this.context = context;
            this.workbook = new Workbook(archive);
            List<SheetChoice> choices = plan.options().sheets();
            Set<Sheet> chosen = new LinkedHashSet<>();
            for (SheetChoice choice : choices.isEmpty()
                    ? List.<SheetChoice>of(new SheetChoice.AllVisible())
                    : choices) {
                chosen.addAll(workbook.worksheets(choice));
            }
            this.sheets = chosen.iterator();
            this.table = open(sheets.next());
            if (choices.isEmpty()) {
                passOverOtherSheets(chosen.iterator().next());
            }
        }

        @Override
        public List<String> carriedFields() {
            return table.carriedFields();
        }

        @Override
        public @Nullable Row next() throws IOException {
            records++;
            Row row = table.next(records);
            while (row == null && sheets.hasNext()) {
                table.close();
                table = open(sheets.next());
                row = table.next(records);
            }
            if (row == null) {
                workbook.strings().readRest();
            }
            return row;
        }

        @Override
        public void close() throws IOException {
            try (archive) {
                table.close();
            }
        }

        private SheetTable open(Sheet sheet) throws IOException {
            if (!plan.options().readsSeveralSheets()) {
                return new SheetTable(plan, workbook, sheet, context);
            }
            Warnings all = context.resources().warnings();
            Resources resources = context.resources()
                    .withWarnings((cause, message) -> all.once(cause, () -> placeOf(sheet) + message.get()));
            try {
                return new SheetTable(plan, workbook, sheet,
                        new ReadContext(context.input(), context.file(), resources));
            } catch (BadFile bad) {
                BadFile placed = new BadFile(placeOf(sheet) + bad.message(), bad.line());
                throw bad.failsJob() ? placed.failingJob() : placed;
            }
        }

        /** With no {@code sheet}, only the first is read, so the table must not go on in another. */
        private void passOverOtherSheets(Sheet first) throws IOException {
            while (sheets.hasNext()) {
                Sheet other = sheets.next();
                String advice = "; set `sheet` to a name, a list of names, or `\"*\"` for all";
                if (!plan.options().rows().hasHeader()) {
                    context.resources().warnings().once("other sheets", () -> "only the sheet "
                            + ValueText.quote(first.name()) + " was read, and not " + ValueText.quote(other.name())
                            + advice);
                } else if (table.continuesOn(other)) {
                    throw new BadFile("the sheet " + ValueText.quote(other.name()) + " has the same header as "
                            + ValueText.quote(first.name()) + advice);
                }
            }
        }

        private static String placeOf(Sheet sheet) {
            return "sheet " + ValueText.quote(sheet.name()) + ": ";
        }
    }
}
