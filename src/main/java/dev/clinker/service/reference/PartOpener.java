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
        return of(job.owner(), part -> store.open(job.id(), ((Part.Uploaded) part.location()).stored()));
    }

    /**
     * Reading an object that is not as it was pinned throws a {@link JobFailure}.
     *
     * @param uploads opens the parts that were sent
     */
    Parts.Opener of(String owner, Parts.Opener uploads) {
        return part -> switch (part.location()) {
            case Part.Uploaded sent -> uploads.open(part);
            case Part.InResults output -> store.open(output.folder(), output.stored());
            case Part.InStoredFile file -> new PiecesChannel(store, files.pieces(file.folder()), part.size());
            case Part.InStore object -> stores.readable(owner, object.store())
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
