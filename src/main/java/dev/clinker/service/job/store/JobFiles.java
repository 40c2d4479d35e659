package dev.clinker.service.job.store;

import dev.clinker.engine.job.OutputFile;
import dev.clinker.service.upload.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/** The files of jobs, a row each, since one job may have thousands. They are deleted with their job's row. */
@Component
public class JobFiles {
    private static final String INPUTS = "select part, file_name, bytes, stored from job_inputs where job_id = ?";
    private static final String OUTPUTS = """
            select name, path, media_type, records, bytes, sha256, stored from job_outputs where job_id = ?
            """;

    private static final RowMapper<Part> INPUT = (row, number) -> new Part(
            row.getString("part"), row.getString("file_name"), row.getLong("bytes"), row.getString("stored"));
    private static final RowMapper<StoredOutput> OUTPUT = (row, number) -> new StoredOutput(
            new OutputFile(row.getString("name"), row.getString("path"), row.getString("media_type")),
            row.getLong("records"), row.getLong("bytes"), row.getString("sha256"), row.getString("stored"));

    private final JdbcTemplate jdbc;

    JobFiles(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public void addInputs(String jobId, List<Part> parts) {
        List<Object[]> rows = new ArrayList<>();
        for (Part part : parts) {
            rows.add(new Object[]{jobId, rows.size(), part.name(), part.fileName(), part.size(), part.stored()});
        }
        jdbc.batchUpdate("""
                insert into job_inputs (job_id, ordinal, part, file_name, bytes, stored) values (?, ?, ?, ?, ?, ?)
                """, rows);
    }

    public void addOutputs(String jobId, List<StoredOutput> outputs) {
        List<Object[]> rows = new ArrayList<>();
        for (StoredOutput output : outputs) {
            OutputFile file = output.file();
            rows.add(new Object[]{jobId, rows.size(), Columns.text(file.name()), Columns.text(file.path()),
                    file.mediaType(), output.records(), output.bytes(), output.sha256(), output.stored()});
        }
        jdbc.batchUpdate("""
                insert into job_outputs (job_id, ordinal, name, path, media_type, records, bytes, sha256, stored)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?)
                """, rows);
    }

    /** In the order in which they were sent. Empty only if the job has been deleted. */
    public List<Part> inputs(String jobId) {
        return jdbc.query(INPUTS + " order by ordinal", INPUT, jobId);
    }

    public Optional<Part> pipeline(String jobId) {
        return jdbc.query(INPUTS + " and part = ?", INPUT, jobId, Part.PIPELINE).stream().findFirst();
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

    private Optional<StoredOutput> firstOutput(String jobId, String column, String value) {
        String query = OUTPUTS + "and " + column + " = ? order by ordinal limit 1";
        return jdbc.query(query, OUTPUT, jobId, Columns.text(value)).stream().findFirst();
    }
}
