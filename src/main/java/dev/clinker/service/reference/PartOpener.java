package dev.clinker.service.reference;

import dev.clinker.engine.flow.JobFailure;
import dev.clinker.service.job.store.Job;
import dev.clinker.service.job.store.StoredFiles;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.PiecesChannel;
import dev.clinker.service.storage.Store;
import dev.clinker.service.storage.Stores;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Parts;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Opens a part wherever its bytes are. Nothing is copied to this server's disk. */
@Component
public class PartOpener {
    private static final String INPUT_CHANGED = "input_changed";

    private final FileStore store;
    private final StoredFiles files;
    private final Stores stores;

    PartOpener(FileStore store, StoredFiles files, Stores stores) {
        this.store = store;
        this.files = files;
        this.stores = stores;
    }

    public Parts.Opener ofJob(Job job) {
        return of(job.owner(), uploadsOf(job.id(), store));
    }

    /** The same on a machine that has no database. */
    public static Parts.Opener ofJob(String jobId, FileStore store, Function<String, List<PiecesChannel.Piece>> pieces,
            Function<String, Store> stores) {
        return of(uploadsOf(jobId, store), store, pieces, stores);
    }

    /**
     * Reading an object that is not as it was pinned throws a {@link JobFailure}.
     *
     * @param uploads opens the parts that were sent
     */
    Parts.Opener of(String owner, Parts.Opener uploads) {
        return of(uploads, store, files::pieces, name -> stores.readable(owner, name));
    }

    private static Parts.Opener uploadsOf(String jobId, FileStore store) {
        return part -> store.open(jobId, ((Part.Uploaded) part.location()).stored());
    }

    /** @param pieces of a stored file, by its folder */
    private static Parts.Opener of(Parts.Opener uploads, FileStore store,
            Function<String, List<PiecesChannel.Piece>> pieces, Function<String, Store> stores) {
        return part -> switch (part.location()) {
            case Part.Uploaded sent -> uploads.open(part);
            case Part.InResults output -> store.open(output.folder(), output.stored());
            case Part.InStoredFile file -> new PiecesChannel(store, pieces.apply(file.folder()), part.size());
            case Part.InStore object -> stores.apply(object.store())
                    .open(new Store.Entry(object.key(), part.size(), object.pin()), () -> changed(part, object));
        };
    }

    private static JobFailure changed(Part part, Part.InStore object) {
        String what = "`%s` in the store `%s` has changed or gone since it was submitted"
                .formatted(object.key(), object.store());
        return new JobFailure(INPUT_CHANGED, what + "; send `inputs` again to read it as it is now")
                .inFile(part.fileName());
    }
}
