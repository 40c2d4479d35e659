package dev.clinker.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The generated inputs of one size, the folder for outputs, and a DuckDB that works on both. An input is made when it
 * is first asked for, by its recipe in {@code src/bench/inputs}, and is kept for later runs.
 */
final class Data implements AutoCloseable {
    private static final Path RECIPES = Options.SOURCES.resolve("inputs");
    private static final Path OUTPUTS = Options.WORK.resolve("out");
    private static final int ORDERS_FOR_A_MESSAGE = 20;

    /** SQL names an input as {@code 'orders.csv'}, and an output as {@code 'out/sort.csv'}. */
    private static final Pattern FILE_IN_SQL = Pattern
            .compile("'(out/)?([a-z-]+\\.(?:csv|csv\\.gz|ndjson|parquet|txt|xml))'");

    private final Path inputs;
    private final int rows;
    private final Connection duckDb;

    Data(Path cache, int rows) throws IOException, SQLException {
        this.inputs = Files.createDirectories(cache.resolve("data-" + rows));
        this.rows = rows;
        Files.createDirectories(OUTPUTS);
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET VARIABLE rows = " + rows);
        execute(Files.readString(Options.SOURCES.resolve("macros.sql")));
    }

    Path input(String name) throws Exception {
        Path file = inputs.resolve(name);
        if (!Files.exists(file)) {
            // Made elsewhere and moved, so that an interrupted run leaves no half of a file.
            generate(name);
            Files.move(output(name), file);
        }
        return file;
    }

    Path output(String name) {
        return OUTPUTS.resolve(name);
    }

    private void generate(String name) throws Exception {
        switch (name) {
            case "messages.hl7", "orders.x12" -> Shell.run("python3", RECIPES.resolve("messages.py").toString(),
                    output(name).toString(), Integer.toString(Math.max(1, rows / ORDERS_FOR_A_MESSAGE)));
            case "orders.xlsx" -> new Fastexcel().write(Library.readCsv(input("orders-sheet.csv")), output(name));
            default -> execute(sql(RECIPES.resolve(name + ".sql")));
        }
    }

    /** The SQL in {@code script}, with the full path of each file that it names. The inputs among them are made. */
    String sql(Path script) throws Exception {
        StringBuilder sql = new StringBuilder();
        Matcher file = FILE_IN_SQL.matcher(Files.readString(script));
        while (file.find()) {
            Path path = file.group(1) == null ? input(file.group(2)) : output(file.group(2));
            file.appendReplacement(sql, Matcher.quoteReplacement("'" + path + "'"));
        }
        return file.appendTail(sql).toString();
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The one value that {@code sql} selects. */
    String query(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement(); ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getString(1);
        }
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}
