package dev.clinker.service.upload;

import dev.clinker.service.storage.FileStore;
import dev.clinker.service.storage.Sha256;
import dev.clinker.service.storage.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.List;

/** A request's parts on local disk. Closing it deletes them, unless they have been moved to the store. */
public final class Submission implements AutoCloseable {
    private final Workspace.Directory directory;
    private final IncomingUploads.Tally tally;
    private final Parts parts;

    Submission(Workspace.Directory directory, IncomingUploads.Tally tally, List<Part> parts) {
        this.directory = directory;
        this.tally = tally;
        this.parts = new Parts(tally.owner(), parts, part -> FileChannel.open(pathOf(part)));
    }

    public Parts parts() {
        return parts;
    }

    /** Equal for two requests that ask for the same job: order counts only among the parts of one name. */
    public String fingerprint() throws IOException {
        MessageDigest digest = Sha256.start();
        OutputStream hashed = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
        for (Part part : parts.all().stream().sorted(Comparator.comparing(Part::name)).toList()) {
            String label = Parts.isText(part.name()) ? "" : part.fileName();
            hashed.write((part.name() + '\0' + label + '\0' + part.size() + '\0').getBytes(StandardCharsets.UTF_8));
            try (InputStream content = parts.input(part).open()) {
                content.transferTo(hashed);
            }
        }
        return Sha256.finish(digest);
    }

    /** Counts a file that the request refers to, whose name takes memory as an upload's does. */
    public void countReference() {
        tally.countFile();
    }

    /** Leaves a part out of what {@link #moveTo} moves. */
    public void drop(Part part) throws IOException {
        Files.delete(pathOf(part));
    }

    public void moveTo(FileStore store, String folder) throws IOException {
        store.moveIn(directory.path(), folder);
    }

    @Override
    public void close() {
        tally.release();
        directory.close();
    }

    private Path pathOf(Part part) {
        return directory.path().resolve(((Part.Uploaded) part.location()).stored());
    }
}
