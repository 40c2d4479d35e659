package dev.clinker.yaml;

import dev.clinker.diagnostic.Suggestions;
import dev.clinker.yaml.YamlNode.Mapping;
import dev.clinker.yaml.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one kind of mapping, each declared once:
 *
 * <pre>{@code
 * private static final Keys KEYS = new Keys("a sort key").refuse("collation", "sort on a derived column instead");
 * private static final Key<String> FIELD = KEYS.required("field", Shapes.TEXT, "The column to sort by.");
 * private static final Key<Order> ORDER = KEYS.withDefault("order", Shapes.oneOf(Order.class), ASC, "Which way.");
 * static final Shape<SortKey> SHAPE = KEYS.readAs(fields -> new SortKey(fields.get(FIELD), fields.get(ORDER)));
 * }</pre>
 *
 * <p>A key that is not required counts as absent when its value is a null that its shape does not take. Declare keys
 * only while a class is being initialized; after that they may be read from any thread.
 */
public final class Keys {
    private final String title;
    private final List<KeyDeclaration<?>> declarations = new ArrayList<>();
    private final List<Discriminator<?>> discriminators = new ArrayList<>();
    private final Map<String, String> refusals = new LinkedHashMap<>();
    private final Map<String, Mistake> mistakes = new HashMap<>();
    private final List<Keys> included = new ArrayList<>();
    private @Nullable String nodeNameKey;
    private @Nullable String outline;

    /** @param title what messages call such a mapping, as in "unknown key `x` in <em>CSV source options</em>" */
    public Keys(String title) {
        this.title = title;
    }

    public <T> Key<T> required(String name, Shape<T> shape, String doc) {
        return declare(new Key<T>(name, null), shape, KeyDeclaration.Presence.REQUIRED, doc);
    }

    public <T> Key<T> withDefault(String name, Shape<T> shape, T fallback, String doc) {
        return declare(new Key<T>(name, fallback), shape, KeyDeclaration.Presence.OPTIONAL, doc);
    }

    public <T> OptionalKey<T> optional(String name, Shape<T> shape, String doc) {
        return declare(new OptionalKey<T>(name), shape, KeyDeclaration.Presence.OPTIONAL, doc);
    }

    /** A nested mapping that is read as an empty one when it is absent or null, so that its own defaults apply. */
    public <T> Key<T> section(String name, Shape<T> shape, String doc) {
        return declare(new Key<T>(name, null), shape, KeyDeclaration.Presence.SECTION, doc);
    }

    /**
     * A required key, such as {@code type}, whose word decides which further keys the mapping has. Its value is what
     * the chosen variant makes of the mapping; {@link Fields#variant} gives the word.
     */
    public <T> Key<T> variant(String name, Variants<T> variants, String doc) {
        Key<T> result = new Key<>(name, null);
        discriminators.add(new Discriminator<>(required(name, variants.choice(), doc), result, variants));
        return result;
    }

    /** The required key that names a node. Every diagnostic from within the mapping then names that node. */
    public Key<String> nodeName(String name, String doc) {
        nodeNameKey = name;
        return required(name, Shapes.TEXT, doc);
    }

    /** A key that is checked and then not used. */
    public <T> Keys hint(String name, Shape<T> shape, String doc) {
        optional(name, shape, doc);
        return this;
    }

    /** A key that is known but not supported, with what to do instead. */
    public Keys refuse(String name, String help) {
        refusals.put(name, help);
        return this;
    }

    /** A key that does not exist, but that people try: an unknown key, with {@code help}. */
    public Keys mistaken(String name, String help) {
        mistakes.put(name, new Mistake(help, null));
        return this;
    }

    /** A key that people write for {@code meant}, however unlike the two are spelt. */
    public Keys mistakenFor(String name, String meant) {
        mistakes.put(name, new Mistake("did you mean `" + meant + "`?", meant));
        return this;
    }

    /** How such a mapping is written: the only help for one that has none of its keys. */
    public Keys outline(String help) {
        outline = help;
        return this;
    }

    /** Takes all the keys of a shared group too. They are read from the same {@link Fields}. */
    public Keys include(Keys group) {
        included.add(group);
        return this;
    }

    /**
     * The shape of such a mapping. Every key is read, and its mistakes reported, before {@code reader} is called, and
     * it is called whatever they were. The mapping is broken only if the reader {@linkplain Fields#get(Key) needs} a
     * value that is not there.
     */
    public <T> Shape<T> readAs(Function<Fields, T> reader) {
        return tryReadAs(fields -> Optional.of(reader.apply(fields)));
    }

    /** Like {@link #readAs}, for a reader that may give up: after reporting an error, or on finding a key broken. */
    public <T> Shape<T> tryReadAs(Function<Fields, Optional<T>> reader) {
        return new KeyedShape<>(this, reader);
    }

