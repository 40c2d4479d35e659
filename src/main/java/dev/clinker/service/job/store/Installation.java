package dev.clinker.service.job.store;

import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Ties the database to one file store, by an id that both hold, and refuses to start with any other. A replica with a
 * store of its own would lose the jobs of the others; with a new database, nothing would ever delete the old files.
 */
@Component
class Installation {

    private static final String FOLDER = "installation";
    private static final String FILE = "id";

    private final JdbcClient jdbc;
    private final FileStore store;
    private final Workspace workspace;

    private record Row(String id, boolean stored) {}

    Installation(JdbcClient jdbc, TransactionTemplate transactions, FileStore store, Workspace workspace) {
        this.jdbc = jdbc;
        this.store = store;
        this.workspace = workspace;
        // Durable before the store has it, so that a crash in between leaves nothing to refuse.
        jdbc.sql("update installation set id = ? where id is null").param(UUID.randomUUID().toString()).update();

        transactions.executeWithoutResult(transaction -> Uncheck.run(this::pair));
    }

    /** The update holds back other servers that are starting, until this transaction ends. */
    private Row lockRow() {
        return jdbc.sql("update installation set id = id returning id, is_stored")
                .query((row, number) -> new Row(row.getString(1), row.getBoolean(2)))
                .single();
    }

    private void pair() throws IOException {
        Row row = lockRow();
        String found = idInStore();
        if (found.isEmpty() && row.stored()) {
            throw new IllegalStateException("this database's jobs have their files in another store; servers that"
                    + " share a database must share one `clinker.storage.s3.bucket` and `prefix`");
        }
        if (found.isEmpty()) {
            try (Workspace.Directory directory = workspace.borrow()) {
                Files.writeString(directory.path().resolve(FILE), row.id());
                store.moveIn(directory.path(), FOLDER);
            }
        } else if (!found.equals(row.id())) {
            throw new IllegalStateException("the file store belongs to another database; point `spring.datasource.url`"
                    + " at that one, or choose another `clinker.storage.s3.prefix` or `clinker.data-dir`");
        }
        jdbc.sql("update installation set is_stored = true").update();
    }

    /** Empty if there is none, or the power went while it was being written. */
    private String idInStore() throws IOException {
        try (InputStream id = Channels.newInputStream(store.open(FOLDER, FILE))) {
            return new String(id.readAllBytes(), StandardCharsets.UTF_8);
        } catch (NoSuchFileException absent) {
            return "";
        }
    }
}
