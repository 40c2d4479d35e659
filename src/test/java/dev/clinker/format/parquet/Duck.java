package dev.clinker.format.parquet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB in memory, as the other side of every file. It downloads nothing. */
public final class Duck {
    private static final Connection CONNECTION = connect();

    private Duck() {}

    /** The query's result as a Parquet file. */
    public static byte[] write(String query, String options) {
        return withFile(new byte[0], (file, sql) -> {
            sql.execute("copy (" + query + ") to '" + file + "' (format parquet" + options + ")");
            return Files.readAllBytes(file);
        });
    }

    /** Each row of a query in which {@code FILE} stands for the bytes, with its values parted by bars. */
    public static List<String> read(byte[] parquet, String query) {
        return withFile(parquet, (file, sql) -> {
            List<String> rows = new ArrayList<>();
            try (ResultSet result = sql.executeQuery(query.replace("FILE", "'" + file + "'"))) {
                while (result.next()) {
                    List<String> values = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        values.add(result.getString(column));
                    }
                    rows.add(String.join("|", values));
                }
            }
            return rows;
        });
    }

    private interface Work<T> {
        T run(Path file, Statement sql) throws IOException, SQLException;
    }

    private static <T> T withFile(byte[] content, Work<T> work) {
        try (Statement sql = CONNECTION.createStatement()) {
            Path file = Files.write(Files.createTempFile("clinker", ".parquet"), content);
            try {
                return work.run(file, sql);
            } finally {
                Files.delete(file);
            }
        } catch (IOException | SQLException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    private static Connection connect() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", "1");
        try {
            return DriverManager.getConnection("jdbc:duckdb:", settings);
        } catch (SQLException unexpected) {
            throw new AssertionError(unexpected);
        }
    }
}
