package dev.clinker.yaml;

import dev.clinker.diagnostic.Code;
import dev.clinker.diagnostic.Spanned;
import dev.clinker.diagnostic.Suggestions;
import dev.clinker.yaml.Keys.KeyDeclaration;
import dev.clinker.yaml.YamlNode.Entry;
import dev.clinker.yaml.YamlNode.Invalid;
import dev.clinker.yaml.YamlNode.Mapping;
import dev.clinker.yaml.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads one mapping against its {@link Keys}, so that each mistake gives one error and hides no other. */
final class FieldsReader {
    private final Keys keys;
    private final Mapping mapping;
    private final Reading reading;
    private final Fields fields;
    private final Map<String, YamlNode.Entry> unclaimed = new LinkedHashMap<>();
    private final List<String> declared = new ArrayList<>();
    private final Map<String, KeyDeclaration<?>> absent = new LinkedHashMap<>();
    private final Map<String, String> refusals = new HashMap<>();
    private final List<Keys.Discriminator<?>> discriminators = new ArrayList<>();

    FieldsReader(Keys keys, Mapping written, Reading outer) {
        this.keys = keys;
        this.reading = nodeName(keys, written).map(outer::inNode).orElse(outer);
        this.fields = new Fields(written.span(), reading.diagnostics());
        this.mapping = IndentationMistakes.mended(keys, written, reading);
        mapping.entries().forEach(entry -> unclaimed.put(entry.key().value(), entry));
    }

    Fields read() {
        readWritten(keys);
        for (YamlNode.Entry entry : unclaimed.values()) {
            if (!reading.isExhausted()) {
                reportUndeclared(entry.key());
            }
        }
        absent.values().forEach(this::readAbsent);
        // Innermost first, since a variant's reader may ask for a variant of its own.
        discriminators.reversed().forEach(this::readVariant);
        return fields;
    }

    private static Optional<String> nodeName(Keys keys, Mapping mapping) {
        return keys.nodeNameKey()
                .flatMap(mapping::find)
                .map(entry -> entry.value() instanceof Scalar name && !name.isOmitted() ? name.text() : null);
    }

    private void readWritten(Keys group) {
        refusals.putAll(group.refusals());
        group.declarations().forEach(this::readWritten);
        for (Keys.Discriminator<?> discriminator : group.discriminators()) {
            discriminators.add(discriminator);
            fields.find(discriminator.word()).ifPresent(chosen -> readWritten(chosen.value().keys()));
        }
    }

    private <T> void readWritten(KeyDeclaration<T> declaration) {
        String name = declaration.name();
        declared.add(name);
        Optional<YamlNode.Entry> entry = Optional.ofNullable(unclaimed.remove(name))
                .filter(found -> !countsAsAbsent(found.value(), declaration));
        if (entry.isEmpty()) {
            absent.put(name, declaration);
            return;
        }
        YamlNode value = entry.get().value();
        fields.markWritten(name, entry.get().key().span());
        fields.put(declaration.key(), declaration.shape().read(value, reading.ofKey(name)), value.span());
    }

    private static boolean countsAsAbsent(YamlNode value, KeyDeclaration<?> declaration) {
        return declaration.presence() != KeyDeclaration.Presence.REQUIRED
                && value instanceof Scalar scalar && scalar.type() == CoreType.NULL
                && !declaration.shape().fits(value);
    }

    private void reportUndeclared(Spanned<String> key) {
        String name = key.value();
        String refusal = refusals.get(name);
        if (refusal != null) {
            reading.diagnostics().error(Code.NOT_SUPPORTED, key.span(), "`" + name + "` is not supported")
                    .help(refusal);
        } else if (discriminators.stream().noneMatch(discriminator -> mayBelong(name, discriminator))) {
            reading.unknownKey(key, keys).help(helpWithUnknown(key));
        }
    }

    /** While the kind of mapping is not known, a key of any kind may be right. */
    private boolean mayBelong(String name, Keys.Discriminator<?> discriminator) {
        if (fields.find(discriminator.word()).isPresent()) {
            return false;
        }
        Variants<?> variants = discriminator.variants();
        return variants.possibleNames().contains(name) || mapping.find(discriminator.word().name())
                .filter(entry -> entry.value() instanceof Scalar word && variants.choice().refuses(word.text()))
                .isPresent();
    }

    private String helpWithUnknown(Spanned<String> key) {
        Optional<Keys.Mistake> known = keys.chosenBy(mapping)
                .flatMap(group -> group.mistake(key.value()).stream())
                .findFirst();
        if (known.isPresent()) {
            known.map(Keys.Mistake::meant).filter(absent::containsKey).ifPresent(meant -> takeFor(meant, key));
            return known.get().help();
        }
        Optional<String> owners = discriminators.stream()
                .flatMap(discriminator -> otherOwners(key.value(), discriminator).stream())
                .findFirst();
        Optional<String> meant = Suggestions.nearest(key.value(), absent.keySet());
        if (meant.isPresent()) {
            takeFor(meant.get(), key);
            return owners.map(help -> help + "; ").orElse("") + "did you mean `" + meant.get() + "`?";
        }
        return owners
                .or(() -> Suggestions.didYouMean(key.value(), declared))
                .orElseGet(() -> Keys.listing(keys.declarationsIn(mapping)));
    }

    /** The key that was meant is then broken, and not also missing. */
    private void takeFor(String meant, Spanned<String> written) {
        absent.remove(meant);
        fields.markWritten(meant, written.span());
        fields.markBroken(meant);
    }

