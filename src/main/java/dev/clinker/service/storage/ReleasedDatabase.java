package dev.clinker.service.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.h2.mvstore.MVStore;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

/** The H2 file in which version 0.1 kept a lone server's jobs. */
public final class ReleasedDatabase {
    private final Path file;
    private final DataSourceProperties settings;
    private final String url;

    ReleasedDatabase(Path baseName, DataSourceProperties settings) {
        String given = String.valueOf(settings.getUrl());
        this.file = Path.of(baseName + ".mv.db");
        this.settings = settings;
        this.url = given.startsWith("jdbc:h2:") ? given : "jdbc:h2:file:" + baseName + ";TRACE_LEVEL_FILE=0";
    }

    boolean exists() {
        return Files.exists(file);
    }

    /**
     * After a crash, H2 follows a chain of writes from its file's header. Once it has reused the space of one of them,
     * that chain ends early, and it silently starts from an older commit. So this first opens the file in recovery
     * mode, which reads all of it and leaves a true header.
     */
    public Connection open() throws SQLException {
        new MVStore.Builder().fileName(file.toString()).recoveryMode().autoCommitDisabled().open().close();
        return new SimpleDriverDataSource(new org.h2.Driver(), url,
                Objects.requireNonNullElse(settings.getUsername(), ""),
                Objects.requireNonNullElse(settings.getPassword(), "")).getConnection();
    }

    public void delete() throws IOException {
        Files.delete(file);
    }
}
