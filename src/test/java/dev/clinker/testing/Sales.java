package dev.clinker.testing;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;

/** A seeded random table, full of nulls and ties, as a CSV upload and as a table of an independent SQL engine. */
public final class Sales {

    public static final String HEADER = "id,shop,item,qty,price,gap";

    /** The source {@code sales}. */
    public static final String SOURCE = """
            - type: source
              name: sales
              config:
                type: csv
                schema:
                - {name: id, type: int}
                - {name: shop, type: nullable(int)}
                - {name: item, type: string}
                - {name: qty, type: nullable(int)}
                - {name: price, type: nullable(decimal), scale: 2}
                - {name: gap, type: int}
            """;

    private static final List<String> ITEMS = List.of("a", "A", "ab", "b", "10", "9", "é", "a b");

    private final Random random;
    private final List<Sale> rows = new ArrayList<>();

    /** One row. The ids count from 1 in input order. */
    public record Sale(int id, Integer shop, String item, Integer qty, BigDecimal price, int gap) {

        public List<Object> cells() {
            return Arrays.asList(id, shop, item, qty, price, gap);
        }
    }

    /** One sort order, as a YAML list and as what follows {@code ORDER BY}. */
    public record Order(String yaml, String sql) {}

    public Sales(long seed) {
        random = new Random(seed);
        int shops = 1 + random.nextInt(12);
        int count = random.nextInt(10) == 0 ? random.nextInt(3) : random.nextInt(400);
        for (int id = 1; id <= count; id++) {
            rows.add(new Sale(id, orNull(random.nextInt(shops)), pick(ITEMS), orNull(random.nextInt(-3, 9)),
                    orNull(BigDecimal.valueOf(random.nextInt(-20, 20) * 25L, 2)), random.nextInt(40)));
        }
    }

    public List<Sale> rows() {
        return rows;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public Order randomOrder() {
        List<String> columns = new ArrayList<>(List.of("shop", "item", "qty", "price"));
        Collections.shuffle(columns, random);
        List<String> yaml = new ArrayList<>();
        List<String> sql = new ArrayList<>();
        for (String column : columns.subList(0, 1 + random.nextInt(3))) {
            String order = pick(List.of("asc", "desc"));
            String nulls = pick(List.of("first", "last"));
            yaml.add("{field: %s, order: %s, null_order: %s}".formatted(column, order, nulls));
            sql.add("%s %s nulls %s".formatted(column, order, nulls));
        }
        return new Order(yaml.toString(), String.join(", ", sql));
    }

    /** Runs the pipeline on this table with roomy and with tiny memory, which must make no difference. */
    public Outcome run(String pipeline) {
        return Job.of(pipeline).input("sales", csvOf(rows)).runAtAnyMemory();
    }

    /** The result of a query over the table {@code sales}, as CSV. */
    public String query(String sql) throws SQLException {
        return query("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE", sql);
    }

    /** The same from DuckDB, which has more functions and takes longer to start. */
    public String queryDuckDb(String sql) throws SQLException {
        return query("jdbc:duckdb:;autoinstall_known_extensions=false;threads=1", sql);
    }

    private String query(String url, String sql) throws SQLException {
        try (Connection database = DriverManager.getConnection(url)) {
            load(database);
            ResultSet result = database.createStatement().executeQuery(sql);
            List<String> labels = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                labels.add(result.getMetaData().getColumnLabel(column));
            }
            StringBuilder text = new StringBuilder(line(labels));
            while (result.next()) {
                List<Object> cells = new ArrayList<>();
                for (String label : labels) {
                    cells.add(result.getObject(label));
                }
                text.append(line(cells));
            }
            return text.toString();
        }
    }

    public static String csvOf(List<Sale> sales) {
        return sales.stream().map(sale -> line(sale.cells())).collect(Collectors.joining("", HEADER + "\n", ""));
    }

    private void load(Connection database) throws SQLException {
        database.createStatement()
                .execute("create table sales(id int, shop int, item varchar, qty int, price decimal(9, 2), gap int)");
        PreparedStatement insert = database.prepareStatement("insert into sales values (?, ?, ?, ?, ?, ?)");
        for (Sale sale : rows) {
            List<Object> cells = sale.cells();
            for (int i = 0; i < cells.size(); i++) {
                insert.setObject(i + 1, cells.get(i));
            }
            insert.execute();
        }
    }

    private <T> T orNull(T value) {
        return random.nextInt(7) == 0 ? null : value;
    }

    private static String line(List<?> cells) {
        return cells.stream().map(cell -> Objects.toString(cell, "")).collect(Collectors.joining(",", "", "\n"));
    }
}
