package dev.clinker.service.reference;

import java.util.Optional;

/** One entry of the part {@code inputs}. */
sealed interface Reference {

    /** @param name what the job calls the file, as for each kind; by default its own name */
    record ToFile(String sha256, Optional<String> name) implements Reference {}

    record ToJob(String id, String output, boolean allowsRejects, Optional<String> name) implements Reference {}

    record ToObject(String store, String key, Optional<String> name) implements Reference {}

    record ToPrefix(String store, String prefix) implements Reference {}
}
