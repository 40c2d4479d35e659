package dev.clinker.service.job.store;

import dev.clinker.service.web.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The record of what this installation has put in the file store, and for whom. A folder has a row from before its
 * first byte until after its last, so the rows prove what may be deleted, and add up to what an owner stores. A
 * job's own rows in the database count with the folder of its uploads.
 *
 * <p>A folder is {@code WRITING}, then {@code KEPT} by the transaction in which a job comes to name it, and
 * {@code DISCARDED} once the last of the jobs and stored files that hold it is gone.
 */
@Component
public class Folders {
    /** What an empty file counts as, since its row takes room too. */
    private static final long SMALLEST_FILE = 512;

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    Folders(JdbcClient jdbc, TransactionTemplate transactions) {
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    /** What files of these sizes count for. */
    public static long bytesOf(LongStream sizes) {
        return sizes.map(size -> Math.max(size, SMALLEST_FILE)).sum();
    }

    /** The answer when {@link #begin} says no. */
    public static Problem overLimit(long limit) {
        String what = "with this you would store more than %d bytes; delete jobs and files that you no longer need"
                .formatted(limit);
        return Problem.overLimit(HttpStatus.INSUFFICIENT_STORAGE, what, "owner-disk");
    }

    public long storedBytes(String owner) {
        return jdbc.sql("select stored_bytes from owners where owner = ?")
                .param(owner)
                .query(Long.class)
                .optional()
                .orElse(0L);
    }

    /**
     * Records a folder that is about to be written, unless its owner would then store more than {@code limit}.
     *
     * @param due when a sweep may give up on it, unless it is a running attempt's
     */
    public boolean begin(String name, String owner, long bytes, long limit, Instant due) {
        return transactions.execute(transaction -> {
            jdbc.sql("insert into owners (owner) values (?) on conflict do nothing").param(owner).update();
            int charged = jdbc
                    .sql("update owners set stored_bytes = stored_bytes + ? where owner = ? and stored_bytes <= ?")
                    .params(bytes, owner, limit - bytes)
                    .update();
            if (charged == 0) {
                return false;
            }
            jdbc.sql("insert into folders (name, owner, bytes, state, due_at) values (?, ?, ?, 'WRITING', ?)")
                    .params(name, owner, bytes, JobColumns.time(due))
                    .update();
            return true;
        });
    }

    /** Counts more bytes with a folder, even past its owner's limit, since they are already stored. */
    void charge(String name, long bytes) {
        transactions.executeWithoutResult(transaction -> jdbc
                .sql("update folders set bytes = bytes + ? where name = ? returning owner")
                .params(bytes, name)
                .query((row, number) -> row.getString(1))
                .optional()
                .ifPresent(owner -> jdbc.sql("update owners set stored_bytes = stored_bytes + ? where owner = ?")
                        .params(bytes, owner)
                        .update()));
    }

    /** False if a sweep has given up on it. */
    public boolean keep(String name) {
        return jdbc.sql("update folders set state = 'KEPT' where name = ? and state = 'WRITING'")
                .param(name)
                .update() == 1;
    }

    /** Adds a holder to a folder that is kept. False if it is too late. */
    public boolean hold(String name) {
        return jdbc.sql("update folders set holders = holders + 1 where name = ? and state = 'KEPT'")
                .param(name)
                .update() == 1;
    }

    /** Takes a holder away, and says whether the folder is thereby discarded. */
    public boolean release(String name) {
        return jdbc.sql("""
                update folders set holders = holders - 1, state = case when holders > 1 then state else 'DISCARDED' end
                where name = ?
                returning state
                """).param(name).query(String.class).optional().equals(Optional.of("DISCARDED"));
    }

    public void discard(String name) {
        jdbc.sql("update folders set state = 'DISCARDED' where name = ?").param(name).update();
    }

    /** Gives up on those whose writers are overdue. */
    public void discardDueBefore(Instant time) {
        jdbc.sql("""
                update folders set state = 'DISCARDED'
                where state = 'WRITING' and due_at < ?
                    and not exists (select 1 from jobs where status = 'RUNNING' and attempt_id = folders.name)
                """).param(JobColumns.time(time)).update();
    }

    /** Those that are still to be deleted, in order of name. */
    public List<String> discarded(String after, int limit) {
        return jdbc.sql("select name from folders where state = 'DISCARDED' and name > ? order by name limit ?")
                .params(after, limit)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Once its files are gone: gives its owner the room back. */
    public void forget(String name) {
        transactions.executeWithoutResult(transaction -> jdbc
                .sql("delete from folders where name = ? returning owner, bytes")
                .param(name)
                .query((row, number) -> List.<Object>of(row.getLong("bytes"), row.getString("owner")))
                .optional()
                .ifPresent(refund -> jdbc.sql("update owners set stored_bytes = stored_bytes - ? where owner = ?")
                        .params(refund)
                        .update()));
    }
}
