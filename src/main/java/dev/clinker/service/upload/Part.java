package dev.clinker.service.upload;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One file of a job or a request, whether it was sent or referred to.
 *
 * @param name the form field: one of the constants here, or a source's name
 * @param fileName the client's label for it
 * @param sha256 null for an object in a store, and for what version 0.1 stored
 */
public record Part(String name, String fileName, long size, @Nullable String sha256, Location location) {
    public static final String PIPELINE = "pipeline";
    public static final String VARS = "vars";
    public static final String FILES = "files";
    public static final String INPUTS = "inputs";
    public static final String OUTPUTS = "outputs";

    /** Where a part's bytes are. */
    public sealed interface Location {}

    /** @param stored a generated name, in the request's directory and then in its job's folder */
    public record Uploaded(String stored) implements Location {}

    /** A file that was sent to {@code /files}. */
    public record InStoredFile(String folder) implements Location {}

    /** An output of an earlier job. */
    public record InResults(String job, String folder, String stored) implements Location {}

    /** @param pin tells this version of the object from any other */
    public record InStore(String store, String key, String pin) implements Location {}

    public Part at(Location other) {
        return new Part(name, fileName, size, sha256, other);
    }

    /** The folder of the file store that must be kept for this part, unless that is its job's own. */
    public Optional<String> sharedFolder() {
        return switch (location) {
            case InStoredFile file -> Optional.of(file.folder());
            case InResults output -> Optional.of(output.folder());
            case Uploaded upload -> Optional.empty();
            case InStore object -> Optional.empty();
        };
    }
}
