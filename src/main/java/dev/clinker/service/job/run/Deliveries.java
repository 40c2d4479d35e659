package dev.clinker.service.job.run;

import dev.clinker.engine.flow.JobFailure;
import dev.clinker.engine.job.JobError;
import dev.clinker.service.job.store.Delivery;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.JobTransitions;
import dev.clinker.service.job.store.StoredOutput;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.storage.Store;
import dev.clinker.service.storage.Stores;
import dev.clinker.service.web.Problem;
import dev.clinker.service.web.Redacted;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Puts the outputs of a run that has succeeded into stores, one output after another, until one fails. */
@Component
class Deliveries {
    private static final Logger LOG = LoggerFactory.getLogger(Deliveries.class);
    private static final String DELIVERY_FAILED = "delivery_failed";

    private final Stores stores;
    private final JobTransitions transitions;

    Deliveries(Stores stores, JobTransitions transitions) {
        this.stores = stores;
        this.transitions = transitions;
    }

    /**
     * Gives the error that fails the job, if there is one.
     *
     * @param localFile finds an output on this machine by its stored name
     */
    Optional<JobError> deliver(Job job, AttemptFiles.Settled run, Function<String, Path> localFile) {
        if (run.outputs().isEmpty() || job.deliveries().isEmpty()) {
            return Optional.empty();
        }
        boolean resumed = transitions.beginDelivery(job.id());
        List<String> delivered = new ArrayList<>();
        for (Map.Entry<String, Delivery> each : job.deliveries().entrySet()) {
            String name = each.getKey();
            List<StoredOutput> files = run.outputs().stream().filter(file -> file.file().name().equals(name)).toList();
            // A job that has been cancelled, or that another attempt has taken over, delivers no more.
            Optional<String> fault = transitions.recordProgress(job.id(), job.resultsFolder(),
                    run.result().withFiles(0, 0))
                            ? new Transfer(job, each.getValue(), resumed, localFile).send(files)
                            : Optional.of("the job was stopped");
            if (fault.isPresent()) {
                return Optional.of(JobError.of(DELIVERY_FAILED,
                        "`%s` was not delivered to the store `%s`: %s; delivered before it: %s".formatted(name,
                                each.getValue().store(), fault.get(),
                                delivered.isEmpty() ? "nothing" : String.join(", ", delivered))));
            }
            delivered.add("`" + name + "`");
        }
        return Optional.empty();
    }

    /** The delivery of one output. */
    private final class Transfer {
        private final Job job;
        private final Delivery delivery;
        private final boolean resumed;
        private final Function<String, Path> localFile;
        private final List<String> written = new ArrayList<>();

        /** @param resumed whether an attempt that crashed may have delivered some of it */
        Transfer(Job job, Delivery delivery, boolean resumed, Function<String, Path> localFile) {
            this.job = job;
            this.delivery = delivery;
            this.resumed = resumed;
            this.localFile = localFile;
        }

        /** Gives the reason if it fails. */
        Optional<String> send(List<StoredOutput> files) {
            try {
                Store store = stores.writable(job.owner(), delivery.store());
                for (StoredOutput file : files) {
                    Optional<String> fault = send(store, file);
                    if (fault.isPresent()) {
                        return Optional.of(fault.get() + takeBack(store));
                    }
                }
                return Optional.empty();
            } catch (Problem settingsChanged) {
                return Optional.of(settingsChanged.detail());
            }
        }

        private Optional<String> send(Store store, StoredOutput file) {
            String key = delivery.keyFor(file.file().path());
            Optional<String> fault = Store.faultOf(key);
            if (fault.isPresent()) {
                return Optional.of("the key `%s` %s".formatted(key, fault.get()));
            }
            try {
                put(store, key, file);
                return Optional.empty();
            } catch (FileAlreadyExistsException taken) {
                return Optional.of("`%s` exists; choose another key, or set `overwrite: true`".formatted(key));
            } catch (Store.LinkLeadsOut outside) {
                return Optional.of("`%s` leads out of the store".formatted(key));
            } catch (IOException | InvalidPathException | JobFailure failure) {
                LOG.error("Cannot deliver to the store {}", delivery.store(), Redacted.of(failure));
                return Optional.of("`%s` could not be written; retry the job, or tell the operator".formatted(key));
            }
        }

        private void put(Store store, String key, StoredOutput file) throws IOException {
            try {
                store.put(localFile.apply(file.stored()), key, delivery.overwrite(), job.id());
                written.add(key);
            } catch (FileAlreadyExistsException taken) {
                if (!resumed || !holdsAlready(store, key, file)) {
                    throw taken;
                }
            }
        }

        private boolean holdsAlready(Store store, String key, StoredOutput file) throws IOException {
            Store.Entry entry = store.find(key).orElse(null);
            if (entry == null || entry.size() != file.bytes()) {
                return false;
            }
            MessageDigest digest = Sha256.start();
            Sha256.update(digest, store.open(entry, () -> new JobFailure(DELIVERY_FAILED, "the object has changed")));
            return Sha256.finish(digest).equals(file.sha256());
        }

        /** Deletes the files of a split output that were new, and ends a sentence about any that stay. */
        private String takeBack(Store store) {
            try {
                while (!delivery.overwrite() && !written.isEmpty()) {
                    store.delete(written.getLast());
                    written.removeLast();
                }
            } catch (IOException failure) {
                LOG.error("Cannot take a delivery back from the store {}", delivery.store(), Redacted.of(failure));
            }
            return written.isEmpty() ? "" : "; its first %d files are in the store".formatted(written.size());
        }
    }
}
