package dev.clinker.format.document;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.format.BadFile;
import dev.clinker.format.convert.RawValue;
import dev.clinker.format.convert.Spellings;
import dev.clinker.format.schema.DeclaredColumn;
import dev.clinker.format.schema.SourceDeclaration;
import dev.clinker.record.MapValue;
import dev.clinker.record.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the sections of a JSON or XML source are, as one tree of steps from the root, so that a single walk through a
 * file finds them all. Nothing changes it once the source is planned.
 */
public final class Outline {
    private final Place root = new Place();
    private final SequencedMap<String, Located> sections = new LinkedHashMap<>();
    private int sites;

    /** The end of some steps from the root. */
    public static final class Place {
        private final Map<String, Place> next = new HashMap<>();
        private final NavigableSet<String> fields = new TreeSet<>();
        private final List<String> sections = new ArrayList<>();

        /** Null if no section lies that way. */
        public @Nullable Place step(String name) {
            return next.get(name);
        }

        /** The first section that is extracted from here, if any is. */
        public @Nullable String section() {
            return sections.isEmpty() ? null : sections.getFirst();
        }

        /** Whether a section here has this field. */
        public boolean wants(String field) {
            return fields.contains(field);
        }

        /** Whether a section here has a field whose name starts so. */
        public boolean wantsAnyUnder(String prefix) {
            String nearest = fields.ceiling(prefix);
            return nearest != null && nearest.startsWith(prefix);
        }
    }

    private record Located(List<String> path, SectionFields fields) {}

    /**
     * @param steps makes sense of what a section's {@code extract} names; it reports one that makes none, and gives
     *        nothing
     */
    public Outline(List<Envelope.Section> declared, Function<Spanned<String>, Optional<List<String>>> steps,
            SourceDeclaration source, Spellings spellings, Diagnostics diagnostics) {
        for (Envelope.Section section : declared) {
            String name = section.name().value();
            Place place = root;
            List<String> path = steps.apply(section.extract().target()).orElse(List.of());
            for (String step : path) {
                place = place.next.computeIfAbsent(step, unused -> new Place());
            }
            if (place.sections.isEmpty()) {
                sites++;
            }
            place.sections.add(name);
            place.fields.addAll(section.fields().stream().map(DeclaredColumn::name).toList());
            sections.put(name,
                    new Located(path, new SectionFields(name, section.fields(), source, spellings, diagnostics)));
        }
    }

    public boolean isEmpty() {
        return sections.isEmpty();
    }

    public Place root() {
        return root;
    }

    /** The steps from the root to each section, by its name. */
    public Map<String, List<String>> paths() {
        Map<String, List<String>> paths = new LinkedHashMap<>();
        sections.forEach((name, section) -> paths.put(name, section.path()));
        return paths;
    }

    public Map<String, Schema> schemas() {
        Map<String, Schema> schemas = new LinkedHashMap<>();
        sections.forEach((name, section) -> schemas.put(name, section.fields().schema()));
        return schemas;
    }

    /** How many places sections are extracted from. */
    public int sites() {
        return sites;
    }

    /** The fields that a walk finds in one object or element at the place of a section. */
    public final class Match {
        private final Place place;
        private final long line;
        private final Map<String, RawValue> fields = new HashMap<>();

        public Match(Place place, long line) {
            this.place = place;
            this.line = line;
        }

        public Place place() {
            return place;
        }

        /** @throws BadFile if the field already has a value */
        public void put(String field, RawValue value, long fieldLine) {
            if (fields.putIfAbsent(field, value) != null) {
                throw new BadFile("line %s: field `%s` of section `%s` stands more than once"
                        .formatted(fieldLine, field, place.section()), fieldLine);
            }
        }

        /**
         * Gives each section of the place with its fields.
         *
         * @throws BadFile if a field does not convert
         */
        public void convert(BiConsumer<String, MapValue> into) {
            for (String name : place.sections) {
                into.accept(name, Objects.requireNonNull(sections.get(name)).fields().convert(
                        converter -> converter
                                .convert(fields.getOrDefault(converter.column().name(), RawValue.Plain.NULL)),
                        line));
            }
        }
    }
}
