package dev.clinker.bench;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** Workbooks, with fastexcel. Numbers and dates are written as such, under a header row. */
final class Fastexcel extends Library {
    private static final int ROWS_BETWEEN_FLUSHES = 1000;

    @Override
    String name() {
        return "fastexcel";
    }

    @Override
    void read(Path file, Consumer<String[]> orders) throws IOException {
        try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile());
                Stream<Row> rows = workbook.getFirstSheet().openStream()) {
            rows.skip(1).map(Fastexcel::cells).forEach(orders);
        }
    }

    private static String[] cells(Row row) {
        String[] cells = new String[COLUMNS.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = row.getCellRawValue(i).orElse("");
        }
        return cells;
    }

    @Override
    void write(List<String[]> orders, Path file) throws IOException {
        try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
                Workbook workbook = new Workbook(bytes, "benchmark", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Sheet1");
            for (int column = 0; column < COLUMNS.size(); column++) {
                sheet.value(0, column, COLUMNS.get(column));
            }
            for (int row = 1; row <= orders.size(); row++) {
                writeRow(sheet, row, orders.get(row - 1));
                if (row % ROWS_BETWEEN_FLUSHES == 0) {
                    sheet.flush();
                }
            }
        }
    }

    private static void writeRow(Worksheet sheet, int row, String[] order) {
        for (int column = 0; column < order.length; column++) {
            String cell = order[column];
            switch (COLUMNS.get(column)) {
                case "order_id", "customer_id", "quantity", "unit_price", "discount_pct" ->
                    sheet.value(row, column, new BigDecimal(cell));
                case "order_date" -> {
                    sheet.value(row, column, LocalDate.parse(cell));
                    sheet.style(row, column).format("yyyy-mm-dd").set();
                }
                default -> sheet.value(row, column, cell);
            }
        }
    }
}
