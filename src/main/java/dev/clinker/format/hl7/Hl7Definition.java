package dev.clinker.format.hl7;

import java.util.List;
import java.util.Optional;

/**
 * A segment, a field or a component, as the standard defines it.
 *
 * @param name as a step of a path
 * @param type such as {@code XPN} or {@code DTM}; a segment's id
 * @param parts none for a primitive, or for a field whose type varies
 */
record Hl7Definition(String name, String type, boolean required, List<Hl7Definition> parts) {
    static final String VARIES = "varies";

    /** Whether each message says what the type is, as for OBX-5. */
    boolean varies() {
        return type.equals(VARIES);
    }

    /** The highest number of a part. A primitive is its own part 1. */
    int size() {
        return Math.max(1, parts.size());
    }

    /** Counted from 1. */
    Optional<Hl7Definition> part(int number) {
        if (parts.isEmpty()) {
            return number == 1 ? Optional.of(this) : Optional.empty();
        }
        return number <= parts.size() ? Optional.of(parts.get(number - 1)) : Optional.empty();
    }

    List<String> names() {
        return parts.stream().map(Hl7Definition::name).toList();
    }
}
