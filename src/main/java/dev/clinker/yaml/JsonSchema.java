package dev.clinker.yaml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Describes a {@link Shape} to editors, as a JSON Schema of draft 2020-12 made of plain maps and lists. */
public final class JsonSchema {
    private final Map<Object, String> names = new HashMap<>();
    private final Map<String, Object> definitions = new LinkedHashMap<>();

    private JsonSchema() {}

    /** @param others the shapes of further files, which only add their definitions to {@code $defs} */
    public static Map<String, Object> of(String title, Shape<?> shape, Shape<?>... others) {
        JsonSchema generator = new JsonSchema();
        Map<String, Object> schema = object("$schema", "https://json-schema.org/draft/2020-12/schema");
        schema.put("title", title);
        schema.putAll(shape.schema(generator));
        for (Shape<?> other : others) {
            other.schema(generator);
        }
        schema.put("$defs", generator.definitions);
        return schema;
    }

    /** A new JSON object that keeps its order and takes more members. */
    static Map<String, Object> object(String name, Object value) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put(name, value);
        return object;
    }

    /** The {@code properties} that every mapping has. */
    static Map<String, Object> mergeKey() {
        return object("<<", object("description", "Merges in the keys of an anchored mapping, or of a list of them."));
    }

    /** Takes any of the words. An editor sees one such as {@code null} or {@code 2} as what YAML makes of it. */
    static Map<String, Object> words(Collection<String> words) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String word : words) {
            values.add(word);
            switch (CoreType.ofPlain(word)) {
                case NULL -> values.add(null);
                case BOOL -> values.add(Boolean.parseBoolean(word));
                case INT -> Numbers.whole(word).ifPresent(values::add);
                case FLOAT -> Numbers.finite(word).ifPresent(values::add);
                case STR -> {
                }
            }
        }
        return object("enum", values);
    }

    /** Refers to the one definition of {@code owner}. */
    Map<String, Object> reference(Object owner, String title, Supplier<Map<String, Object>> definition) {
        String name = names.get(owner);
        if (name == null) {
            name = unusedName(title);
            names.put(owner, name);
            definitions.put(name, Map.of());
            Map<String, Object> titled = object("title", title);
            titled.putAll(definition.get());
            definitions.put(name, titled);
        }
        return object("$ref", "#/$defs/" + name);
    }

    private String unusedName(String title) {
        String words = title.toLowerCase(Locale.ROOT).replaceFirst("^(an?|the) ", "").replaceAll("[^a-z0-9]+", " ");
        String stem = words.strip().replace(' ', '-');
        String name = stem;
        for (int number = 2; definitions.containsKey(name); number++) {
            name = stem + "-" + number;
        }
        return name;
    }
}
