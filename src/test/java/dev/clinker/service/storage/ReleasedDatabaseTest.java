package dev.clinker.service.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;

class ReleasedDatabaseTest {

    /** A copy of the open file is what a kill leaves. With no retention, H2 reuses space at once. */
    @Test
    void everySyncedCommitOutlivesACrash(@TempDir Path directory) throws IOException, SQLException {
        Path running = directory.resolve("running");
        Random random = new Random(1);
        try (Connection database = open(running); Statement sql = database.createStatement()) {
            sql.execute("create table jobs (id int primary key, text varchar)");
            sql.execute("create table progress as select 0 as bytes");
            for (int id = 1; id <= 150; id++) {
                for (int updates = random.nextInt(4); updates > 0; updates--) {
                    sql.execute("update progress set bytes = bytes + 1");
                }
                sql.execute("insert into jobs values (" + id + ", repeat('x', 300))");
                sql.execute("checkpoint sync");

                Path crashed = directory.resolve("crashed-" + id);
                Files.copy(Path.of(running + ".mv.db"), Path.of(crashed + ".mv.db"));

                assertThat(jobsIn(crashed)).isEqualTo(id);
            }
        }
    }

    private static int jobsIn(Path base) throws SQLException {
        try (Connection database = new ReleasedDatabase(base, new DataSourceProperties()).open();
                ResultSet count = database.createStatement().executeQuery("select count(*) from jobs")) {
            count.next();
            return count.getInt(1);
        }
    }

    private static Connection open(Path base) throws SQLException {
        String settings = ";WRITE_DELAY=0;RETENTION_TIME=0;MAX_COMPACT_TIME=0";
        return DriverManager.getConnection("jdbc:h2:file:" + base + settings);
    }
}
