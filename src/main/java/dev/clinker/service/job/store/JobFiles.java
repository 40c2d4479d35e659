package dev.clinker.service.job.store;

import dev.clinker.engine.job.OutputFile;
import dev.clinker.format.ControlNumbersUsed;
import dev.clinker.service.upload.Part;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/** The files of jobs, a row each, since one job may have thousands. They are deleted with their job's row. */
@Component
public class JobFiles {
    private static final String INPUTS = "select * from job_inputs where job_id = ?";
    private static final int ROWS_AT_ONCE = 1000;
    private static final String OUTPUTS = """
            select name, path, media_type, records, bytes, sha256, stored, control from job_outputs where job_id = ?
            """;

    private static final RowMapper<Part> INPUT = (row, number) -> part(row);
    private static final RowMapper<StoredOutput> OUTPUT = (row, number) -> new StoredOutput(
            new OutputFile(row.getString("name"), row.getString("path"), row.getString("media_type")),
            row.getLong("records"), row.getLong("bytes"), row.getString("sha256"), row.getString("stored"),
            control(row.getString("control")));

    private final JdbcTemplate jdbc;

    JobFiles(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public void addInputs(String jobId, List<Part> parts) {
        List<Object[]> rows = new ArrayList<>();
        for (Part part : parts) {
            Object[] common = {jobId, rows.size(), part.name(), part.fileName(), part.size(), part.sha256()};
            rows.add(ArrayUtils.addAll(common, columnsOf(part.location())));
        }
        jdbc.batchUpdate("""
                insert into job_inputs
                    (job_id, ordinal, part, file_name, bytes, sha256, folder, stored, from_job, store, store_key, pin)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                """, rows);
    }

    /** Replaces those that the job has. */
    public void setReadings(String jobId, List<SourceInput> readings) {
        jdbc.update("delete from job_readings where job_id = ?", jobId);
        for (int first = 0; first < readings.size(); first += ROWS_AT_ONCE) {
            List<Object[]> rows = new ArrayList<>();
            for (SourceInput reading : readings.subList(first, Math.min(readings.size(), first + ROWS_AT_ONCE))) {
                String source = reading.source() == null ? null : JobColumns.text(reading.source());
                rows.add(new Object[]{jobId, first + rows.size(), reading.input(), source, reading.records()});
            }
            jdbc.batchUpdate("""
                    insert into job_readings (job_id, ordinal, input, source, records)
                    values (?, ?, ?, ?, cast(? as bigint))
                    """, rows);
        }
    }

    public void addOutputs(String jobId, List<StoredOutput> outputs) {
        List<Object[]> rows = new ArrayList<>();
        for (StoredOutput output : outputs) {
            OutputFile file = output.file();
            rows.add(new Object[]{jobId, rows.size(), JobColumns.text(file.name()), JobColumns.text(file.path()),
                    file.mediaType(), output.records(), output.bytes(), output.sha256(), output.stored(),
                    output.control() == null ? null : JobColumns.json(output.control())});
        }
        jdbc.batchUpdate("""
                insert into job_outputs
                    (job_id, ordinal, name, path, media_type, records, bytes, sha256, stored, control)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                """, rows);
    }

    /** In the order in which they were sent. Empty only if the job has been deleted. */
    public List<Part> inputs(String jobId) {
        return jdbc.query(INPUTS + " order by ordinal", INPUT, jobId);
    }

    public Optional<Part> pipeline(String jobId) {
        return jdbc.query(INPUTS + " and part = ?", INPUT, jobId, Part.PIPELINE).stream().findFirst();
    }

    /** @param place among the job's parts, from 0 */
    public Optional<Part> input(String jobId, int place) {
        return jdbc.query(INPUTS + " and ordinal = ?", INPUT, jobId, place).stream().findFirst();
    }

    /** @param first from 0 */
    public List<SourceInput> readings(String jobId, int first, int count) {
        return jdbc.query("""
                select i.*, r.source, r.records
                from job_readings r join job_inputs i on i.job_id = r.job_id and i.ordinal = r.input
                where r.job_id = ? and r.ordinal >= ? order by r.ordinal limit ?
                """, (row, number) -> new SourceInput(row.getInt("ordinal"), part(row), row.getString("source"),
                JobColumns.longOrNull(row, "records")), jobId, first, count);
    }

    /** The places of the parts that these sources read, and no other source does. */
    public Set<Integer> readOnlyBy(String jobId, Set<String> sources) {
        Map<Integer, Boolean> only = new HashMap<>();
        jdbc.query("select input, source from job_readings where job_id = ? and source is not null", row -> {
            only.merge(row.getInt(1), sources.contains(row.getString(2)), Boolean::logicalAnd);
        }, jobId);
        only.values().removeIf(isOnly -> !isOnly);
        return only.keySet();
    }

    /** All the files of one output. */
    public List<StoredOutput> outputsNamed(String jobId, String name) {
        return jdbc.query(OUTPUTS + "and name = ? order by ordinal", OUTPUT, jobId, JobColumns.text(name));
    }

    /** @param first from 0 */
    public List<StoredOutput> outputs(String jobId, int first, int count) {
        return jdbc.query(OUTPUTS + "and ordinal >= ? order by ordinal limit ?", OUTPUT, jobId, first, count);
    }

    public Optional<StoredOutput> outputNamed(String jobId, String name) {
        return firstOutput(jobId, "name", name);
    }

    public Optional<StoredOutput> outputAt(String jobId, String path) {
        return firstOutput(jobId, "path", path);
    }

    private static @Nullable Object[] columnsOf(Part.Location location) {
        return switch (location) {
            case Part.Uploaded(String stored) -> new Object[]{null, stored, null, null, null, null};
            case Part.InStoredFile(String folder) -> new Object[]{folder, null, null, null, null, null};
            case Part.InResults in -> new Object[]{in.folder(), in.stored(), in.job(), null, null, null};
            case Part.InStore in -> new Object[]{null, null, null, in.store(), in.key(), in.pin()};
        };
    }

    private static Part part(ResultSet row) throws SQLException {
        return new Part(row.getString("part"), row.getString("file_name"), row.getLong("bytes"),
                row.getString("sha256"), location(row));
    }

    private static Part.Location location(ResultSet row) throws SQLException {
        if (row.getString("store") != null) {
            return new Part.InStore(row.getString("store"), row.getString("store_key"), row.getString("pin"));
        }
        if (row.getString("from_job") != null) {
            return new Part.InResults(row.getString("from_job"), row.getString("folder"), row.getString("stored"));
        }
        return row.getString("folder") != null
                ? new Part.InStoredFile(row.getString("folder"))
                : new Part.Uploaded(row.getString("stored"));
    }

    private static @Nullable ControlNumbersUsed control(@Nullable String json) {
        return json == null ? null : JobColumns.JSON.readValue(json, ControlNumbersUsed.class);
    }

    private Optional<StoredOutput> firstOutput(String jobId, String column, String value) {
        String query = OUTPUTS + "and " + column + " = ? order by ordinal limit 1";
        return jdbc.query(query, OUTPUT, jobId, JobColumns.text(value)).stream().findFirst();
    }
}
