package dev.clinker.service.job.store;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** A job's values to and from the columns of {@code jobs}. */
final class JobColumns {
    static final String SELECT = """
            select id, owner, pipeline, status, created_at, started_at, finished_at, attempt_id,
                declared_outputs, provenance, report
            from jobs
            """;

    /** Not the web's mapper, which an operator can configure. */
    static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private JobColumns() {}

    static Job job(ResultSet row) throws SQLException {
        return new Job(
                row.getString("id"),
                row.getString("owner"),
                row.getString("pipeline"),
                JobStatus.valueOf(row.getString("status")),
                Objects.requireNonNull(instant(row, "created_at")),
                instant(row, "started_at"),
                instant(row, "finished_at"),
                row.getString("attempt_id"),
                JSON.readerForListOf(DeclaredOutput.class).readValue(row.getString("declared_outputs")),
                JSON.readValue(row.getString("provenance"), Provenance.class),
                JSON.readValue(row.getString("report"), JobResult.class));
    }

    static String json(Object value) {
        return JSON.writeValueAsString(value);
    }

    static long bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    /** Microseconds since 1970. */
    static long time(Instant instant) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, instant);
    }

    static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    /** PostgreSQL's text cannot hold a NUL. */
    static String text(String label) {
        return label.replace('\0', '\uFFFD');
    }

    static @Nullable Long longOrNull(ResultSet row, String column) throws SQLException {
        long number = row.getLong(column);
        return row.wasNull() ? null : number;
    }

    private static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        Long micros = longOrNull(row, column);
        return micros == null ? null : instant(micros);
    }
}