    private static Optional<String> otherOwners(String name, Keys.Discriminator<?> discriminator) {
        List<String> owners = discriminator.variants().all().stream()
                .filter(variant -> variant.keys().possibleNames().contains(name))
                .map(Variants.Variant::word)
                .toList();
        String kinds = discriminator.variants().noun() + " (" + Suggestions.list(owners) + ")";
        return owners.isEmpty() ? Optional.empty() : Optional.of("it belongs to another kind of " + kinds);
    }

    private <T> void readAbsent(KeyDeclaration<T> declaration) {
        String name = declaration.name();
        if (!mapping.complete()) {
            fields.markBroken(name);
            return;
        }
        switch (declaration.presence()) {
            case REQUIRED -> {
                fields.markBroken(name);
                reading.diagnostics()
                        .error(Code.MISSING_KEY, mapping.span(), "missing key `" + name + "` in " + keys.title())
                        .help("add `" + name + "`, which must be " + declaration.shape().expected() + ": "
                                + declaration.phrase());
            }
            case SECTION -> fields.put(declaration.key(),
                    declaration.shape().read(Mapping.empty(mapping.span()), reading.ofKey(name)), mapping.span());
            case OPTIONAL -> {
            }
        }
    }

    private <T> void readVariant(Keys.Discriminator<T> discriminator) {
        fields.find(discriminator.word()).ifPresent(chosen -> {
            Variants.Variant<T> variant = chosen.value();
            fields.putVariant(discriminator.word().name(), chosen.map(Variants.Variant::word));
            fields.put(discriminator.result(), fields.readWith(variant.reader().andThen(Optional::of)), chosen.span());
        });
    }

    /**
     * Finds the keys of a mapping that are indented one level too little or too much, or that lack the space after
     * their colon. Each is reported and then put where it was meant to be, so that it is not also missed there.
     */
    private static final class IndentationMistakes {
        private final Keys keys;
        private final Reading reading;
        private final Set<String> known;
        private final Map<String, Entry> entries = new LinkedHashMap<>();

        private IndentationMistakes(Keys keys, Mapping mapping, Reading reading) {
            this.keys = keys;
            this.reading = reading;
            this.known = keys.namesIn(mapping);
            mapping.entries().forEach(entry -> entries.put(entry.key().value(), entry));
        }

        static Mapping mended(Keys keys, Mapping mapping, Reading reading) {
            IndentationMistakes slips = new IndentationMistakes(keys, mapping, reading);
            List<KeyDeclaration<?>> declarations = keys.declarationsIn(mapping);
            for (Entry entry : mapping.entries()) {
                if (!slips.known.contains(entry.key().value()) && !reading.isExhausted()) {
                    slips.mendStray(entry, declarations);
                }
            }
            declarations.forEach(declaration -> slips.liftOutOf(declaration, declarations));
            return new Mapping(List.copyOf(slips.entries.values()), mapping.complete(), mapping.span());
        }

        private void mendStray(Entry stray, List<KeyDeclaration<?>> declarations) {
            String name = stray.key().value();
            int colon = name.indexOf(':');
            String glued = name.substring(0, Math.max(colon, 0));
            if (known.contains(glued) && !entries.containsKey(glued)) {
                report(stray, keys, "put a space after the colon");
                entries.remove(name);
                entries.put(glued,
                        new Entry(new Spanned<>(glued, stray.key().span()), new Invalid(stray.key().span())));
                return;
            }
            declarations.stream()
                    .filter(declaration -> takes(declaration, name))
                    .findFirst()
                    .ifPresent(declaration -> lower(stray, declaration.name()));
        }

        private boolean takes(KeyDeclaration<?> declaration, String name) {
            Entry written = entries.get(declaration.name());
            boolean hasRoom = written == null || isOmitted(written.value())
                    || (written.value() instanceof Mapping inner && inner.find(name).isEmpty());
            return hasRoom
                    && declaration.shape().keys().filter(inner -> inner.possibleNames().contains(name)).isPresent();
        }

        private void lower(Entry stray, String parent) {
            report(stray, keys, "it belongs under `" + parent + "`, indented one level more");
            entries.remove(stray.key().value());
            Entry written = entries.get(parent);
            // Of a mapping that nobody wrote, no other key is missed.
            Mapping inner = written != null && written.value() instanceof Mapping mapping
                    ? mapping
                    : new Mapping(List.of(), false, stray.key().span());
            List<Entry> widened = new ArrayList<>(inner.entries());
            widened.add(stray);
            entries.put(parent, new Entry(written == null ? new Spanned<>(parent, stray.key().span()) : written.key(),
                    new Mapping(widened, inner.complete(), inner.span())));
        }

        private void liftOutOf(KeyDeclaration<?> parent, List<KeyDeclaration<?>> declarations) {
            Entry written = entries.get(parent.name());
            Optional<Keys> innerKeys = parent.shape().keys();
            if (written == null || innerKeys.isEmpty() || !(written.value() instanceof Mapping inner)) {
                return;
            }
            Set<String> innerNames = innerKeys.get().namesIn(inner);
            List<Entry> kept = new ArrayList<>();
            for (Entry entry : inner.entries()) {
                String name = entry.key().value();
                if (innerNames.contains(name) || entries.containsKey(name)
                        || declarations.stream().noneMatch(declaration -> declaration.name().equals(name))) {
                    kept.add(entry);
                } else {
                    report(entry, innerKeys.get(),
                            "it belongs beside `" + parent.name() + "`, indented one level less");
                    entries.put(name, entry);
                }
            }
            entries.put(parent.name(), new Entry(written.key(), new Mapping(kept, inner.complete(), inner.span())));
        }

        private void report(Entry slip, Keys around, String help) {
            reading.unknownKey(slip.key(), around).help(help);
        }

        private static boolean isOmitted(YamlNode value) {
            return value instanceof Scalar scalar && scalar.isOmitted();
        }
    }
}
