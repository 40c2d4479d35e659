package dev.clinker.service.job.store;

import dev.clinker.service.storage.Database;
import dev.clinker.service.storage.ReleasedDatabase;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * The migration that moves the jobs of version 0.1 to today's tables, one at a time: from its H2 file, or from its
 * tables in PostgreSQL. No pipeline is compiled, and no stored file is touched.
 */
@Component
class ReleasedJobs implements JavaMigration, FlywayMigrationStrategy {
    private static final String VERSION = "0.1.0";
    private static final int LONGEST_PIPELINE_NAME = 255;
    /** For what was being written: a replica of version 0.1 may still be at it. */
    private static final Duration GRACE = Duration.ofDays(1);

    private final Database database;
    private Optional<ReleasedDatabase> copied = Optional.empty();

    ReleasedJobs(Database database) {
        this.database = database;
    }

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion("3");
    }

    @Override
    public String getDescription() {
        return "copy released jobs";
    }

    @Override
    public Integer getChecksum() {
        return 0;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    /** The H2 file goes only once its copy has been committed. */
    @Override
    public void migrate(Flyway flyway) {
        flyway.migrate();
        copied.ifPresent(released -> Uncheck.run(released::delete));
    }

    @Override
    public void migrate(Context context) throws SQLException {
        JdbcTemplate target = on(context.getConnection());
        Optional<ReleasedDatabase> released = database.released();
        if (!database.isEmbedded()) {
            copy(target, "released_", target);
        } else if (released.isPresent()) {
            try (Connection h2 = released.get().open()) {
                copy(on(h2), "", target);
            }
            copied = released;
        }
    }

    /** @param prefix of the names of the source's tables */
    private static void copy(JdbcTemplate source, String prefix, JdbcTemplate target) {
        source.query("select id, is_stored from " + prefix + "installation", row -> {
            target.update("update installation set id = ?, is_stored = ?", row.getString(1), row.getBoolean(2));
        });
        source.query("select folder from " + prefix + "incoming_folders", row -> {
            addFolder(target, row.getString(1), "", 0, "WRITING");
        });
        String next = "select * from " + prefix + "jobs where id > ? order by id limit 1";
        for (List<String> last = List.of(""); !last.isEmpty();) {
            last = source.query(next, (row, number) -> copyJob(row, target), last.getFirst());
        }
        target.update("insert into owners (owner, stored_bytes) select owner, sum(bytes) from folders group by owner");
    }

    /** Gives its id. A job that was running goes back to the queue. */
    private static String copyJob(ResultSet row, JdbcTemplate target) throws SQLException {
        String id = row.getString("id");
        String owner = row.getString("owner");
        String attemptId = row.getString("attempt_id");
        JobStatus status = JobStatus.valueOf(row.getString("status"));
        boolean ended = status.hasEnded();
        List<Part> inputs = JobColumns.JSON.readTree(row.getString("uploads")).valueStream()
                .map(upload -> new Part(upload.path("name").asString(), upload.path("fileName").asString(),
                        upload.path("size").asLong(), null, new Part.Uploaded(upload.path("stored").asString())))
                .toList();
        List<SourceInput> readings = readings(inputs);
        ObjectNode report = (ObjectNode) JobColumns.JSON.readTree(row.getString("result"));
        List<StoredOutput> outputs = JobColumns.JSON.readerForListOf(StoredOutput.class)
                .readValue(report.remove("outputs"));
        JobResult result = JobColumns.JSON.treeToValue(report.put("outputCount", outputs.size()), JobResult.class);

        target.update("""
                insert into jobs (id, owner, pipeline, status, created_at, started_at, finished_at, attempts,
                    attempt_id, idempotency_key, fingerprint, declared_outputs, provenance, report)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                """,
                id, owner, StringUtils.left(row.getString("pipeline"), LONGEST_PIPELINE_NAME),
                (ended ? status : JobStatus.QUEUED).name(), time(row, "created_at"),
                ended ? time(row, "started_at") : null, time(row, "finished_at"), row.getInt("attempts"),
                ended ? attemptId : null, row.getString("idempotency_key"), row.getString("fingerprint"),
                row.getString("outputs"),
                JobColumns.json(new Provenance(null, VERSION, Map.of(), null, Map.of(), readings.size())),
                JobColumns.json(result));
        JobFiles files = new JobFiles(target);
        files.addInputs(id, inputs);
        files.setReadings(id, readings);
        files.addOutputs(id, outputs);

        addFolder(target, id, owner, Folders.bytesOf(inputs.stream().mapToLong(Part::size)), "KEPT");
        if (attemptId != null) {
            long bytes = Folders.bytesOf(outputs.stream().mapToLong(StoredOutput::bytes)) + result.rejectBytes();
            addFolder(target, attemptId, owner, bytes, ended ? "KEPT" : "WRITING");
        }
        return id;
    }

    /** Without the plan, only a part that is named after its source tells who read it. */
    private static List<SourceInput> readings(List<Part> inputs) {
        List<SourceInput> readings = new ArrayList<>();
        for (int place = 0; place < inputs.size(); place++) {
            Part part = inputs.get(place);
            if (!Parts.isText(part.name())) {
                readings.add(new SourceInput(place, part, part.name().equals(Part.FILES) ? null : part.name(), null));
            }
        }
        return readings;
    }

    private static void addFolder(JdbcTemplate target, String name, String owner, long bytes, String state) {
        target.update("insert into folders (name, owner, bytes, state, due_at) values (?, ?, ?, ?, ?)",
                name, owner, bytes, state, JobColumns.time(Instant.now().plus(GRACE)));
    }

    private static @Nullable Long time(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : JobColumns.time(time.toInstant());
    }

    private static JdbcTemplate on(Connection connection) {
        return new JdbcTemplate(new SingleConnectionDataSource(connection, true));
    }
}
