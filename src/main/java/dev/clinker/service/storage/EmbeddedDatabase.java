package dev.clinker.service.storage;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.Strings;
import org.h2.engine.ConnectionInfo;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.sqlite.JDBC;
import org.sqlite.SQLiteJDBCLoader;

/** The SQLite file of a lone server. Whichever one the settings name is opened in the same safe way. */
final class EmbeddedDatabase extends AbstractDataSource {
    private static final String SQLITE = "jdbc:sqlite:";
    private static final String H2 = "jdbc:h2:";
    private static final String EXTENSION = ".sqlite";
    private static final String LIBRARY_DIRECTORY = "org.sqlite.tmpdir";

    private static final List<String> PRAGMAS = List.of(
            // One connection has the file, so a second server is refused and no memory need be shared.
            "locking_mode = exclusive",
            // The file shrinks as rows go. This must come before the first write.
            "auto_vacuum = full",
            "journal_mode = wal",
            // A commit outlasts a power cut.
            "synchronous = full",
            "foreign_keys = on",
            "temp_store = memory");

    private final Path file;

    private EmbeddedDatabase(Path file) {
        this.file = file.toAbsolutePath();
    }

    /** Empty for a database server. An H2 URL, as version 0.1 took, stands for the file beside the one it names. */
    static Optional<EmbeddedDatabase> at(String url) {
        if (url.startsWith(H2)) {
            ConnectionInfo h2 = new ConnectionInfo(url, null, null, null);
            requireFile(h2.isPersistent() && !h2.isRemote());
            return Optional.of(new EmbeddedDatabase(Path.of(h2.getName() + EXTENSION)));
        }
        if (url.startsWith(SQLITE)) {
            String path = url.substring(SQLITE.length());
            requireFile(!path.isEmpty() && !path.startsWith(":") && !path.startsWith("file:") && !path.contains("?"));
            return Optional.of(new EmbeddedDatabase(Path.of(path)));
        }
        return Optional.empty();
    }

    /** Where version 0.1 would have kept this database, without H2's extension. */
    Path baseName() {
        return Path.of(Strings.CS.removeEnd(file.toString(), EXTENSION));
    }

    /** Loads SQLite's native code by way of the workspace, where a server that is killed leaves no copy for good. */
    void prepare(Workspace workspace) throws Exception {
        Directories.createPrivate(Objects.requireNonNull(file.getParent()));
        if (System.getProperty(LIBRARY_DIRECTORY) == null) {
            try (Workspace.Directory directory = workspace.borrow()) {
                System.setProperty(LIBRARY_DIRECTORY, directory.path().toString());
                SQLiteJDBCLoader.initialize();
            }
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = JDBC.createConnection(SQLITE + file, new Properties());
        try (Statement statement = connection.createStatement()) {
            for (String pragma : PRAGMAS) {
                statement.execute("pragma " + pragma);
            }
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }

    /** The file has no users. */
    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        return getConnection();
    }

    /** In seconds. The pool waits that long for its own threads when it closes. */
    @Override
    public int getLoginTimeout() {
        return 1;
    }

    private static void requireFile(boolean isFile) {
        if (!isFile) {
            throw new IllegalStateException("`spring.datasource.url` must name PostgreSQL, or a plain file with no"
                    + " options, as in `jdbc:sqlite:/var/lib/clinker/jobs.sqlite`; any other database could lose jobs");
        }
    }
}
