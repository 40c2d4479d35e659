package dev.clinker.service.job.run;

import dev.clinker.service.job.store.Folders;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.StoredFiles;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.Database;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.PiecesChannel;
import dev.clinker.service.storage.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Removes jobs and files that are no longer wanted. Any number of servers may do so at once. It never lists the file
 * store, which may hold others' files: it deletes only the {@link Folders} that this installation has recorded.
 */
@Component
public class Housekeeper {
    /** Far longer than a server takes to move a job's uploads from its disk to the store. */
    public static final Duration LONGEST_UPLOAD = Duration.ofDays(1);

    private static final Logger LOG = LoggerFactory.getLogger(Housekeeper.class);
    private static final int BATCH = 100;

    private final JobRepository jobs;
    private final StoredFiles files;
    private final Folders folders;
    private final Database database;
    private final TransactionTemplate transactions;
    private final FileStore store;
    private final Workspace workspace;
    private final Limits limits;

    Housekeeper(JobRepository jobs, StoredFiles files, Folders folders, Database database,
            TransactionTemplate transactions, FileStore store, Workspace workspace, Limits limits) {
        this.jobs = jobs;
        this.files = files;
        this.folders = folders;
        this.database = database;
        this.transactions = transactions;
        this.store = store;
        this.workspace = workspace;
        this.limits = limits;
        if (database.isEmbedded()) {
            // A lone server that is starting has no upload under way.
            folders.discardDueBefore(Instant.now().plus(LONGEST_UPLOAD));
        }
    }

    /** The row goes first, so that no job is ever seen without its files. */
    public void remove(String jobId) {
        release(() -> jobs.delete(jobId));
    }

    /** Removes a stored file or an upload of one. The jobs that use it keep its bytes. */
    public void removeFile(String folder) {
        release(() -> files.delete(folder) ? List.of(folder) : List.of());
    }

    /** Deletes a folder of ours that no job names, or ever will. */
    public void delete(String folder) {
        try {
            for (PiecesChannel.Piece piece : files.pieces(folder)) {
                store.delete(piece.folder());
                folders.forget(piece.folder());
            }
            store.delete(folder);
            folders.forget(folder);
        } catch (IOException failure) {
            LOG.warn("Cannot delete the folder {}; a later sweep tries again", folder, failure);
            folders.discard(folder);
        }
    }

    @Scheduled(fixedDelayString = "10s")
    void expire() {
        expire(Instant.now());
    }

    public void expire(Instant now) {
        Instant cutoff = now.minus(limits.retention());
        removeAll(() -> jobs.endedBefore(cutoff, BATCH), this::remove);
        removeAll(() -> files.unusedSince(cutoff, BATCH), this::removeFile);
        database.shrink();
    }

    @Scheduled(fixedDelayString = "1m")
    void sweep() throws IOException {
        sweep(Instant.now());
    }

    /** Deletes what a crash or a failed deletion left behind. */
    public void sweep(Instant now) throws IOException {
        workspace.sweep();
        folders.discardDueBefore(now);
        List<String> batch = folders.discarded("", BATCH);
        while (!batch.isEmpty()) {
            batch.forEach(this::delete);
            batch = folders.discarded(batch.getLast(), BATCH);
        }
    }

    /** @param deletion deletes a holder's row, and gives the folders that it held */
    private void release(Supplier<List<String>> deletion) {
        transactions.execute(transaction -> deletion.get().stream().filter(folders::release).toList())
                .forEach(this::delete);
    }

    private static void removeAll(Supplier<List<String>> nextBatch, Consumer<String> removal) {
        List<String> batch;
        do {
            batch = nextBatch.get();
            batch.forEach(removal);
        } while (batch.size() == BATCH);
    }
}
