package dev.clinker.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clinker.format.BadFile;
import dev.clinker.format.FormatWriter;
import dev.clinker.format.WriteContext;
import dev.clinker.record.ByteBuilder;
import dev.clinker.record.RecordFailure;
import dev.clinker.record.Row;
import dev.clinker.record.Schema;
import dev.clinker.record.StringValue;
import dev.clinker.record.Value;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes a workbook of one sheet, compressing each row as it comes. */
final class XlsxWriter implements FormatWriter {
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
        xml = new SheetXml(columns, plan.joins());
        zip = new ZipOutputStream(CloseShieldOutputStream.wrap(context.out()));
        zip.setLevel(Deflater.BEST_SPEED);
        for (Map.Entry<String, String> part : Boilerplate.parts(plan.sheet()).entrySet()) {
            startPart(part.getKey(), part.getValue());
        }
        startPart(Boilerplate.SHEET, Boilerplate.sheetStart(columns));
        if (context.header()) {
            writeHeader(columns);
        }
    }

    @Override
    public void write(Row row) throws IOException {
        oneRow.setLength(0);
        xml.appendRow(oneRow, row, rows + 1);
        if (rows == MOST_ROWS) {
            throw new BadFile("a worksheet holds " + MOST_ROWS + " rows, and the output has more; give it a `split` "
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

    private void writeHeader(Schema columns) throws IOException {
        try {
            write(Row.of(columns.names().stream().map(StringValue::of).toArray(Value[]::new)));
        } catch (RecordFailure tooLong) {
            throw new BadFile("the name of a column is too long for a cell; rename it with `mapping`");
        }
    }

    private void startPart(String name, String text) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(ENTRY_TIME);
        zip.putNextEntry(entry);
        zip.write(("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n" + text).getBytes(UTF_8));
    }
}
