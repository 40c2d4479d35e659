package dev.clinker.service.storage;

import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** All that differs between the embedded database and a database server. */
@Component
public class Database {
    private static final Duration LONGEST_WAIT_FOR_CONNECTION = Duration.ofSeconds(15);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private final DataSourceProperties settings;
    private final Optional<EmbeddedDatabase> embedded;
    private final HikariDataSource pool;

    /** @param workspace has made the data directory private and this server's alone */
    Database(DataSourceProperties settings, Environment environment, Workspace workspace) throws Exception {
        this.settings = settings;
        this.embedded = EmbeddedDatabase.at(settings.determineUrl());
        if (embedded.isPresent()) {
            embedded.get().prepare(workspace);
            pool = new HikariDataSource();
            pool.setDataSource(embedded.get());
            // SQLite has one writer at a time, and a wait for its lock would block a virtual thread's carrier.
            pool.setMaximumPoolSize(1);
            pool.setMaxLifetime(0);
        } else {
            pool = settings.initializeDataSourceBuilder().type(HikariDataSource.class).build();
            pool.setConnectionTimeout(LONGEST_WAIT_FOR_CONNECTION.toMillis());
            pool.addDataSourceProperty("socketTimeout", Long.toString(LONGEST_SILENCE.toSeconds()));
            Binder.get(environment).bind("spring.datasource.hikari", Bindable.ofInstance(pool));
        }
    }

    /** If so, there is no other server. */
    public boolean isEmbedded() {
        return embedded.isPresent();
    }

    /** Only beside the embedded database, until its jobs have been moved. */
    public Optional<ReleasedDatabase> released() {
        return embedded.map(file -> new ReleasedDatabase(file.baseName(), settings)).filter(ReleasedDatabase::exists);
    }

    /** Gives back the disk space of deleted rows and of SQLite's log. A server sees to that by itself. */
    public void shrink() {
        if (isEmbedded()) {
            new JdbcTemplate(pool).execute("pragma wal_checkpoint(truncate)");
        }
    }

    HikariDataSource pool() {
        return pool;
    }
}
