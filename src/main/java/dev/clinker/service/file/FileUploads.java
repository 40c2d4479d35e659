package dev.clinker.service.file;

import dev.clinker.service.job.run.Housekeeper;
import dev.clinker.service.job.store.Folders;
import dev.clinker.service.job.store.JobRepository;
import dev.clinker.service.job.store.StoredFiles;
import dev.clinker.service.job.store.StoredFiles.StoredFile;
import dev.clinker.service.settings.Limits;
import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.PiecesChannel;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.upload.Part;
import dev.clinker.service.upload.Submission;
import dev.clinker.service.upload.SubmissionReader;
import dev.clinker.service.web.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Receives stored files. A body goes to the file store piece by piece as it arrives, so that any server can go on from
 * the last piece if the connection or this server is lost. The pieces are never joined.
 */
@Service
class FileUploads {
    static final String OFFSET = "Upload-Offset";

    /** A piece is a quarter of what came before it, within these bounds. That is the most that a crash loses. */
    private static final long SMALLEST_PIECE = 1 << 20;
    private static final long LARGEST_PIECE = 256 << 20;
    private static final int MOST_PIECES = 10_000;

    private final StoredFiles files;
    private final Folders folders;
    private final JobRepository jobs;
    private final FileStore store;
    private final SubmissionReader submissions;
    private final Housekeeper housekeeper;
    private final TransactionTemplate transactions;
    private final Limits limits;

    FileUploads(StoredFiles files, Folders folders, JobRepository jobs, FileStore store, SubmissionReader submissions,
            Housekeeper housekeeper, TransactionTemplate transactions, Limits limits) {
        this.files = files;
        this.folders = folders;
        this.jobs = jobs;
        this.store = store;
        this.submissions = submissions;
        this.housekeeper = housekeeper;
        this.transactions = transactions;
        this.limits = limits;
    }

    /** Gives the file as this request leaves it. */
    StoredFile receive(String owner, String sha256, ContentRange extent, InputStream content) throws IOException {
        long total = Objects.requireNonNullElse(extent.total(), 0L);
        requireWithinUploadSize(total);
        if (total - extent.start() > limits.ownerDisk().toBytes() - folders.storedBytes(owner)) {
            throw Folders.overLimit(limits.ownerDisk().toBytes());
        }
        StoredFile upload = uploadFor(owner, sha256, extent);
        Body body = new Body(content);
        long end = Objects.requireNonNullElse(extent.end(), Long.MAX_VALUE);
        do {
            long size = Math.clamp(upload.received() / 4, SMALLEST_PIECE, LARGEST_PIECE);
            try (Submission piece = submissions.readPiece(owner, body, Math.min(size, end - upload.received()))) {
                upload = add(upload, piece, extent, body);
            }
        } while (!upload.whole() && upload.received() < end && !body.ended);
        if (body.failure != null) {
            throw body.failure;
        }
        return upload;
    }

    /** A request with no {@code Content-Range} starts an upload of its own, so that it never depends on another's. */
    private StoredFile uploadFor(String owner, String sha256, ContentRange extent) {
        if (extent.start() == 0 && !(extent.isPiece() && files.find(owner, sha256).isPresent())) {
            return new StoredFile(UUID.randomUUID().toString(), owner, sha256, extent.total(), 0, false, Instant.now());
        }
        StoredFile upload = files.findUpload(owner, sha256, extent.start())
                .orElseThrow(() -> notAtOffset(owner, sha256));
        if (upload.bytes() != null && !upload.bytes().equals(extent.total())) {
            throw new Problem(HttpStatus.CONFLICT, ("the upload was begun with a total of %d bytes; go on with that, or"
                    + " delete the file").formatted(upload.bytes())).header(OFFSET, Long.toString(upload.received()));
        }
        if (files.pieces(upload.folder()).size() >= MOST_PIECES) {
            throw new Problem(HttpStatus.CONTENT_TOO_LARGE,
                    "a file has at most %d pieces; delete it, and send it in larger ones".formatted(MOST_PIECES));
        }
        return upload;
    }

