package dev.clinker.service.job.store;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Every way in which a job changes. Each says whether it took place: an attempt that is told no has lost its job, to a
 * cancel, a deletion or a later attempt, and nothing that it writes is ever seen.
 */
@Component
public class JobTransitions {

    private static final String IF_STILL_OURS = " where id = :id and attempt_id = :attempt and status = 'RUNNING'";

    private static final String REQUEUE = "update jobs set status = 'QUEUED', attempt_id = null, started_at = null";

    /** The oldest job of the owner with fewest running; of equals, the one whose last start is longest ago. */
    private static final String NEXT_JOB = """
            select id from jobs
            where status = 'QUEUED' and owner = (
                select owner from owners
                where owner in (select owner from jobs where status = 'QUEUED')
                order by (select count(*) from jobs where status = 'RUNNING' and owner = owners.owner), last_start_at
                limit 1)
            order by created_at, id
            limit 1
            """;

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final Folders folders;

    /**
     * A server's right to run a job.
     *
     * @param number of this attempt, from 1
     */
    public record Claim(String jobId, String attemptId, int number) {}

    JobTransitions(JdbcClient jdbc, TransactionTemplate transactions, Folders folders) {
        this.jdbc = jdbc;
        this.transactions = transactions;
        this.folders = folders;
    }

    /** Starts the job whose turn it is. The attempt is counted before anything of the job is loaded. */
    public Optional<Claim> startNext() {
        while (true) {
            Optional<String> next = jdbc.sql(NEXT_JOB).query((row, number) -> row.getString(1)).optional();
            Optional<Claim> claim = next.flatMap(id -> transactions.execute(transaction -> start(id)));
            if (next.isEmpty() || claim.isPresent()) {
                return claim;
            }
        }
    }

    public void recordHeartbeat(Claim claim, Instant now) {
        jdbc.sql("update jobs set heartbeat_at = :now" + IF_STILL_OURS)
                .param("id", claim.jobId())
                .param("attempt", claim.attemptId())
                .param("now", JobColumns.time(now))
                .update();
    }

    public boolean recordProgress(String id, String attemptId, JobResult result) {
        return jdbc.sql("update jobs set report = :result" + IF_STILL_OURS)
                .param("id", id)
                .param("attempt", attemptId)
                .param("result", JobColumns.json(result))
                .update() == 1;
    }

    public void recordProvenance(String id, Provenance provenance) {
        jdbc.sql("update jobs set provenance = ? where id = ?").params(JobColumns.json(provenance), id).update();
    }

    /** Notes that outputs are about to be delivered, and says whether an earlier attempt had come this far. */
    public boolean beginDelivery(String id) {
        return jdbc.sql("update jobs set delivery_begun = true where id = ? and not delivery_begun")
                .param(id)
                .update() == 0;
    }

    /** Ends the job, and thereby offers the files in the attempt's folder. */
    public boolean publish(String id, String attemptId, JobStatus status, JobResult result, Instant now) {
        return end(id, result, now, jdbc
                .sql("update jobs set status = :status, report = :result, finished_at = :now" + IF_STILL_OURS)
                .param("attempt", attemptId)
                .param("status", status.name()));
    }

    /** Queues the job again, as though this attempt had not been. */
    public boolean handBack(String id, String attemptId, JobResult result) {
        return jdbc.sql(REQUEUE + ", attempts = attempts - 1, report = :result" + IF_STILL_OURS)
                .param("id", id)
                .param("attempt", attemptId)
                .param("result", JobColumns.json(result))
                .update() == 1;
    }

    /** Ends the job with no files, whichever attempt has it. */
    public boolean cancel(String id, JobResult result, Instant now) {
        return end(id, result, now, jdbc.sql("""
                update jobs set status = 'CANCELLED', report = :result, finished_at = :now, attempt_id = null
                where id = :id and status in ('QUEUED', 'RUNNING')
                """));
    }

    /** Queues the job again, if this attempt has not ended it. The attempt counts. */
    public void release(Claim claim) {
        jdbc.sql(REQUEUE + IF_STILL_OURS).param("id", claim.jobId()).param("attempt", claim.attemptId()).update();
    }

    /** Queues the jobs again whose servers have been silent since then. Their attempts count. */
    public void releaseSilentSince(Instant time) {
        jdbc.sql(REQUEUE + " where status = 'RUNNING' and heartbeat_at < ?").param(JobColumns.time(time)).update();
    }

    /** The last report stays for as long as the job does, so it counts as stored. */
    private boolean end(String id, JobResult result, Instant now, JdbcClient.StatementSpec update) {
        String report = JobColumns.json(result);
        boolean ended = update.param("id", id).param("result", report).param("now", JobColumns.time(now)).update() == 1;
        if (ended) {
            folders.charge(id, JobColumns.bytes(report));
        }
        return ended;
    }

    /** Empty if another server was quicker, or the job has been cancelled. */
    private Optional<Claim> start(String id) {
        String attemptId = UUID.randomUUID().toString();
        long now = JobColumns.time(Instant.now());
        Optional<Claim> claim = jdbc.sql("""
                update jobs
                set status = 'RUNNING', attempt_id = ?, attempts = attempts + 1, started_at = ?, heartbeat_at = ?
                where id = ? and status = 'QUEUED'
                returning attempts
                """)
                .params(attemptId, now, now, id)
                .query((row, number) -> new Claim(id, attemptId, row.getInt(1)))
                .optional();
        jdbc.sql("update owners set last_start_at = ? where owner = (select owner from jobs where id = ?)")
                .params(now, id)
                .update();
        return claim;
    }
}