    String title() {
        return title;
    }

    List<KeyDeclaration<?>> declarations() {
        return groups().<KeyDeclaration<?>>flatMap(group -> group.declarations.stream()).toList();
    }

    List<Discriminator<?>> discriminators() {
        return groups().<Discriminator<?>>flatMap(group -> group.discriminators.stream()).toList();
    }

    /** The help for each refused key. */
    Map<String, String> refusals() {
        Map<String, String> all = new LinkedHashMap<>();
        groups().forEach(group -> group.refusals.forEach(all::putIfAbsent));
        return all;
    }

    Optional<Mistake> mistake(String name) {
        return groups().flatMap(group -> Stream.ofNullable(group.mistakes.get(name))).findFirst();
    }

    Optional<String> outline() {
        return groups().flatMap(group -> Stream.ofNullable(group.outline)).findFirst();
    }

    Optional<String> nodeNameKey() {
        return groups().flatMap(group -> Stream.ofNullable(group.nodeNameKey)).findFirst();
    }

    /** Every key that such a mapping can have, under any variant. */
    Set<String> possibleNames() {
        Set<String> names = new LinkedHashSet<>();
        declarations().forEach(declaration -> names.add(declaration.name()));
        discriminators().forEach(discriminator -> names.addAll(discriminator.variants().possibleNames()));
        return names;
    }

    /** These keys, and those of the variants that {@code mapping} chooses. */
    Stream<Keys> chosenBy(Mapping mapping) {
        return Stream.concat(Stream.of(this), discriminators().stream()
                .flatMap(discriminator -> discriminator.chosenBy(mapping).stream())
                .flatMap(variant -> variant.keys().chosenBy(mapping)));
    }

    List<KeyDeclaration<?>> declarationsIn(Mapping mapping) {
        return chosenBy(mapping).<KeyDeclaration<?>>flatMap(group -> group.declarations().stream()).toList();
    }

    /** The keys that are at home in {@code mapping}, if only to be refused; those of any kind, if it is of none. */
    Set<String> namesIn(Mapping mapping) {
        Set<String> names = new HashSet<>();
        chosenBy(mapping).forEach(group -> {
            group.declarations().forEach(declaration -> names.add(declaration.name()));
            names.addAll(group.refusals().keySet());
            group.discriminators().stream()
                    .filter(discriminator -> discriminator.chosenBy(mapping).isEmpty())
                    .forEach(discriminator -> names.addAll(discriminator.variants().possibleNames()));
        });
        return names;
    }

    /** For a help: the required keys first, and then the others by name. */
    static String listing(List<KeyDeclaration<?>> declarations) {
        List<String> names = declarations.stream()
                .sorted(Comparator
                        .comparing((KeyDeclaration<?> each) -> each.presence() != KeyDeclaration.Presence.REQUIRED)
                        .thenComparing(KeyDeclaration::name))
                .map(KeyDeclaration::name)
                .toList();
        return names.isEmpty() ? "it takes no keys" : "its keys are " + Suggestions.list(names);
    }

    private Stream<Keys> groups() {
        return Stream.concat(Stream.of(this), included.stream().flatMap(Keys::groups)).distinct();
    }

    private <T, K extends DeclaredKey<T>> K declare(K key, Shape<T> shape, KeyDeclaration.Presence presence,
            String doc) {
        if (declarations().stream().anyMatch(declaration -> declaration.name().equals(key.name()))) {
            throw new IllegalArgumentException("`" + key.name() + "` is declared twice in " + title);
        }
        declarations.add(new KeyDeclaration<>(key, shape, presence, doc));
        return key;
    }

    /** A key that chooses a variant: {@code word} holds the choice, and {@code result} what it makes. */
    record Discriminator<T>(Key<Variants.Variant<T>> word, Key<T> result, Variants<T> variants) {

        Optional<Variants.Variant<T>> chosenBy(Mapping mapping) {
            return mapping.find(word.name()).map(entry -> entry.value() instanceof Scalar written
                    ? variants.choice().values().get(written.text())
                    : null);
        }
    }

    record Mistake(String help, @Nullable String meant) {}

    /** All that is said about one key. */
    record KeyDeclaration<T>(DeclaredKey<T> key, Shape<T> shape, Presence presence, String doc) {

        /** What it means when the key is not written. */
        enum Presence {
            REQUIRED,
            OPTIONAL,
            /** It is read as an empty mapping. */
            SECTION
        }

        String name() {
            return key.name();
        }

        /** The doc, as the end of a help. */
        String phrase() {
            String sentence = Strings.CS.removeEnd(doc, ".");
            return StringUtils.isAllUpperCase(StringUtils.left(sentence, 2))
                    ? sentence
                    : StringUtils.uncapitalize(sentence);
        }
    }
}