    private StoredFile add(StoredFile upload, Submission piece, ContentRange extent, Body body) throws IOException {
        Part part = piece.parts().all().getFirst();
        long received = upload.received() + part.size();
        requireWithinUploadSize(received);
        boolean whole = extent.total() == null ? body.ended && body.failure == null : received == extent.total();
        if (part.size() == 0 && !whole) {
            return upload;
        }
        // Before the last piece is stored, so that a crash never leaves a file with all its bytes that is not whole.
        if (whole) {
            requireDigest(upload, piece, body);
        }
        StoredFile longer = new StoredFile(upload.folder(), upload.owner(), upload.sha256(),
                whole ? Long.valueOf(received) : extent.total(), received, whole, Instant.now());
        PiecesChannel.Piece stored = new PiecesChannel.Piece(UUID.randomUUID().toString(), upload.received(),
                part.size());
        if (!store(longer, stored, piece)) {
            // Another request may have brought the same file to its end.
            return files.use(upload.owner(), upload.sha256())
                    .orElseThrow(() -> notAtOffset(upload.owner(), upload.sha256()));
        }
        if (whole) {
            files.foldersOf(upload.owner(), upload.sha256()).stream()
                    .filter(folder -> !folder.equals(upload.folder()))
                    .forEach(housekeeper::removeFile);
        }
        return longer;
    }

    /** What earlier requests brought is read back, since the JDK cannot store a digest that is under way. */
    private void requireDigest(StoredFile upload, Submission last, Body body) throws IOException {
        Part part = last.parts().all().getFirst();
        MessageDigest digest = body.digest;
        if (body.count != upload.received() + part.size()) {
            digest = Sha256.start();
            try {
                Sha256.update(digest, new PiecesChannel(store, files.pieces(upload.folder()), upload.received()));
            } catch (NoSuchFileException overtaken) {
                throw notAtOffset(upload.owner(), upload.sha256());
            }
            Sha256.update(digest, last.parts().input(part).openChannel());
        }
        String found = Sha256.finish(digest);
        if (!found.equals(upload.sha256())) {
            housekeeper.removeFile(upload.folder());
            throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, ("the bytes have the digest `sha256:%s`, not the one in"
                    + " the address, and were dropped; send the file again from its start").formatted(found));
        }
    }

    /** False if the upload is no longer where the piece starts. */
    private boolean store(StoredFile longer, PiecesChannel.Piece stored, Submission piece) throws IOException {
        begin(stored.folder(), longer.owner(), stored.bytes());
        try {
            piece.moveTo(store, stored.folder());
            if (transactions.execute(transaction -> commit(longer, stored))) {
                return true;
            }
        } catch (IOException | Problem failure) {
            housekeeper.delete(stored.folder());
            throw failure;
        }
        housekeeper.delete(stored.folder());
        return false;
    }

    private boolean commit(StoredFile longer, PiecesChannel.Piece piece) {
        // Of two uploads of one file that end together, only the first becomes the file.
        jobs.lockOwner(longer.owner());
        if (files.find(longer.owner(), longer.sha256()).filter(StoredFile::whole).isPresent()) {
            return false;
        }
        if (piece.start() == 0) {
            begin(longer.folder(), longer.owner(), 0);
            folders.keep(longer.folder());
            files.insert(longer);
        }
        if (!files.append(longer, piece)) {
            return false;
        }
        if (!folders.keep(piece.folder())) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "storing a piece took too long; send it again");
        }
        return true;
    }

    private void begin(String folder, String owner, long bytes) {
        long limit = limits.ownerDisk().toBytes();
        Instant due = Instant.now().plus(Housekeeper.LONGEST_UPLOAD);
        if (!folders.begin(folder, owner, Folders.bytesOf(LongStream.of(bytes)), limit, due)) {
            throw Folders.overLimit(limit);
        }
    }

    private void requireWithinUploadSize(long bytes) {
        if (bytes > limits.uploadSize().toBytes()) {
            String what = "the file is larger than %d bytes".formatted(limits.uploadSize().toBytes());
            throw Problem.overLimit(HttpStatus.CONTENT_TOO_LARGE, what, "upload-size");
        }
    }

    private Problem notAtOffset(String owner, String sha256) {
        long offset = files.find(owner, sha256).map(StoredFile::received).orElse(0L);
        return new Problem(HttpStatus.CONFLICT, ("the server has %d bytes of this file; send the rest from there, as"
                + " `curl -T FILE -C %<d` does").formatted(offset)).header(OFFSET, Long.toString(offset));
    }

    /** A request's body, which is hashed as it is read, and ends where it breaks off. */
    private static final class Body extends InputStream {
        private final InputStream content;
        private final MessageDigest digest = Sha256.start();
        private long count;
        private boolean ended;
        private @Nullable IOException failure;

        Body(InputStream content) {
            this.content = content;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int start, int length) {
            int read = -1;
            try {
                read = ended ? -1 : content.read(target, start, length);
            } catch (IOException cut) {
                failure = cut;
            }
            ended = read < 0;
            if (!ended) {
                digest.update(target, start, read);
                count += read;
            }
            return read;
        }
    }
}
