package dev.clinker.bench;

import java.nio.file.Path;
import java.sql.SQLException;

/**
 * Runs a workload's SQL in DuckDB with its default settings, and syncs the output as a job does.
 *
 * @param extension of the file that the SQL writes under {@code out/}, which is named after the workload
 * @param ordered whether the SQL promises an order
 */
record DuckDb(String extension, boolean ordered) implements Rival {

    @Override
    public String name() {
        return "DuckDB";
    }

    @Override
    public Trial prepare(Workload workload, Data data) throws Exception {
        String sql = data.sql(workload.file(".sql"));
        Path written = data.output(workload.name() + "." + extension);
        return new Trial() {
            @Override
            public void run() throws Exception {
                data.execute(sql);
                Benchmark.sync(written);
            }

            @Override
            public void check(Path jobOutput) throws SQLException {
                Rival.requireSame(data.query(fingerprint(jobOutput)), data.query(fingerprint(written)));
            }
        };
    }

    /** SQL that hashes the names and values of every row, and its place if that is promised. */
    String fingerprint(Path file) {
        String rows = switch (extension) {
            case "csv" -> "read_csv('%s', header = true, all_varchar = true, delim = ',', quote = '\"', escape = '\"')";
            case "ndjson" -> "read_json('%s', format = 'newline_delimited')";
            // As text, since a decimal's precision would change its JSON.
            default -> "(SELECT columns(*)::VARCHAR FROM read_parquet('%s'))";
        };
        return """
                SELECT count(*) || ' rows that hash to ' || sum(hash(place, line))
                FROM (SELECT %s AS place, to_json(t) AS line FROM %s t)
                """.formatted(ordered ? "row_number() OVER ()" : "0", rows.formatted(file));
    }
}
