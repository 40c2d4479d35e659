package dev.clinker.service.job.store;

import dev.clinker.service.storage.PiecesChannel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The files that owners send once for many jobs, and their unfinished uploads, as rows. */
@Component
public class StoredFiles {
    private static final String OF_DIGEST = "select * from stored_files where owner = ? and sha256 = ?";
    private static final String FURTHEST_FIRST = " order by whole desc, received desc, folder desc";

    private static final RowMapper<StoredFile> FILE = (row, number) -> new StoredFile(row.getString("folder"),
            row.getString("owner"), row.getString("sha256"), JobColumns.longOrNull(row, "bytes"),
            row.getLong("received"),
            row.getBoolean("whole"), JobColumns.instant(row.getLong("used_at")));

    private final JdbcClient jdbc;

    /**
     * A file, or one upload of it.
     *
     * @param folder stands for the file among the {@link Folders}, and is held by the jobs that use it
     * @param bytes null while no request has said it
     * @param whole whether all has been received, and has that digest
     */
    public record StoredFile(String folder, String owner, String sha256, @Nullable Long bytes, long received,
            boolean whole, Instant usedAt) {}

    StoredFiles(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The whole file, or else the upload that has come furthest. */
    public Optional<StoredFile> find(String owner, String sha256) {
        return jdbc.sql(OF_DIGEST + FURTHEST_FIRST + " limit 1").params(owner, sha256).query(FILE).optional();
    }

    /** An upload that has come exactly this far. */
    public Optional<StoredFile> findUpload(String owner, String sha256, long received) {
        return jdbc.sql(OF_DIGEST + " and received = ? and not whole order by used_at desc limit 1")
                .params(owner, sha256, received)
                .query(FILE)
                .optional();
    }

    /** The whole file, which is thereby kept for another retention. */
    public Optional<StoredFile> use(String owner, String sha256) {
        return jdbc.sql("update stored_files set used_at = ? where owner = ? and sha256 = ? and whole returning *")
                .params(JobColumns.time(Instant.now()), owner, sha256)
                .query(FILE)
                .optional();
    }

    /** What {@link #find} gives for each digest, in their order. */
    public List<StoredFile> list(String owner, String afterDigest, int limit) {
        return jdbc.sql("select distinct sha256 from stored_files where owner = ? and sha256 > ? order by 1 limit ?")
                .params(owner, afterDigest, limit)
                .query((row, number) -> row.getString(1))
                .list()
                .stream()
                .flatMap(sha256 -> find(owner, sha256).stream())
                .toList();
    }

    /** The folders of the file and of its uploads. */
    public List<String> foldersOf(String owner, String sha256) {
        return jdbc.sql(OF_DIGEST).params(owner, sha256).query((row, number) -> row.getString("folder")).list();
    }

    /** Their folders. */
    public List<String> unusedSince(Instant time, int limit) {
        return jdbc.sql("select folder from stored_files where used_at < ? order by used_at limit ?")
                .params(JobColumns.time(time), limit)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** An upload of which nothing has been received. */
    public void insert(StoredFile file) {
        jdbc.sql("""
                insert into stored_files (folder, owner, sha256, received, whole, used_at) values (?, ?, ?, 0, false, ?)
                """).params(file.folder(), file.owner(), file.sha256(), JobColumns.time(file.usedAt())).update();
    }

    /**
     * Adds the piece that brings an upload to where {@code file} says. False if the upload has been deleted, or
     * another request has added to it.
     */
    public boolean append(StoredFile file, PiecesChannel.Piece piece) {
        int updated = jdbc.sql("""
                update stored_files set bytes = cast(? as bigint), received = ?, whole = ?, used_at = ?
                where folder = ? and received = ? and not whole
                """)
                .param(file.bytes())
                .params(file.received(), file.whole(), JobColumns.time(file.usedAt()), file.folder(), piece.start())
                .update();
        if (updated == 1) {
            jdbc.sql("insert into file_pieces (folder, file, start, bytes) values (?, ?, ?, ?)")
                    .params(piece.folder(), file.folder(), piece.start(), piece.bytes())
                    .update();
        }
        return updated == 1;
    }

    /** They outlast the file's row for as long as a job holds its folder. */
    public List<PiecesChannel.Piece> pieces(String folder) {
        return jdbc.sql("select folder, start, bytes from file_pieces where file = ? order by start")
                .param(folder)
                .query((row, number) -> new PiecesChannel.Piece(row.getString(1), row.getLong(2), row.getLong(3)))
                .list();
    }

    /** False if it was gone already. */
    public boolean delete(String folder) {
        return jdbc.sql("delete from stored_files where folder = ?").param(folder).update() == 1;
    }
}
