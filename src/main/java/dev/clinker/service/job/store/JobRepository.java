package dev.clinker.service.job.store;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Adds, finds and removes jobs. {@link JobTransitions} changes them. */
@Component
public class JobRepository {
    private static final RowMapper<Job> JOB = (row, number) -> JobColumns.job(row);
    /** About what a row takes with its index entries, apart from its JSON. */
    private static final long BYTES_OF_A_JOB = 2048;
    private static final long BYTES_OF_A_LABEL_OR_READING = 256;

    private final JdbcClient jdbc;

    JobRepository(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A job, and the fingerprint of the request that made it. */
    public record Keyed(Job job, String fingerprint) {}

    /** What a new job's rows count for towards its owner's limit. Those of its parts count with their files. */
    public static long bytesOf(List<DeclaredOutput> outputs, Provenance provenance) {
        return BYTES_OF_A_JOB + JobColumns.bytes(JobColumns.json(outputs))
                + JobColumns.bytes(JobColumns.json(provenance))
                + BYTES_OF_A_LABEL_OR_READING * (provenance.labels().size() + provenance.inputCount());
    }

    /** False if the owner already has a job under this idempotency key. */
    public boolean insert(Job job, @Nullable Idempotency idempotency) {
        boolean inserted = jdbc.sql("""
                insert into jobs (id, owner, pipeline, status, created_at, idempotency_key, fingerprint,
                    declared_outputs, provenance, report)
                values (:id, :owner, :pipeline, :status, :created, :key, :fingerprint, :outputs, :provenance, :report)
                on conflict do nothing
                """)
                .param("id", job.id())
                .param("owner", job.owner())
                .param("pipeline", JobColumns.text(job.pipeline()))
                .param("status", job.status().name())
                .param("created", JobColumns.time(job.createdAt()))
                .param("key", idempotency == null ? null : idempotency.key())
                .param("fingerprint", idempotency == null ? null : idempotency.fingerprint())
                .param("outputs", JobColumns.json(job.outputs()))
                .param("provenance", JobColumns.json(job.provenance()))
                .param("report", JobColumns.json(job.result()))
                .update() == 1;
        if (inserted) {
            job.provenance().labels().forEach((name, value) -> jdbc
                    .sql("insert into job_labels (job_id, name, value) values (?, ?, ?)")
                    .params(job.id(), name, value)
                    .update());
        }
        return inserted;
    }

    public Optional<Job> find(String id) {
        return jdbc.sql(JobColumns.SELECT + "where id = ?").param(JobColumns.text(id)).query(JOB).optional();
    }

    public Optional<Keyed> findByKey(String owner, String idempotencyKey) {
        return jdbc.sql("select * from jobs where owner = ? and idempotency_key = ?")
                .params(owner, idempotencyKey)
                .query((row, number) -> new Keyed(JobColumns.job(row), row.getString("fingerprint")))
                .optional();
    }

    /** Whether the job is queued or running. It reads no more of the row than that. */
    public boolean isActive(String id) {
        return jdbc.sql("select status from jobs where id = ?")
                .param(id)
                .query((row, number) -> !JobStatus.valueOf(row.getString(1)).hasEnded())
                .optional()
                .orElse(false);
    }

    /**
     * Where the jobs stand in the list, newest first. Each status is read from an index that has it in that order, so
     * the cost follows the limit alone, or else the number of jobs that have a label.
     *
     * @param owner null for everyone's jobs
     */
    public List<JobQuery.Position> list(@Nullable String owner, JobQuery query) {
        Map<String, Object> values = new HashMap<>(Map.of("limit", query.limit()));
        StringBuilder conditions = new StringBuilder();
        if (owner != null) {
            conditions.append(" and owner = :owner");
            values.put("owner", owner);
        }
        if (query.pipeline() != null) {
            conditions.append(" and pipeline = :pipeline");
            values.put("pipeline", JobColumns.text(query.pipeline()));
        }
        query.labels().forEach((name, value) -> {
            int number = values.size();
            conditions.append(" and id in (select job_id from job_labels where name = :name%d and value = :value%<d)"
                    .formatted(number));
            values.put("name" + number, name);
            values.put("value" + number, value);
        });
        if (query.after() != null) {
            conditions.append(" and (created_at, id) < (:created, :id)");
            values.put("created", JobColumns.time(query.after().createdAt()));
            values.put("id", query.after().id());
        }
        String newest = " order by created_at desc, id desc limit :limit";
        String merge = Stream.of(JobStatus.values())
                .filter(query::admits)
                .map(status -> "select * from (select created_at, id from jobs where status = '%s'%s%s) as page"
                        .formatted(status.name(), conditions, newest))
                .collect(Collectors.joining(" union all "));
        return jdbc.sql(merge + newest)
                .params(values)
                .query((row, number) -> new JobQuery.Position(JobColumns.instant(row.getLong(1)), row.getString(2)))
                .list();
    }

    /** Their ids. */
    public List<String> endedBefore(Instant time, int limit) {
        return jdbc.sql("select id from jobs where finished_at < ? order by finished_at limit ?")
                .params(JobColumns.time(time), limit)
                .query((row, number) -> row.getString(1))
                .list();
    }

    public long count(JobStatus status) {
        return jdbc.sql("select count(*) from jobs where status = ?").param(status.name()).query(Long.class).single();
    }

    public long countQueued(String owner) {
        return jdbc.sql("select count(*) from jobs where status = 'QUEUED' and owner = ?")
                .param(owner)
                .query(Long.class)
                .single();
    }

    /** Holds back, until this transaction ends, every other that calls it for this owner, on any server. */
    public void lockOwner(String owner) {
        jdbc.sql("update owners set last_start_at = last_start_at where owner = ?").param(owner).update();
    }

    /** Gives the folders that the job held, in order of name: its own, if it has made them, and those it shared. */
    public List<String> delete(String id) {
        List<String> shared = jdbc.sql("select distinct folder from job_inputs where job_id = ? and folder is not null")
                .param(id)
                .query((row, number) -> row.getString(1))
                .list();
        return jdbc.sql("delete from jobs where id = ? returning attempt_id")
                .param(id)
                .query((row, number) -> Stream.concat(Stream.of(id, row.getString(1)), shared.stream())
                        .filter(Objects::nonNull)
                        .sorted()
                        .toList())
                .optional()
                .orElse(List.of());
    }

    /**
     * What makes a repeated request known.
     *
     * @param key the client's, unique among its owner's jobs
     * @param fingerprint of what the request asked for
     */
    public record Idempotency(String key, String fingerprint) {}

    /** Which jobs to list. A null component sets no condition. */
    public record JobQuery(@Nullable JobStatus status, @Nullable String pipeline, Map<String, String> labels,
            @Nullable Position after, int limit) {

        public boolean admits(JobStatus candidate) {
            return status == null || status == candidate;
        }

        /** A place in the list that holds still while jobs come and go. */
        public record Position(Instant createdAt, String id) {}
    }
}
