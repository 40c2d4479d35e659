package dev.clinker.bench;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline of {@code src/bench/workloads}, whose output is named {@code result}.
 *
 * @param inputs among the generated files
 */
record Workload(String name, List<String> inputs, @Nullable Rival rival) {
    private static final List<String> ORDERS = List.of("orders.csv");
    private static final Rival CSV_IN_ORDER = new DuckDb("csv", true);
    private static final Rival CSV_IN_ANY_ORDER = new DuckDb("csv", false);

    static final List<Workload> ALL = List.of(
            new Workload("copy", ORDERS, CSV_IN_ORDER),
            new Workload("convert", ORDERS, new DuckDb("ndjson", true)),
            new Workload("transform", ORDERS, CSV_IN_ORDER),
            new Workload("ndjson-to-csv", List.of("orders.ndjson"), CSV_IN_ORDER),
            new Workload("semicolon", List.of("orders-semicolon.csv"), CSV_IN_ORDER),
            new Workload("rejects", List.of("orders-damaged.csv"), CSV_IN_ORDER),
            new Workload("regex", ORDERS, CSV_IN_ORDER),
            new Workload("sort", ORDERS, CSV_IN_ORDER),
            new Workload("join", List.of("orders.csv", "customers.csv"), CSV_IN_ANY_ORDER),
            new Workload("self-join", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("star-join", List.of("orders.csv", "customers.csv", "products.csv", "regions.csv"),
                    CSV_IN_ANY_ORDER),
            new Workload("range-join", List.of("orders.csv", "bands.csv"), CSV_IN_ANY_ORDER),
            new Workload("as-of-join", List.of("orders.csv", "rates.csv"), CSV_IN_ANY_ORDER),
            new Workload("reconcile", List.of("bank.csv", "ledger.csv"), null),
            new Workload("reconcile-skewed", List.of("bank-skewed.csv", "ledger-skewed.csv"), null),
            new Workload("aggregate", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("count-distinct", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("median", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("aggregate-wide", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("window", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("rolling-sum", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("distinct", ORDERS, CSV_IN_ANY_ORDER),
            new Workload("ndjson-totals", List.of("orders.ndjson"), CSV_IN_ANY_ORDER),
            new Workload("gzip-totals", List.of("orders.csv.gz"), CSV_IN_ANY_ORDER),
            new Workload("parquet-totals", List.of("orders.parquet"), CSV_IN_ANY_ORDER),
            new Workload("parquet-to-csv", List.of("orders.parquet"), CSV_IN_ORDER),
            new Workload("csv-to-parquet", ORDERS, new DuckDb("parquet", true)),
            new Workload("xml-to-csv", List.of("orders.xml"), new Aalto().reading()),
            new Workload("csv-to-xml", ORDERS, new Aalto().writing()),
            new Workload("fixed-to-csv", List.of("orders.txt"), new Univocity().reading()),
            new Workload("csv-to-fixed", ORDERS, new Univocity().writing()),
            new Workload("xlsx-to-csv", List.of("orders.xlsx"), new Fastexcel().reading()),
            new Workload("csv-to-xlsx", List.of("orders-sheet.csv"), new Fastexcel().writing()),
            new Workload("hl7-to-json", List.of("messages.hl7"), new Hapi()),
            new Workload("hl7-mask", List.of("messages.hl7"), new Hapi().encoding()),
            new Workload("csv-to-x12", List.of("invoice-lines.csv"), new StaediWriting()),
            new Workload("x12-to-json", List.of("orders.x12"), new Staedi()));

    static Workload named(String name) {
        return ALL.stream()
                .filter(workload -> workload.name.equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("no workload is named " + name));
    }

    Path file(String extension) {
        return Options.SOURCES.resolve("workloads").resolve(name + extension);
    }
}
