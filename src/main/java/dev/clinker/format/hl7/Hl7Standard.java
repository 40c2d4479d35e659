package dev.clinker.format.hl7;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The definitions of one version of HL7. Any thread may ask. What is remembered is bounded, whatever is asked. */
final class Hl7Standard {
    private static final Pattern SEGMENT_ID = Pattern.compile("[A-Y][A-Z0-9]{2}");
    private static final Pattern TYPE_NAME = Pattern.compile("[A-Z][A-Z0-9]{1,2}");
    private static final Pattern STRUCTURE_NAME = Pattern.compile("[A-Z]{3}(_[A-Z0-9]{3})?");
    private static final String ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

    private static final Map<String, Hl7Standard> BY_VERSION = Stream
            .of("2.3", "2.3.1", "2.4", "2.5", "2.5.1", "2.6", "2.7", "2.8", "2.8.1")
            .collect(Collectors.toUnmodifiableMap(version -> version, Hl7Standard::new));

    /** The one that paths follow. */
    static final Hl7Standard V25 = Objects.requireNonNull(BY_VERSION.get("2.5"));

    private final String version;
    private final HapiDefinitions hapi;
    private final Map<String, Optional<Hl7Definition>> segments = new ConcurrentHashMap<>();
    private final Map<String, Optional<Hl7Definition>> types = new ConcurrentHashMap<>();
    private final Map<String, MessageGrammar> structures = new ConcurrentHashMap<>();

    private Hl7Standard(String version) {
        this.version = version;
        this.hapi = new HapiDefinitions(version, id -> segment(id).isPresent());
    }

    /** That of a value of MSH-12; else that which it amends, as 2.7.1 does 2.7; else v2.5. */
    static Hl7Standard of(String version) {
        Hl7Standard amended = BY_VERSION.getOrDefault(StringUtils.substringBeforeLast(version, "."), V25);
        return BY_VERSION.getOrDefault(version, amended);
    }

    String version() {
        return version;
    }

    /** Whether the id is one of those that the standard leaves to each site. */
    static boolean isLocal(String id) {
        return id.startsWith("Z");
    }

    Optional<Hl7Definition> segment(String id) {
        return SEGMENT_ID.matcher(id).matches() ? segments.computeIfAbsent(id, hapi::segment) : Optional.empty();
    }

    /** The segments one slip from an id of three characters: two of them swapped, or else one changed. */
    List<String> segmentsNear(String id) {
        List<String> swapped = known(Stream.of("" + id.charAt(0) + id.charAt(2) + id.charAt(1),
                "" + id.charAt(1) + id.charAt(0) + id.charAt(2)));
        return !swapped.isEmpty()
                ? swapped
                : known(IntStream.range(0, id.length()).boxed()
                        .flatMap(at -> ID_CHARACTERS.chars()
                                .mapToObj(other -> id.substring(0, at) + (char) other + id.substring(at + 1))));
    }

    Optional<Hl7Definition> type(String name) {
        return TYPE_NAME.matcher(name).matches() ? types.computeIfAbsent(name, hapi::type) : Optional.empty();
    }

    /** @param name such as {@code ORU_R01} */
    Optional<MessageGrammar> structure(String name) {
        return STRUCTURE_NAME.matcher(name).matches()
                ? Optional.ofNullable(structures.computeIfAbsent(name, unseen -> hapi.structure(name).orElse(null)))
                : Optional.empty();
    }

    /** The name of the structure that messages of a type and event have, which may be no known one. */
    String structureName(String type, String event) {
        return type.equals("ACK") || event.isEmpty() ? type : hapi.structureName(type + "_" + event);
    }

    /** HAPI has no list of its segments, so each candidate is looked up. */
    private List<String> known(Stream<String> ids) {
        return ids.filter(id -> segment(id).isPresent()).toList();
    }
}
