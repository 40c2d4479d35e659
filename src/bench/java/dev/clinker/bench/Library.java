package dev.clinker.bench;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A library for a format that DuckDB lacks. It only parses the orders into texts, or only writes texts that are already
 * in memory, while the job also checks every value and handles CSV on the other side.
 */
abstract class Library {
    static final List<String> COLUMNS = List.of("order_id", "customer_id", "order_date", "sku", "quantity",
            "unit_price", "discount_pct", "status", "region", "customer_name", "email", "note");

    abstract String name();

    /** Gives each order's cells to {@code orders}. An empty cell may be null. */
    abstract void read(Path file, Consumer<String[]> orders) throws Exception;

    abstract void write(List<String[]> orders, Path file) throws Exception;

    /** For a workload that turns this format into CSV. */
    Rival reading() {
        return new Rival() {
            @Override
            public String name() {
                return Library.this.name();
            }

            @Override
            public Trial prepare(Workload workload, Data data) throws Exception {
                return new Reading(data.input(workload.inputs().getFirst()));
            }
        };
    }

    /** For a workload that turns CSV into this format. */
    Rival writing() {
        return new Rival() {
            @Override
            public String name() {
                return Library.this.name();
            }

            @Override
            public Trial prepare(Workload workload, Data data) throws Exception {
                return new Writing(readCsv(data.input(workload.inputs().getFirst())), data.output(workload.name()));
            }
        };
    }

    static List<String[]> readCsv(Path file) throws IOException {
        CsvParserSettings settings = new CsvParserSettings();
        settings.setHeaderExtractionEnabled(true);
        settings.setNullValue("");
        settings.setEmptyValue("");
        return new CsvParser(settings).parseAll(Files.newBufferedReader(file));
    }

    private String fingerprint(Path file) throws Exception {
        Fingerprint fingerprint = new Fingerprint();
        read(file, fingerprint);
        return fingerprint.toString();
    }

    private final class Reading implements Rival.Trial {
        private final Path input;

        Reading(Path input) {
            this.input = input;
        }

        @Override
        public void run() throws Exception {
            read(input, order -> {});
        }

        @Override
        public void check(Path jobOutput) throws Exception {
            Fingerprint ours = new Fingerprint();
            readCsv(jobOutput).forEach(ours);
            Rival.requireSame(ours.toString(), fingerprint(input));
        }
    }

    private final class Writing implements Rival.Trial {
        private final List<String[]> orders;
        private final Path output;

        Writing(List<String[]> orders, Path output) {
            this.orders = orders;
            this.output = output;
        }

        @Override
        public void run() throws Exception {
            write(orders, output);
            Benchmark.sync(output);
        }

        @Override
        public void check(Path jobOutput) throws Exception {
            Rival.requireSame(fingerprint(jobOutput), fingerprint(output));
        }
    }

    /** A hash of all cells in order. Numbers and dates are spelled as a workbook keeps them. */
    private static final class Fingerprint implements Consumer<String[]> {
        private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d+");
        private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
        private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

        private long rows;
        private long hash;

        @Override
        public void accept(String[] order) {
            rows++;
            for (String cell : order) {
                hash = hash * 1_000_003 + (cell == null ? "" : respelled(cell)).hashCode();
            }
        }

        private static String respelled(String cell) {
            if (DATE.matcher(cell).matches()) {
                return Long.toString(ChronoUnit.DAYS.between(DAY_ZERO, LocalDate.parse(cell)));
            }
            return DECIMAL.matcher(cell).matches() ? new BigDecimal(cell).stripTrailingZeros().toPlainString() : cell;
        }

        @Override
        public String toString() {
            return rows + " rows that hash to " + hash;
        }
    }
}
