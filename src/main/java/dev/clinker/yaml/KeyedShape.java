package dev.clinker.yaml;

import dev.clinker.diagnostic.Diagnostics;
import dev.clinker.diagnostic.Span;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.yaml.Keys.KeyDeclaration;
import dev.clinker.yaml.YamlNode.Mapping;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** A mapping with declared keys. */
final class KeyedShape<T> extends Shape<T> {
    /** A name this short is within two edits of some key by chance. */
    private static final int SHORT_NAME = 3;

    private final Keys keys;
    private final Function<Fields, Optional<T>> reader;

    KeyedShape(Keys keys, Function<Fields, Optional<T>> reader) {
        this.keys = keys;
        this.reader = reader;
    }

    @Override
    boolean fits(YamlNode node) {
        return node instanceof Mapping;
    }

    @Override
    Optional<T> convert(YamlNode node, Reading reading) {
        Mapping mapping = (Mapping) node;
        Optional<String> outline = keys.outline();
        if (outline.isPresent() && isForeign(mapping)) {
            reading.unknownKey(mapping.entries().getFirst().key(), keys).help(outline.get());
            return Optional.empty();
        }
        return new FieldsReader(keys, mapping, reading).read().readWith(reader);
    }

    /** Whether it has keys, and none that is even like one of these. */
    private boolean isForeign(Mapping mapping) {
        Set<String> known = keys.namesIn(mapping);
        return !mapping.entries().isEmpty() && mapping.entries().stream()
                .map(entry -> StringUtils.substringBefore(entry.key().value(), ':'))
                .noneMatch(name -> known.contains(name) || (name.length() > SHORT_NAME
                        && Suggestions.nearest(name, known).isPresent()));
    }

    @Override
    Optional<Keys> keys() {
        return Optional.of(keys);
    }

    @Override
    String expected() {
        return "a mapping";
    }

    @Override
    Map<String, Object> schema(JsonSchema definitions) {
        return definitions.reference(keys, keys.title(), () -> new KeysSchema(definitions).of(keys));
    }

    /**
     * The JSON Schema of a mapping with declared keys. Each variant is an {@code if} on its word, and a {@code then}.
     */
    private static final class KeysSchema {
        private final JsonSchema definitions;

        KeysSchema(JsonSchema definitions) {
            this.definitions = definitions;
        }

        Map<String, Object> of(Keys keys) {
            // `additionalProperties` does not see into a `then`, so the keys of all variants are let through here.
            Map<String, Object> properties = new LinkedHashMap<>();
            keys.possibleNames().forEach(name -> properties.put(name, true));
            properties.putAll(JsonSchema.mergeKey());

            Map<String, Object> schema = JsonSchema.object("type", "object");
            schema.putAll(constraints(keys, properties));
            schema.put("additionalProperties", false);
            return schema;
        }

        private Map<String, Object> constraints(Keys keys, Map<String, Object> properties) {
            List<String> required = new ArrayList<>();
            for (KeyDeclaration<?> declaration : keys.declarations()) {
                properties.put(declaration.name(), property(declaration));
                if (isRequired(declaration)) {
                    required.add(declaration.name());
                }
            }
            List<Object> conditions = new ArrayList<>();
            keys.discriminators().forEach(discriminator -> conditions.addAll(conditions(discriminator)));

            Map<String, Object> schema = JsonSchema.object("properties", properties);
            if (!required.isEmpty()) {
                schema.put("required", required);
            }
            if (!conditions.isEmpty()) {
                schema.put("allOf", conditions);
            }
            return schema;
        }

        private <T> Map<String, Object> property(KeyDeclaration<T> declaration) {
            Map<String, Object> value = declaration.shape().schema(definitions);
            Map<String, Object> schema = JsonSchema.object("description", declaration.doc());
            if (declaration.presence() == KeyDeclaration.Presence.SECTION && !isRequired(declaration)) {
                schema.put("anyOf", List.of(value, JsonSchema.object("type", "null")));
            } else {
                schema.putAll(value);
            }
            if (declaration.key() instanceof Key<T> key) {
                key.fallback().flatMap(declaration.shape()::written)
                        .ifPresent(written -> schema.put("default", written));
            }
            return schema;
        }

        /** A section must be written if an empty one would not do. */
        private static boolean isRequired(KeyDeclaration<?> declaration) {
            return switch (declaration.presence()) {
                case REQUIRED -> true;
                case OPTIONAL -> false;
                case SECTION -> {
                    Diagnostics diagnostics = new Diagnostics();
                    declaration.shape().read(Mapping.empty(Span.of(null, 1, 1, 1, 1)), diagnostics);
                    yield diagnostics.errorCount() > 0;
                }
            };
        }

        private <T> List<Map<String, Object>> conditions(Keys.Discriminator<T> discriminator) {
            return discriminator.variants().all().stream()
                    .map(variant -> condition(discriminator.word().name(), discriminator.variants(), variant))
                    .toList();
        }

        private <T> Map<String, Object> condition(String key, Variants<T> variants, Variants.Variant<T> variant) {
            List<String> spellings = variants.choice().values().entrySet().stream()
                    .filter(entry -> entry.getValue().equals(variant))
                    .map(Map.Entry::getKey)
                    .toList();
            Map<String, Object> test = JsonSchema.object("properties",
                    JsonSchema.object(key, JsonSchema.words(spellings)));
            test.put("required", List.of(key));

            Map<String, Object> properties = JsonSchema.object(key, JsonSchema.object("description", variant.doc()));
            Set<String> own = variant.keys().possibleNames();
            variants.possibleNames().forEach(name -> properties.put(name, own.contains(name)));

            Map<String, Object> condition = JsonSchema.object("if", test);
            condition.put("then", constraints(variant.keys(), properties));
            return condition;
        }
    }
}
