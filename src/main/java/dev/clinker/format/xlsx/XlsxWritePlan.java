package dev.clinker.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.SharedFile;
import dev.clinker.format.WriteContext;
import dev.clinker.format.WritePlan;
import dev.clinker.format.schema.JoinValues.InCell;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * @param joins by written name, for the columns that {@code join_values} lists
 * @param scaled the written names of the columns to which the schema gives a scale
 */
record XlsxWritePlan(String sheet, Map<String, InCell> joins, Set<String> scaled) implements WritePlan {
    @Override
    public String extension() {
        return "xlsx";
    }

    @Override
    public String mediaType() {
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    }

    @Override
    public boolean needsFixedColumns() {
        return true;
    }

    @Override
    public Optional<SharedFile> sharedFile() {
        return Optional.of(new SharedFile(sheet, XlsxWriter::join));
    }

    @Override
    public FormatWriter open(WriteContext context) throws IOException {
        return new XlsxWriter(this, context);
    }

    /** Writes a workbook of one sheet, compressing each row as it comes. */
    private static final class XlsxWriter implements FormatWriter {
        private static final int MOST_ROWS = 1_048_576;
        /** In place of the time of writing, so that the same rows give the same bytes. */
        private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

        private final ZipOutputStream zip;
        private final SheetXml xml;
        private final ByteBuilder oneRow = new ByteBuilder();
        private int rows;

        XlsxWriter(XlsxWritePlan plan, WriteContext context) throws IOException {
            Schema columns = context.columns();
            if (columns.size() > SheetRows.MOST_COLUMNS) {
                throw new BadFile("a worksheet holds " + SheetRows.MOST_COLUMNS + " columns, but the output has "
                        + columns.size());
            }
            xml = new SheetXml(columns, plan);
            zip = start(List.of(plan.sheet()), context.out());
            writePart(zip, Boilerplate.sheetPart(1), Boilerplate.sheetStart(columns, context.header()));
            if (context.header()) {
                writeHeader();
            }
        }

        /** Every workbook that is written has the same styles, so its sheet can move to another as it is. */
        static void join(SequencedMap<String, Supplier<InputStream>> workbooks, OutputStream out) throws IOException {
            ZipOutputStream joined = start(List.copyOf(workbooks.keySet()), out);
            int number = 0;
            for (Supplier<InputStream> workbook : workbooks.values()) {
                startPart(joined, Boilerplate.sheetPart(++number));
                try (ZipInputStream parts = new ZipInputStream(workbook.get())) {
                    for (ZipEntry part = parts.getNextEntry(); part != null; part = parts.getNextEntry()) {
                        if (part.getName().equals(Boilerplate.sheetPart(1))) {
                            parts.transferTo(joined);
                        }
                    }
                }
            }
            joined.close();
        }

        @Override
        public void write(Row row) throws IOException {
            oneRow.setLength(0);
            xml.appendRow(oneRow, row, rows + 1);
            if (rows == MOST_ROWS) {
                throw new BadFile(
                        "a worksheet holds " + MOST_ROWS + " rows, and the output has more; give it a `split` "
                                + "with `max_records`, or write another format");
            }
            oneRow.writeTo(zip);
            oneRow.clear();
            rows++;
        }

        @Override
        public void finish() throws IOException {
            zip.write(Boilerplate.SHEET_END.getBytes(UTF_8));
            zip.close();
        }

        private void writeHeader() throws IOException {
            try {
                xml.appendHeader(oneRow);
            } catch (RecordFailure tooLong) {
                throw new BadFile("the name of a column is too long for a cell; rename it with `mapping`");
            }
            oneRow.writeTo(zip);
            rows++;
        }

        /** Writes all but the sheets. */
        private static ZipOutputStream start(List<String> sheets, OutputStream out) throws IOException {
            ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out));
            zip.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<String, String> part : Boilerplate.parts(sheets).entrySet()) {
                writePart(zip, part.getKey(), part.getValue());
            }
            return zip;
        }

        private static void writePart(ZipOutputStream zip, String name, String text) throws IOException {
            startPart(zip, name);
            zip.write(("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n" + text).getBytes(UTF_8));
        }

        private static void startPart(ZipOutputStream zip, String name) throws IOException {
            ZipEntry entry = new ZipEntry(name);
            entry.setTimeLocal(ENTRY_TIME);
            zip.putNextEntry(entry);
        }
    }
}
